// Builds dist/site. Framework runs loaders one after another, so they are run side by side first.
import {execFileSync} from "node:child_process";
import {availableParallelism} from "node:os";
import {findLoaders, loaderOutput} from "./site/loader-cache.js";

const waiting = findLoaders("src");
await Promise.all(
  Array.from({length: availableParallelism()}, async () => {
    for (let loader = waiting.shift(); loader; loader = waiting.shift()) {
      const start = performance.now();
      await loaderOutput(loader);
      console.error(`${loader}: ${((performance.now() - start) / 1000).toFixed(1)} s`);
    }
  }),
);
// Framework lists every file on stdout, where `npm pack` prints the name of its archive. Errors go to stderr.
const log = execFileSync(process.execPath, ["node_modules/@observablehq/framework/dist/bin/observable.js", "build"], {
  encoding: "utf8",
  stdio: ["ignore", "pipe", "inherit"],
  maxBuffer: 2 ** 28,
});
for (const line of log.split("\n")) if (line.includes("↳")) console.error(line);
console.error("Built dist/site.");
