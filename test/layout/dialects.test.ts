// GDSII as other tools write it, and what we write for them.
import {expect, test} from "vitest";
import {writeGds} from "../../src/lib/layout/export/gds.js";
import {readLayout} from "../../src/lib/layout/read.js";
import {areaOf, boundsOf, coverageOf, opened, worstDifference} from "./drawn.js";
import {
  cell,
  element,
  integers,
  library,
  onLayer,
  path,
  reals,
  record,
  reference,
  square,
  text,
  words,
  xy,
} from "./gds-file.js";

const {PI, sin, cos} = Math;
const fileOf = (...elements) => library([cell("TOP", ...elements), cell("EMPTY")]);
const width = (nm) => integers(0x0f, [nm]);
const curve = (values, ...more) => element(0x56, onLayer(1), more, xy(values));
const fixedBeam = (nm, ...vertices) => element(0x58, onLayer(1), width(nm), xy([0, 0, 0, 0, ...vertices.flat()]));
const HALF_TURN = 3_141_593;

// biome-ignore format: one case a line
test.each([
  ["a disc of six vertices is a hexagon", curve([0, 0, 1000, 1000, 0, 0, 6, 2]), 3 * sin(PI / 3), [-1, -0.866025404, 1, 0.866025404]],
  ["a ring", curve([0, 0, 1000, 1000, 0, 0, 4, 0], width(200)), 0.8, [-1.1, -1.1, 1.1, 1.1]],
  ["a turned ellipse", curve([1000, 0, 2000, 1000, 0, 0, 4, 3], reals(0x1c, 90)), 4, [0, -2, 2, 2]],
  ["a filled arc is a sector", curve([0, 0, 1000, 1000, 0, HALF_TURN / 2, 4, 6]), 0.75],
  ["a wide arc", curve([0, 0, 1000, 1000, 0, HALF_TURN, 4, 4], width(100)), 0.3],
  ["a fixed-beam line", fixedBeam(200, [0, 0, 0, 0], [1, 2000, 0, 0], [1, 2000, 1000, 0]), 0.6, [0, -0.1, 2.1, 1]],
  ["a fixed-beam arc to the left", fixedBeam(200, [0, -1000, 0, 0], [2, 1000, 0, 1000]), 0.2 * PI, [-1.1, 0, 1.1, 1.1]],
  ["a fixed-beam circle", fixedBeam(200, [0, 0, 0, 1000]), 0.4 * PI, [-1.1, -1.1, 1.1, 1.1]],
])("Raith: %s", async (_, shape, area, bounds = undefined) => {
  const {layout, warnings} = await opened(fileOf(shape));
  expect(areaOf(layout, "1/0")).toBeCloseTo(area, 3);
  if (bounds) expect(boundsOf(layout, "1/0")).toEqual(bounds);
  expect(warnings).toEqual([]);
});

test("a Raith form that is not known is refused by name", async () => {
  await expect(opened(fileOf(curve([0, 0, 1000, 1000, 0, 0, 6, 8])))).rejects.toThrow(
    /^The Raith curved element at byte/,
  );
  await expect(opened(fileOf(fixedBeam(1, [0, 0, 0, 0], [7, 1, 1, 0])))).rejects.toThrow(/^The Raith fixed-beam path/);
});

const LINE = [0, 0, 1000, 0];
const modulated = element(
  0x5a,
  onLayer(1),
  width(200),
  text(0x12, "BASE"),
  record(0x62, 6, Buffer.alloc(256)),
  xy(LINE),
);

// biome-ignore format: one case a line
test.each([
  [/modulated-beam/, [modulated], [0, -0.1, 1, 0.1]],
  [/no width/, [square(1000), curve([0, 0, 5000, 5000, 0, 0, 6, 0])], [0, 0, 1, 1]],
  [/end type.* has 2, the first at byte/, [path(LINE, 200, 3), path(LINE, 200, 7)], [0, -0.1, 1, 0.1]],
  [/Extensions.*KLayout/, [path(LINE, 200, 0, [500, 500])], [0, -0.1, 1, 0.1]],
  [/Extensions.*KLayout/, [path(LINE, 200, 2, [500, 500])], [-0.1, -0.1, 1.1, 0.1]],
  [/negative width.*KLayout/, [path(LINE, -200, 0)], [0, -0.1, 1, 0.1]],
  [/SREF with several points/, [reference("LEAF", [1000, 0, 5000, 5000])], [1, 0, 2, 1]],
  [/AREF with 0/, [reference("LEAF", [0, 0, 4000, 0, 0, 0], {counts: [2, 0]})], [0, 0, 3, 1]],
])("a doubtful element is drawn, with the warning %s", async (warning, elements, bounds) => {
  const leaf = /REF/.test(warning.source) ? [cell("LEAF", square(1000))] : [];
  const {layout, warnings} = await opened(library([cell("TOP", ...elements), ...leaf]));
  expect(boundsOf(layout, "1/0")).toEqual(bounds);
  expect(warnings).toEqual([expect.stringMatching(warning)]);
});

test("a layer may take four bytes, and a name an odd number", async () => {
  const shape = element(0x08, integers(0x0d, [70000]), integers(0x0e, [80000]), xy([0, 0, 1000, 0, 0, 1000, 0, 0]));
  const odd = (type) => record(type, 6, Buffer.from("ODD"));
  const leaf = Buffer.concat([words(0x05, ...Array(12).fill(1)), odd(0x06), shape, record(0x07)]);
  const {layout, warnings} = await opened(library([leaf, cell("TOP", element(0x0a, odd(0x12), xy([1000, 0])))]));
  expect([boundsOf(layout, "70000/80000"), warnings]).toEqual([[1, 0, 2, 1], []]);
});

test("a file with no cells is called empty", () => {
  expect(() => boundsOf(readLayout(library([])), "1/0")).toThrow(/layout is empty/);
});

const json = (...shapes) => Buffer.from(JSON.stringify(shapes));
const box = (x0, y0, x1, y1) => [
  [x0, y0],
  [x1, y0],
  [x1, y1],
  [x0, y1],
];

test("a JSON polygon has holes, which must lie in it and apart", () => {
  const polygon = box(0, 0, 4, 4);
  expect(areaOf(readLayout(json({polygon, holes: [box(1, 1, 2, 2), box(2, 1, 3, 3).reverse()]})), "1/0")).toBeCloseTo(
    13,
    6,
  );
  expect(() => readLayout(json({polygon, holes: [box(3, 3, 5, 5)]}))).toThrow(/line 1.*within its polygon/);
  expect(() => readLayout(json({polygon, holes: [box(1, 1, 3, 3), box(2, 2, 3.5, 3.5)]}))).toThrow(/overlaps another/);
  expect(() => readLayout(json({polygon, holes: box(1, 1, 2, 2)}))).toThrow(/list of at least 3 pairs/);
});

const wavy = Array.from({length: 20_000}, (_, i) =>
  [cos((i * PI) / 1e4), sin((i * PI) / 1e4)].map((v) => v * (5 + sin(i / 100))),
);

test.each([
  ["a circle of 1.5 mm", {circle: [-1500, 0], radius: 1500}],
  ["a long polygon", {polygon: wavy}],
  ["a long path", {path: wavy.slice(0, 19_000), width: 0.2, ends: "round"}],
])("%s is exported with one XY record an element", (_, shape) => {
  const layout = readLayout(json(shape));
  const file = Buffer.concat([...writeGds(layout)]);
  const types = [];
  for (let at = 0; at < file.length; at += file.readUInt16BE(at)) types.push(file[at + 2]);
  expect(types.filter((type) => type === 0x10).length).toBeGreaterThan(1);
  expect(types.filter((type, i) => type === 0x10 && types[i + 1] !== 0x11)).toEqual([]);
  const [before, after] = [layout, readLayout(file)].map((one) => coverageOf(one, "1/0", 0.1, [-7, -7, 7, 7]));
  expect(worstDifference(before, after)).toBeLessThan(0.1);
});
