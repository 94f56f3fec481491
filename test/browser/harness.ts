// What browser tests import. A test file gets one browser and one server, started on first use and closed at its end.
import {once} from "node:events";
import {createServer} from "node:http";
import {fileURLToPath} from "node:url";
import {build} from "esbuild";
import {afterAll} from "vitest";
import {launchChrome} from "../../scripts/browser.js";
import {settle, startSite, visit} from "../../scripts/visit.js";

export {settle, startFigures} from "../../scripts/visit.js";

/** `npm test` builds the site and tests that. A plain `npx vitest run FILE` uses the preview, and builds nothing. */
const built = process.env.MICROPIXEL_SITE === "built";
const started = new Map();

function shared(key, start) {
  if (!started.has(key)) started.set(key, start());
  return started.get(key);
}

afterAll(() => Promise.all([...started.values()].map(async (resource) => (await resource).close())));

const browserWith = (args = []) => shared(`browser ${args}`, () => launchChrome(args));

/**
 * Opens a page of the notebook, such as "/pages/masks", and waits for its first screen. Gives {page, problems}.
 * Options: `layout` (a file, as for `micropixel notebook FILE`), `args` (for Chromium), `init`, and Playwright's own.
 */
export async function openPage(path, {layout, args, ...options} = {}) {
  const [site, browser] = await Promise.all([
    shared(`site ${layout}`, () => startSite({built, layout})),
    browserWith(args),
  ]);
  const opened = await visit(browser, new URL(path, site.url).href, options);
  await settle(opened.page);
  return opened;
}

/**
 * Bundles a module, given by URL or by its path from the repository's root, and loads it in a blank page.
 * Gives {page, problems, call}: `await call("name", ...args)` runs one of its exports there and returns the result.
 */
export async function openModule(entry, {args, ...options} = {}) {
  const entryPoints = [entry instanceof URL ? fileURLToPath(entry) : entry];
  const {outputFiles} = await build({entryPoints, bundle: true, format: "esm", write: false});
  const server = createServer((request, response) => {
    if (request.url === "/module.js") response.setHeader("Content-Type", "text/javascript").end(outputFiles[0].text);
    else response.setHeader("Content-Type", "text/html").end('<!doctype html><link rel="icon" href="data:,"><body>');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  started.set(server, {close: () => server.close().closeAllConnections()});
  const opened = await visit(await browserWith(args), `http://127.0.0.1:${server.address().port}/`, options);
  // As text, because Vitest rewrites import() in the functions that it compiles.
  await opened.page.evaluate('import("/module.js").then((module) => void (globalThis.underTest = module))');
  const call = (name, ...values) =>
    opened.page.evaluate(([name, values]) => globalThis.underTest[name](...values), [name, values]);
  return {...opened, call};
}
