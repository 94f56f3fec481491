import {readdirSync, readFileSync} from "node:fs";
import {availableParallelism} from "node:os";
import {defineConfig} from "vitest/config";

/** Files that put other modules or globals in place of the real ones. The rest share a process, and load the library once. */
const REPLACING = readdirSync("test", {recursive: true, encoding: "utf8"})
  .map((file) => `test/${file.replaceAll("\\", "/")}`)
  .filter(
    (file) => file.endsWith(".test.ts") && /debug-kernels|meter\.js|vi\.(mock|stub)/.test(readFileSync(file, "utf8")),
  );

/** These spend their time in other programs, in software WebGPU or in waiting for signals. */
const NOT_DAILY = ["test/gpu/**", "test/fpga-shading/verilog.test.ts", "test/cli/render-process.test.ts"];

// `npm test` passes `--mode built`, having built the site, and `npm run test:node` passes `--mode daily`.
export default defineConfig(({mode}) => {
  const inBrowser = {
    env: mode === "built" ? {MICROPIXEL_SITE: "built"} : {},
    // Software rendering takes every core while it lasts, and previews would share one cache.
    maxWorkers: mode === "built" ? 2 : 1,
    sequence: {groupOrder: 1},
    testTimeout: 300_000,
    hookTimeout: 300_000,
    expect: {poll: {timeout: 60_000}},
  };
  const inNode = {
    maxWorkers: availableParallelism(),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  };
  return {
    test: {
      projects: [
        {
          test: {
            name: "node",
            include: ["test/**/*.test.ts"],
            exclude: [
              "test/browser/**",
              "test/shared/**",
              "test/firefox/**",
              ...REPLACING,
              ...(mode === "daily" ? NOT_DAILY : []),
            ],
            isolate: false,
            ...inNode,
          },
        },
        {test: {name: "node-isolated", include: REPLACING, ...inNode}},
        {test: {name: "browser", include: ["test/browser/**/*.test.ts"], ...inBrowser}},
        // These need Debian's Firefox and a built site. `npm run test:firefox` runs them.
        {test: {name: "firefox", include: ["test/firefox/**/*.test.ts"], ...inBrowser}},
        // These read real layouts from ../shared, which a clone does not have. `npm run test:shared` runs them.
        {test: {name: "shared", include: ["test/shared/**/*.test.ts"], ...inBrowser}},
      ],
    },
  };
});
