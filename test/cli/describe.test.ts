// The commands that only describe: `info` and `methods`. These run the built command line.
import {spawnSync} from "node:child_process";
import {writeFileSync} from "node:fs";
import {expect, test} from "vitest";
import {methodNames} from "../../src/lib/raster/methods/index.js";
import {cell, library, reference, square} from "../layout/gds-file.js";
import {BUILT, scratch} from "../output/helpers.js";

const cwd = scratch()();
const run = (words) => spawnSync(process.execPath, [BUILT, ...words.split(" ")], {cwd, encoding: "utf8"});

// The unit is 5 nm. The array has 30 × 40 squares of 1 µm, at a pitch of 2 µm.
const array = reference("LEAF", [0, 0, 12_000, 0, 0, 16_000], {counts: [30, 40]});
const cells = [cell("LEAF", square(200, 68, 20)), cell("TOP", array, square(100, 7)), cell("SPARE", square(20))];
const files = {
  "chip.gds": library(cells, 5e-9),
  "many.gds": library([...Array.from({length: 21}, (_, i) => cell(`C${i}`, square())), cell("CHIP", reference("C0"))]),
  "missing.gds": library([cell("TOP", square(), reference("GONE"))]),
  "cut.gds": library(cells).subarray(0, 150),
  "clip.glp": "BEGIN\nEQUIV 1 1000 MICRON +X,+Y\nCELL T PRIME\nRECT N M1 80 400 320 65\nENDMSG\n",
};
for (const [name, content] of Object.entries(files)) writeFileSync(`${cwd}/${name}`, content);

test("info --json gives top cells, layers, counts, bounds and units", () => {
  const layers = [
    {key: "7/0", shapes: 1, bounds: [0, 0, 0.5, 0.5]},
    {key: "68/20", shapes: 1200, bounds: [0, 0, 59, 79]},
  ];
  expect(JSON.parse(run("info chip.gds --cell TOP --json").stdout)).toEqual({
    format: "GDSII",
    unit: 0.005,
    cellCount: 3,
    topCells: ["TOP", "SPARE"],
    cells: [{name: "TOP", shapes: 1201, bounds: [0, 0, 59, 79], layers}],
  });
});

test("info describes each top cell, with layer names where there are any", () => {
  expect(run("info chip.gds").stdout).toMatch(
    /Unit +5 nm.*"TOP": 1,201 shapes.*68\/20 +1,200 +0,0,59,79.*Cell "SPARE"/s,
  );
  expect(run("info clip.glp").stdout).toMatch(/1\/0 +1 +0.08,0.4,0.4,0.465 +"M1"/);
});

test("info only names the top cells of a cell library, the design first", () => {
  const {stdout, stderr} = run("info many.gds");
  expect([stdout, stderr]).toEqual([
    expect.stringMatching(/cells +"CHIP", "C1", .*"C20"\n$/),
    expect.stringContaining("--cell"),
  ]);
});

test("info leaves out a missing cell on request, with a warning", () => {
  const {status, stderr} = run("info missing.gds --allow-missing-cells");
  expect([status, stderr]).toEqual([0, expect.stringMatching(/^Warning: .*"GONE"/)]);
});

test.each([
  ["none.gds", /no such file/],
  [".", /is a folder/],
  ["cut.gds", /truncated.*byte/],
  ["missing.gds", /"GONE"/],
  ["chip.gds --cell top", /"TOP"/],
])("info %s is refused in one line", (words, cause) => {
  const {status, stdout, stderr} = run(`info ${words}`);
  expect([status, stdout, stderr]).toEqual([1, "", expect.stringMatching(/^error: [^\n]*\n$/)]);
  expect(stderr).toMatch(cause);
});

test("methods lists the registry, with each method's name in the thesis and its parameters", () => {
  const listed = JSON.parse(run("methods --json").stdout);
  expect(listed.map(({name}) => name)).toEqual(methodNames);
  expect(listed[0]).toMatchObject({name: "exact", thesis: null, needsDisjointShapes: false, parameters: []});
  expect(listed.find(({name}) => name === "rect")).toMatchObject({accepts: "rectangles", needsDisjointShapes: true});
  expect(run("methods").stdout).toMatch(/^trap-table \(in the thesis: ImplicitTrapTexture\)\n.+\n +--table/m);
});
