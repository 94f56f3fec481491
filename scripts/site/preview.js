// Framework's preview, on a server that never listens: `micropixel notebook` checks each request and hands it over.
import {existsSync, readFileSync} from "node:fs";
import {createServer} from "node:http";
import {posix} from "node:path";
import {fileURLToPath} from "node:url";
import {readConfig} from "@observablehq/framework/dist/config.js";
import {PreviewServer} from "@observablehq/framework/dist/preview.js";

export async function previewServer() {
  process.chdir(fileURLToPath(new URL("../..", import.meta.url)));
  // Reading the configuration also lets Node import TypeScript.
  const {root, loaders} = await readConfig();
  const {watchLoaders} = await import("./loader-cache.ts");
  watchLoaders(root);
  const server = createServer((request) => startFirstLoader(root, loaders, request.url));
  return new PreviewServer({server, verbose: false}).server;
}

/** A browser asks for a page's data only once it has all the page's code. Its first table can be under way by then. */
function startFirstLoader(root, loaders, url) {
  const page = /^\/pages\/[\w-]+(?=$|\?)/.exec(url)?.[0];
  const source = `${root}${page}.md`;
  if (!page || !existsSync(source)) return;
  const name = /FileAttachment\("([^"]+)"\)/.exec(readFileSync(source, "utf8"))?.[1];
  const loader = name && loaders.find(posix.join(page, "..", name));
  // The browser's own request reports a failure.
  loader?.load().catch(() => {});
}
