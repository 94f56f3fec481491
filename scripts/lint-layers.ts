// The part of `npm run lint` that holds every source and page to the graph of layers.
import {readdirSync, readFileSync} from "node:fs";
import {layerFaults} from "./layers.js";

const faults = readdirSync("src", {recursive: true, encoding: "utf8"})
  .map((path) => `src/${path.replaceAll("\\", "/")}`)
  .filter((file) => /\.(ts|md)$/.test(file) && !file.includes("/.observablehq/"))
  .flatMap((file) => layerFaults(file, readFileSync(file, "utf8")));

for (const fault of faults) console.error(fault);
process.exitCode = faults.length > 0 ? 1 : 0;
