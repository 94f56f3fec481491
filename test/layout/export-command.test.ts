import {spawnSync} from "node:child_process";
import {mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {fileURLToPath} from "node:url";
import {afterAll, expect, test} from "vitest";
import {readLayout} from "../../src/lib/layout/read.js";
import {summarize} from "../../src/lib/layout/summary.js";
import {viewLayer} from "../../src/lib/layout/view.js";
import {gridOver} from "../../src/lib/layout/window.js";
import {summedArea} from "./contents.js";

const main = fileURLToPath(new URL("../../dist/cli/main.js", import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), "micropixel-export-"));
afterAll(() => rmSync(cwd, {recursive: true}));

const run = (flags) => spawnSync(process.execPath, [main, "export", ...flags.split(" ")], {cwd, encoding: "utf8"});
const written = () => readLayout(readFileSync(join(cwd, "out.gds")));

// Two stamps wide. The bar has 120 µm² and the triangle 8, of which 6 lie on the bar.
const shapes = [
  {layer: 5, rect: [0, 0, 60, 2]},
  {
    layer: 5,
    polygon: [
      [50, 0],
      [54, 0],
      [50, 4],
    ],
  },
  {layer: 70000, rect: [0, 0, 1, 1]},
];
writeFileSync(join(cwd, "in.json"), JSON.stringify(shapes));

test("a pattern is written with its hierarchy", () => {
  expect(run("pattern:stress --out out.gds").status).toBe(0);
  expect(summarize(written()).cellNames).toContain("star_0");
});

test.each([
  ["", 122],
  [" --no-merge", 128],
  [" --invert", 240 - 122],
])("the pieces from --fractured%s sum to %d µm²", (flag, area) => {
  expect(run(`in.json --fractured --layer 5/0 --out out.gds${flag}`).stdout).toMatch(/pieces on layer 5\/0/);
  expect(summedArea(viewLayer(written(), {layer: "5/0"}).query(gridOver([0, 0, 64, 4], 1)))).toBeCloseTo(area, 4);
});

test.each([
  ["in.json --out new.gds", /cannot hold layer 70000/],
  ["in.json --layer 5/0 --out new.gds", /--layer needs --fractured/],
  ["in.json --out new.oas", /ends in .gds/],
  ["in.json --out nowhere/new.gds", /folder does not exist/],
])("%s is refused and leaves nothing", (flags, message) => {
  const before = readdirSync(cwd);
  const {status, stderr} = run(flags);
  expect([status, stderr, readdirSync(cwd)]).toEqual([1, expect.stringMatching(message), before]);
});
