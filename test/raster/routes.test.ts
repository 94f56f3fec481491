// One stamp for each route of the exact kernel. Each must take its route, and come out as the reference says.
import "./debug-kernels.js";
import {readFileSync} from "node:fs";
import {expect, test} from "vitest";
import {TANGLES} from "../../bench/tangles.js";
import {seededRandom} from "../../src/lib/base/random.js";
import {fracture} from "../../src/lib/geometry/fracture.js";
import {accumulate} from "../../src/lib/geometry/kernel/kernel.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {reference, sum, summedAreas, worstError, wrongLevels} from "../reference.js";
import {areaOfPieces, metered, pixels, ROUTES} from "./meter.js";
import {moved} from "./scenes.js";

const random = seededRandom(1);
const many = (count, make) => Array.from({length: count}, (_, i) => make(i));

/** A shape of this many numbers, at most `side` pixels across, anywhere in a square of `size`. */
function somewhere(numbers, side, size) {
  const corner = [random() * (size - side), random() * (size - side)];
  return many(numbers, (i) => corner[i % 2] + random() * side);
}

const small = {rects: many(200, () => somewhere(4, 9, 200))};
const triangle = {polygons: [[3.3, 2.1, 280.4, 40.7, 90.2, 190.6]]};
const crossing = {polygons: many(40, () => somewhere(6, 12, 12))};
const pile = {polygons: many(60, () => [-3, -3, 14, -2, 4, 14].map((c) => c + 6 * random()))};
/** Needles of which every two cross. */
const needles = many(30, (i) => [0, 0.4 * i, 12, 12 - (i * i) / 75, 12, 12.002 - (i * i) / 75]);
const bundle = (count) => ({polygons: TANGLES["bars on one line, rounded to 1 nm"](count, 12)});
const rings = (count) => ({polygons: TANGLES["zone plate"](count, 200)});
const wires = many(60, (i) => [i / 20, -1, i / 20 + 0.02, 5]);

/** A stamp's width and height, its shapes, and how overlap counts. */
const CASES = {
  CopyDropped: [12, 12, {polygons: [...crossing.polygons.slice(0, 3), crossing.polygons[2]]}],
  EmptyTile: [300, 300, {rects: [[1, 1, 2.5, 2.5]]}],
  SolidTile: [300, 300, {rects: [[0.5, 0.5, 299.5, 299.5]]}],
  IntegerTile: [200, 200, small],
  OverflowedTile: [20, 20, {rects: many(9, (i) => [1 + i / 3, 1.25, 15.5, 15.5])}, "sum"],
  FloatTile: [300, 200, triangle],
  Binned: [200, 200, small],
  Curves: [200, 190, rings(3)],
  CurvesAbandoned: [12, 12, {polygons: many(3, () => somewhere(80, 12, 12))}],
  Halved: [400, 300, {rects: many(100, (i) => [0.5, 3 * i, 399.5, 3 * i + 140.25]), ...triangle}],
  PolygonToRects: [9, 9, {polygons: [[1.5, 1.5, 7.25, 1.5, 7.25, 3.1, 3.7, 3.1, 3.7, 8.2, 1.5, 8.2]]}],
  SolidCell: [12, 12, pile],
  LoneShapes: [200, 200, {...small, polygons: many(200, () => somewhere(6, 9, 200))}],
  Squeezed: [4, 4, {rects: [...wires, [0.3, 1.2, 3.6, 2.7]]}],
  RanksCounted: [100, 100, {rects: many(400, () => somewhere(4, 20, 100).map((c) => Math.round(c * 3) / 3))}],
  RanksTooClose: [100, 100, {rects: many(50, (i) => [10 + i / 1000, i, 30 + i, 1.5 * i + 9])}],
  DistinctCounted: [100, 100, {rects: many(900, () => somewhere(4, 9, 100).map((c) => Math.round(c * 3) / 3))}],
  Bitmap: [200, 200, small],
  TooManyRanks: [60, 60, {rects: many(700, () => somewhere(4, 3, 60))}],
  TooMuchPaint: [30, 30, {rects: many(200, () => somewhere(4, 30, 30))}],
  PolygonOutlined: [12, 12, {polygons: many(3, () => somewhere(16, 12, 12))}],
  Swept: [300, 200, {...triangle, ...small}],
  SweepAbandoned: [12, 12, bundle(40)],
  Cascaded: [12, 12, bundle(40)],
  CascadeAbandoned: [12, 12, {polygons: [...needles, ...bundle(90).polygons]}],
  CellCut: [12, 12, pile],
};

test("every route has a case", () => {
  expect(Object.keys(CASES).sort()).toEqual(ROUTES.filter((route) => route !== "LonePieces").sort());
});

test.each([
  ["a small stamp", 30, 0],
  ["the far corner of a whole block", 2048, 2018],
])("LonePieces, in %s: a fracture is disjoint, and joins shapes that abut", (_, size, offset) => {
  const abutting = {
    rects: [
      [1, 31, 3, 33.5],
      [3, 31, 4.5, 33.5],
      [1, 33.5, 4.5, 35],
    ],
    polygons: [
      [10, 31, 12, 31, 14, 34, 10, 34],
      [12, 31, 16, 31, 16, 34, 14, 34],
    ],
  };
  const scattered = {rects: many(30, () => somewhere(4, 5, 24)), polygons: many(30, () => somewhere(6, 5, 24))};
  const top = moved(abutting, (x, y) => [x + 14, y - 5]);
  const scene = {rects: [...scattered.rects, ...top.rects], polygons: [...scattered.polygons, ...top.polygons]};
  const placed = moved(scene, (x, y) => [x + offset, y + offset]);
  const shapes = shapesOf(size, size, placed);
  expect(metered(() => fracture(shapes)).routes).toContain("LonePieces");
  const pieces = fracture(shapes);
  expect(areaOfPieces(pieces)).toBeCloseTo(sum(reference(shapesOf(30, 30, scene))), 6);
  const rects = many(pieces.rects.length / 4, (i) =>
    [...pieces.rects.subarray(4 * i, 4 * i + 4)].map((c) => c - offset),
  );
  expect(rects).toContainEqual([15, 26, 18.5, 30]);
  expect(rects).toContainEqual([24, 26, 30, 29]);
});

test.each(Object.keys(CASES))("%s", (route) => {
  const [width, height, scene, overlap = "union"] = CASES[route];
  const shapes = shapesOf(width, height, scene);
  const truth = overlap === "sum" ? summedAreas(shapes) : reference(shapes);
  const {routes} = metered(() => expect(wrongLevels(pixels(shapes, Uint8Array, overlap), truth, 1e-4)).toEqual([]));
  expect(routes).toContain(route);
  expect(worstError(pixels(shapes, Float32Array, overlap), truth)).toBeLessThan(1e-4);
});

test("a failed assertion names its place, and the next stamp is right again", () => {
  const shapes = shapesOf(9, 9, crossing);
  const broken = {...shapes, starts: Uint32Array.of(6, 3)};
  const map = {width: 9, height: 9, values: new Uint8Array(81)};
  expect(() => accumulate(broken, "union", map)).toThrow(/starts of polygons must not fall \(.*intake\.ts:\d+\)/);
  expect(worstError(pixels(shapes, Float32Array), reference(shapes))).toBeLessThan(1e-4);
});

test("the release build has no assertions", () => {
  const [, binary] = /"(.*)"/.exec(readFileSync("src/lib/geometry/kernel/binary.ts", "utf8"));
  const imports = WebAssembly.Module.imports(new WebAssembly.Module(Buffer.from(binary, "base64")));
  expect(imports.map(({name}) => name).sort()).toEqual([
    "deliver",
    "deliver",
    "exhausted",
    "fetchBoxes",
    "fetchCorners",
    "fetchRun",
    "fetchVertices",
  ]);
});
