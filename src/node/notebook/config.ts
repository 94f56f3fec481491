// The export `micropixel/notebook`: the configuration of a user's own notebook.
import {cpSync, existsSync, readdirSync, rmSync} from "node:fs";
import {join} from "node:path";
import {PACKAGE} from "./project.js";
import {commonSettings} from "./settings.js";

let seeded = false;

/**
 * Framework asks a CDN for its libraries unless its cache has them, so the package brings them along, and the kit. The cache also
 * holds loaders' output, which Framework keeps even when a file that a loader imports has changed. That is dropped.
 */
function seedCache(root: string): void {
  const cache = join(root, ".observablehq/cache");
  const old = existsSync(cache) ? readdirSync(cache).filter((name) => name !== "_npm") : [];
  for (const name of old) rmSync(join(cache, name), {recursive: true, force: true});
  cpSync(join(PACKAGE, "dist/modules"), cache, {recursive: true});
}

/** The default export of an observablehq.config.js. `settings` are Framework's own, and come before ours. */
export function notebookConfig(settings: {root?: string} & Record<string, unknown> = {}): Record<string, unknown> {
  const {root = "src"} = settings;
  if (!seeded) seedCache(root);
  seeded = true;
  return {...commonSettings(root), style: "style.css", ...settings};
}
