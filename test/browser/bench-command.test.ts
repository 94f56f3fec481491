// These run the built command line, which starts a browser of its own.
import {spawnSync} from "node:child_process";
import {expect, test} from "vitest";
import {findChrome} from "../../scripts/browser.js";
import {KERNELS} from "../../src/lib/raster/backends/webgpu/compute.js";
import {methodNames} from "../../src/lib/raster/methods/index.js";
import {BUILT} from "../output/helpers.js";

function bench(flags, chrome = findChrome()) {
  const env = {...process.env, CHROME_PATH: chrome};
  return spawnSync(process.execPath, [BUILT, "bench", "--quick", "--quiet", ...flags.split(" ")], {
    env,
    encoding: "utf8",
  });
}

test("times every kernel through a browser", () => {
  const {status, stdout, stderr} = bench("--only kernels --software --json");
  expect([status, stderr]).toEqual([0, ""]);
  const rows = JSON.parse(stdout);
  expect(new Set(rows.map(({kernel}) => kernel))).toEqual(new Set(KERNELS));
  for (const row of rows) expect(row).toMatchObject({verified: true, software: /swiftshader/i.test(row.renderer)});
});

test("times the CPU when the browser fails, and says where the rest can be had", () => {
  const {status, stdout, stderr} = bench("--only cpu thesis", process.execPath);
  expect(status).toBe(0);
  for (const name of methodNames.filter((name) => name !== "recorded"))
    expect(stdout).toMatch(new RegExp(`logic +${name} `));
  expect(stdout).not.toContain("not to be trusted");
  expect(stderr).toMatch(/ended before it had finished.*32 GPU rows were left out.*Performance page/s);
});

test.each([
  ["--only thesis --no-gpu", undefined, "Nothing was timed"],
  ["--only thesis", "no-such-browser", "CHROME_PATH names no-such-browser"],
])("refuses %s", (flags, chrome, message) => {
  expect(bench(flags, chrome)).toMatchObject({status: 1, stdout: "", stderr: expect.stringContaining(message)});
});
