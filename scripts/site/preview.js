// Framework's preview, on a server that never listens: `micropixel notebook` checks each request and hands it over.
import {createServer} from "node:http";
import {fileURLToPath} from "node:url";
import {readConfig} from "@observablehq/framework/dist/config.js";
import {PreviewServer} from "@observablehq/framework/dist/preview.js";

export async function previewServer() {
  process.chdir(fileURLToPath(new URL("../..", import.meta.url)));
  // Reading the configuration also lets Node import TypeScript.
  const {root} = await readConfig();
  const {watchLoaders} = await import("./loader-cache.ts");
  watchLoaders(root);
  return new PreviewServer({server: createServer(), verbose: false}).server;
}
