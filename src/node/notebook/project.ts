// A user's own notebook: a folder that Observable Framework serves or builds.
import {existsSync, mkdirSync, readdirSync, realpathSync, rmSync, symlinkSync, utimesSync, watch} from "node:fs";
import {createServer, type Server} from "node:http";
import {createRequire} from "node:module";
import {dirname, join, resolve} from "node:path";
import {fileURLToPath, pathToFileURL} from "node:url";
import {InputError} from "../../lib/base/errors.js";

export const PACKAGE = fileURLToPath(new URL("../../../", import.meta.url));
export const FRAMEWORK = "@observablehq/framework";

export function isNotebook(folder: string): boolean {
  return ["js", "ts"].some((extension) => existsSync(join(folder, `observablehq.config.${extension}`)));
}

/** Where Node would find a package from a folder. */
function findPackage(name: string, from: string): string | undefined {
  const places = createRequire(join(resolve(from), "/")).resolve.paths(name) ?? [];
  return places.map((place) => join(place, name)).find((place) => existsSync(join(place, "package.json")));
}

/** The notebook's own copy, or else one that lies beside this package. */
export function findFramework(folder: string): string | undefined {
  return findPackage(FRAMEWORK, folder) ?? findPackage(FRAMEWORK, PACKAGE);
}

/** Lets the notebook import this very copy of the package, wherever that is installed, unless it has one of its own. */
function linkPackage(folder: string): void {
  const link = join(folder, "node_modules/micropixel");
  const found = findPackage("micropixel", folder);
  if (found && (found !== link || realpathSync(link) === join(realpathSync(dirname(link)), "micropixel"))) return;
  mkdirSync(dirname(link), {recursive: true});
  rmSync(link, {force: true});
  symlinkSync(PACKAGE, link, "junction");
}

/** Enters the folder, since Framework works in the current one, and gives a way to import its modules. */
async function enter(folder: string) {
  const framework = findFramework(folder);
  if (!framework) throw new InputError(`${folder} needs Observable Framework. Run \`npm install\` in it, once.`);
  if (!existsSync(join(PACKAGE, "dist/modules")))
    throw new InputError("The kit has not been built. Run `npm run build:kit`.");
  linkPackage(resolve(folder));
  process.chdir(folder);
  const load = (name: string) => import(pathToFileURL(join(framework, `dist/${name}.js`)).href);
  return {load, config: await (await load("config")).readConfig()};
}

const CODE = /\.(m?js|ts)$/;
const LOADER = /\.\w+\.(m?js|ts)$/;

/** Framework runs a loader again only when its own file changes. This touches them all when other code does. */
function watchCode(root: string): void {
  const entries = () => readdirSync(root, {recursive: true, encoding: "utf8"}).filter((path) => !path.startsWith("."));
  function changed(_: unknown, name: string | null): void {
    if (!name || !CODE.test(name) || LOADER.test(name)) return;
    for (const loader of entries().filter((path) => LOADER.test(path)))
      utimesSync(join(root, loader), new Date(), new Date());
  }
  for (const folder of new Set([".", ...entries().map(dirname)])) watch(join(root, folder), changed).unref();
}

/** A server for the live notebook. It does not listen. */
export async function previewOf(folder: string): Promise<Server> {
  const {load, config} = await enter(folder);
  watchCode(config.root);
  const {PreviewServer} = await load("preview");
  return new PreviewServer({server: createServer(), verbose: false}).server;
}

/** Builds the static site within the notebook's own cache, and gives its folder. */
export async function buildOf(folder: string): Promise<string> {
  const {load, config} = await enter(folder);
  const {build, FileBuildEffects} = await load("build");
  const [output, cache] = ["site", "cache"].map((name) => join(config.root, ".observablehq", name));
  const quiet = {logger: {...console, log() {}}, output: {write() {}}};
  await build({config: {...config, output}}, new FileBuildEffects(output, cache, quiet));
  return resolve(output);
}
