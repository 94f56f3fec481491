// Builds dist/site. Framework runs loaders one after another, so they are run side by side first.
import {execFileSync} from "node:child_process";
import {availableParallelism} from "node:os";
import {findLoaders, forgetLoaderOutput, handOverOutput, loaderOutput} from "./site/loader-cache.js";

forgetLoaderOutput("src");
process.env.MICROPIXEL_LOADERS_SIDE_BY_SIDE = "1";
const waiting = findLoaders("src");
await Promise.all(
  Array.from({length: availableParallelism()}, async () => {
    for (let loader = waiting.shift(); loader; loader = waiting.shift()) {
      const start = performance.now();
      handOverOutput("src", loader, await loaderOutput(loader));
      console.error(`${loader}: ${((performance.now() - start) / 1000).toFixed(1)} s`);
    }
  }),
);
// Framework lists every file on stdout, where `npm pack` prints the name of its archive. It also calls every link to a
// figure broken, as figures get their anchors in the browser: site.test.ts checks those. A failure shows its stderr.
execFileSync(process.execPath, ["node_modules/@observablehq/framework/dist/bin/observable.js", "build"], {
  stdio: ["ignore", "ignore", "pipe"],
  env: {...process.env, MICROPIXEL_LOADERS_RAN: "1"},
});
console.error("Built dist/site.");
