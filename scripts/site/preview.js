// Framework's preview, on a server that never listens: `micropixel notebook` checks each request and hands it over.
import {execFile} from "node:child_process";
import {existsSync, readFileSync} from "node:fs";
import {createServer} from "node:http";
import {fileURLToPath} from "node:url";
import {promisify} from "node:util";

/** Requests wait while Framework loads, so that a browser and a page's first table can start meanwhile. */
export function previewServer() {
  process.chdir(fileURLToPath(new URL("../..", import.meta.url)));
  const framework = openFramework();
  let firstTable;
  const server = createServer(async (request, response) => {
    const loader = firstLoaderOf(request.url);
    // The browser's own request for the table reports a failure.
    if (loader) firstTable = prepareTable(loader, framework).catch(() => {});
    // The page's other tables would take cores from that one.
    if (request.url.startsWith("/_file/")) await firstTable;
    (await framework).answer(request, response);
  });
  return server.on("upgrade", async (...args) => (await framework).connect(...args));
}

async function openFramework() {
  const {readConfig} = await import("@observablehq/framework/dist/config.js");
  const {PreviewServer} = await import("@observablehq/framework/dist/preview.js");
  const {resolveNodeImport} = await import("@observablehq/framework/dist/node.js");
  // Reading the configuration also lets Node import TypeScript.
  const {root, md} = await readConfig();
  const {handOverOutput, watchLoaders} = await import("./loader-cache.ts");
  const {pageBundles} = await import("./page-bundles.ts");
  const {watchEdits} = await import("./watch.ts");
  const bundles = pageBundles(root, md, (name) => resolveNodeImport(root, name));
  const sockets = new Set();
  watchLoaders(root);
  watchEdits(root, (files) => {
    if (!files.some((file) => /^src.(components|lib)\b.*\.ts$/.test(file))) return;
    bundles.forget();
    // A page then connects again, finds that it is out of date, and reloads.
    for (const socket of sockets) socket.destroy();
  });
  const {server} = new PreviewServer({server: createServer(), verbose: false});
  return {
    answer: (request, response) => bundles.serve(request.url, response) || server.emit("request", request, response),
    connect(request, socket, head) {
      sockets.add(socket.on("close", () => sockets.delete(socket)));
      server.emit("upgrade", request, socket, head);
    },
    handOver: (loader, output) => handOverOutput(root, loader, output),
  };
}

/** A browser asks for a page's data only once it has all the page's code. Its first table can be under way by then. */
function firstLoaderOf(url) {
  const page = `src${/^\/pages\/[\w-]+(?=$|\?)/.exec(url)?.[0]}.md`;
  const name = existsSync(page) && /FileAttachment\("\.\.\/(data\/[^"]+)"\)/.exec(readFileSync(page, "utf8"))?.[1];
  return [`src/${name}.ts`].find(existsSync);
}

const prepared = new Map();

/** Once for each loader. After that Framework has its output, and knows when that is out of date. */
function prepareTable(loader, framework) {
  async function prepare() {
    const args = ["--import", "tsx", "scripts/site/run-loader.ts", loader, "--name"];
    const {stdout} = await promisify(execFile)(process.execPath, args);
    (await framework).handOver(loader, stdout);
  }
  if (!prepared.has(loader)) prepared.set(loader, prepare());
  return prepared.get(loader);
}
