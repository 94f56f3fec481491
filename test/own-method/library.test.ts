import {afterEach, describe, expect, test, vi} from "vitest";
import {
  compare,
  defineMethod,
  openSource,
  printWindow,
  readLayout,
  render,
  runStudy,
  shapesOf,
  sweep,
} from "../../src/lib/index.js";
import {costChart, readResults, reportFiles} from "../../src/lib/public/report.js";
import {PARAMETERS} from "../../src/lib/raster/methods/parameters.js";
import {RESERVED_NAMES} from "../../src/lib/raster/methods/reserved.js";
import {BAR, errorAt, snap} from "./snap.js";

afterEach(() => vi.restoreAllMocks());

const bytes = new TextEncoder().encode(JSON.stringify(BAR));
const source = openSource(readLayout(bytes), {layer: "1/0"});
const grid = source.grid(0.1);
const shapes = source.query(grid);
const study = (methods, more) =>
  runStudy({version: 1, sources: [{file: "bar.json"}], methods, ...more}, {readFile: () => bytes});

test("render takes a method value, and compare finds its error", () => {
  const errors = compare(render(shapes, {method: snap, steps: 8, float: true}), render(shapes, {float: true}));
  expect(errors).toMatchObject({pixels: 220, worst: {x: 0, y: 10, error: expect.closeTo(errorAt(8), 3)}});
  expect(errors.bias).toBeCloseTo(errorAt(8) / 11, 3);
  expect(() => compare(shapes, shapes)).toThrow(/takes two maps/);
});

test("sweep and runStudy give the same rows, with a cost where there is one", async () => {
  const costed = defineMethod({...snap, name: "costed", cost: ({rects}) => ({fragments: rects.length / 4})});
  const methods = [{method: snap, steps: {from: 8, to: 32}}, costed, "rect"];
  const rows = await sweep(source, grid, {methods});
  expect(rows.map(({label, fragments, tableBytes}) => [label, fragments, tableBytes])).toEqual([
    ["snap steps 8", undefined, undefined],
    ["snap steps 32", undefined, undefined],
    ["costed steps 2", 1, undefined],
    ["rect", 220, 0],
  ]);
  expect(rows[1].maxError).toBeCloseTo(errorAt(32), 3);
  expect((await study(methods)).rows).toEqual(rows.map((row) => ({...row, source: "bar.json"})));
  expect(costChart(rows).x.ticks.map(costChart(rows).x.tickFormat).at(-1)).toBe("not given");
});

test("results hold no code, and make their report with none", async () => {
  const text = JSON.stringify(await study([{method: snap, steps: "all"}], {budget: {maxError: 1}}));
  expect(text).not.toContain("Math.round");
  expect(reportFiles(readResults(text)).get("report.md")).toMatch(
    /is snap steps 32.*costs that its method does not give/s,
  );
});

test("a study runs a module only through importModule", async () => {
  await expect(study(["./mine.mjs"])).rejects.toThrow(/methods\[0\]: is a module.*`importModule`/);
  const options = {readFile: () => bytes, importModule: async () => ({default: snap})};
  const text = (steps) =>
    JSON.stringify({version: 1, sources: [{file: "a"}], methods: [{method: "./mine.mjs", steps}]});
  expect((await runStudy(text(8), options)).rows).toMatchObject([{label: "snap steps 8", own: {file: "./mine.mjs"}}]);
  await expect(runStudy(text(3), options)).rejects.toThrow(/line 1, methods\[0\].steps: must be 2, 8 or 32.*not 3/);
});

test("a range that is not whole takes fractions, and a span of it may start at zero", async () => {
  const lift = {
    name: "lift",
    parameters: {by: {values: [0, 0.5], range: [0, 1]}},
    render: (_, {by}, coverage) => void coverage.fill(by),
  };
  expect(render(shapes, {method: lift, by: 0.25}).values[0]).toBe(16);
  expect((await study([{method: lift, by: {from: 0, to: 0.75}}])).rows.map(({by}) => by)).toEqual([0, 0.5, 0.75]);
});

test("a method cannot spoil the fracture that others draw", async () => {
  const vandal = {name: "vandal", render: ({rects}) => void rects.fill(0)};
  expect((await sweep(source, grid, {methods: [vandal, "rect"]}))[1].maxError).toBeLessThan(1e-4);
});

test("no parameter can be called like a key of a row or a column of results.csv", async () => {
  const results = await study(["trap-mask", "trap-table"], {optics: {spot: "300nm"}, budget: {maxError: 1}});
  const keys = [
    ...results.rows.flatMap(Object.keys),
    ...reportFiles(results).get("results.csv").split("\n")[0].split(","),
  ];
  expect(keys.filter((key) => !RESERVED_NAMES.includes(key) && !(key in PARAMETERS))).toEqual([]);
});

describe("is refused under its name", () => {
  const {render: draw} = snap;
  const parameter = (steps) => ({name: "m", render: draw, parameters: {steps}});
  test.each([
    [{render: draw}, /needs a name/],
    [{name: "m"}, /The method m needs a function render/],
    [{name: "rect", render: draw}, /The method rect has the same name as one of Micropixel's/],
    [{name: "m", render: draw, accepts: "polygons"}, /m accepts "rectangles" or "trapezoids", not "polygons"/],
    [{name: "m", render: draw, params: {}}, /m has "params". Is that meant to be "parameters"/],
    [{name: "m", render: draw, parameters: {seed: {values: [1]}}}, /m, parameter "seed": options or results use/],
    [parameter([2, 8]), /m, parameter "steps": it needs a list of values/],
    [parameter({values: [2], defualt: 2}), /it has "defualt"/],
    [parameter({values: [2, 8], default: 3}), /steps must be 2 or 8, not 3/],
    [{name: "m", render: async () => {}}, /m has an async render/],
    [{name: "m", render: () => new Float32Array(220).fill(1)}, /m returned an array/],
    [{name: "m", render: (_, __, coverage) => coverage.fill(1 / 0)}, /m wrote Infinity into pixel 0, 10/],
    [{...snap, cost: () => 5}, /snap must return \{fragments, tableBytes, operations\}/],
    [{...snap, cost: () => ({fragment: 5})}, /snap must return \{fragments, tableBytes, operations\}/],
  ])("case %#", (method, message) => expect(sweep(source, grid, {methods: [method]})).rejects.toThrow(message));

  test("two methods of one name", () => expect(study([snap, {...snap}])).rejects.toThrow(/methods\[1\]: .*same name/));
});

test("a misspelt option gets one warning, and a right one none", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  const [row] = await sweep(source, grid, {methods: [{method: "trap-table", table: 8}], seed: 2});
  for (const options of [row, {method: "exact", table: 8, float: true}, {method: snap, steps: 8}])
    render(shapes, options);
  expect(warn).not.toHaveBeenCalled();

  for (const _ of [1, 2]) render(shapes, {methd: "quad"});
  render(shapes, {method: snap, step: 8});
  shapesOf(1, 1, {polygon: []});
  printWindow(source, grid, {stages: {bais: 1}, optics: {spot: 300}});
  await sweep(source, grid, {methods: [{method: "quad", supersampel: 2}]});
  expect(warn.mock.calls.map(([text]) => /no option "(\w+)"/.exec(text)[1])).toEqual([
    "methd",
    "step",
    "polygon",
    "bais",
    "supersampel",
  ]);

  render(shapes, "quad");
  expect(warn).toHaveBeenLastCalledWith(expect.stringMatching(/render takes its options as an object.*"quad"/));
});
