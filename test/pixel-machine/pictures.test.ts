import {expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {filterFrame} from "../../src/lib/chapters/pixel-machine/algorithms/filter.js";
import {levelOf, renderMask} from "../../src/lib/chapters/pixel-machine/algorithms/mask.js";
import {points} from "../../src/lib/chapters/pixel-machine/algorithms/points.js";
import {rasterOperations} from "../../src/lib/chapters/pixel-machine/algorithms/raster.js";
import {
  EYE,
  FLOOR,
  lookThrough,
  REFLECTIONS,
  rayTracer,
  SKY,
  TEXEL,
} from "../../src/lib/chapters/pixel-machine/algorithms/rays.js";
import {spheres} from "../../src/lib/chapters/pixel-machine/algorithms/spheres.js";
import {triangles} from "../../src/lib/chapters/pixel-machine/algorithms/triangles.js";
import {aliasedVectors, antialiasedVectors} from "../../src/lib/chapters/pixel-machine/algorithms/vectors.js";
import {OPACITY, THRESHOLD, volumeMarcher} from "../../src/lib/chapters/pixel-machine/algorithms/volume.js";
import {send} from "../../src/lib/chapters/pixel-machine/host.js";
import {createMachine, differingPixels, funnel, oneProcessor} from "../../src/lib/chapters/pixel-machine/machine.js";
import {ringOfBalls, tiledFloor} from "../../src/lib/chapters/pixel-machine/models.js";
import {renderPaged} from "../../src/lib/chapters/pixel-machine/paging.js";
import {SCENE_NAMES, SCENES} from "../../src/lib/chapters/pixel-machine/scenes.js";
import {fracture} from "../../src/lib/geometry/fracture.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {reference} from "../reference.js";
import {allMachines, HEIGHT, interleavedMachines, WIDTH, withNoise} from "./machines.js";
import * as plain from "./plain.js";

const ROUNDING = 0.5 + 1e-6;
const random = seededRandom(7);
const many = (length, make) => Array.from({length}, (_, k) => make(k));
const between = (low, high) => Math.fround(low + (high - low) * random());
/** Some are outside the frame. */
const vertex = () => [between(-12, WIDTH + 12), between(-12, HEIGHT + 12), between(20, 60)];
const wholeVertex = () => vertex().map(Math.round);
const color = () => Math.floor(2 ** 24 * random());

function expectPicture(draw, colorAt, tolerance = ROUNDING, machines = allMachines()) {
  const truth = plain.everyPixel(WIDTH, HEIGHT, colorAt);
  expect(truth.some((channels) => channels.some((value) => value > 1))).toBe(true);
  const [first, ...others] = machines.map((machine) => {
    draw(machine);
    return funnel(machine);
  });
  expect(plain.furthest(first, truth)).toBeLessThanOrEqual(tolerance);
  for (const other of others) expect(differingPixels(other, first)).toBe(0);
}

const sending = (program, messages, options) => (machine) => {
  for (const message of messages) send(machine, program, message, options);
};

test.each(SCENE_NAMES)("%s: every machine draws what one processor does", (name) => {
  const machines = [oneProcessor(WIDTH, HEIGHT), ...(name === "Edge filter" ? interleavedMachines() : allMachines())];
  for (const machine of machines) SCENES[name](machine, "on request");
  const [alone, ...others] = machines.map(funnel);
  expect(new Set(alone.pixels).size).toBeGreaterThan(10);
  expect(others.map((picture) => differingPixels(picture, alone))).toEqual(others.map(() => 0));
});

test("raster operations fill, XOR and blend", () => {
  const boxes = many(24, (k) => {
    const [x, y] = wholeVertex();
    return [x, y, x + k, y + 24 - k, k % 3, color()];
  });
  expectPicture(sending(rasterOperations, boxes), (x, y) => plain.rasterAt(boxes, x, y), 0);
});

test("points are transformed, and land on the nearest pixel", () => {
  const dots = many(300, () => [...vertex(), color()]);
  const matrix = [0, -1, 0, 40, 1, 0, 0, -3, 0, 0, 1, 0];
  const at = (x, y) => dots.findLast(([u, v]) => Math.round(40 - v) === x && Math.round(u - 3) === y)?.[3] ?? 0;
  expectPicture(sending(points, dots, {matrix}), (x, y) => plain.channels(at(x, y)), 0);
});

test("aliased vectors are Bresenham's", () => {
  const lines = many(40, () => [...wholeVertex(), ...wholeVertex(), color()]);
  lines.push([5, 5, 1, 5, 5, 1, 255], [0, 0, 1, 30, 30, 1, 99], [9, 30, 1, 9, 2, 1, 77], [1, 20, 1, 41, 0, 1, 55]);
  const painted = new Map(
    lines.flatMap(([x0, y0, , x1, y1, , c]) => plain.linePixels(x0, y0, x1, y1).map((at) => [`${at}`, c])),
  );
  expectPicture(sending(aliasedVectors, lines), (x, y) => plain.channels(painted.get(`${[x, y]}`) ?? 0), 0);
});

test.each([
  [-5, 3, 50, 30],
  [30, 40, 20, 2],
  [3, 33, 35, 1],
  [2, 7, 40, 7],
])("an antialiased vector from (%i, %i) to (%i, %i) fades with distance", (x0, y0, x1, y1) => {
  const line = [x0, y0, 1, x1, y1, 1, 0x40c0ff];
  expectPicture(sending(antialiasedVectors, [line]), (x, y) => plain.smoothLineAt(line, x, y));
});

test("triangles interpolate their vertices' colours, and hide one another", () => {
  const normals = [0, 1, 0, 0, 0, 1, -1, 0, 0];
  const messages = many(20, () => [...vertex(), ...vertex(), ...vertex(), ...normals, color()]);
  expectPicture(sending(triangles, messages), (x, y) => plain.trianglesAt(messages, x, y));
});

test("two triangles that share an edge leave no gap, and draw no pixel twice", () => {
  const machine = createMachine({nodes: 20, width: WIDTH, height: HEIGHT});
  for (const corner of [
    [30, 4, 1],
    [10, 24, 1],
  ]) {
    send(machine, triangles, [10, 4, 1, ...corner, 30, 24, 1, ...many(9, (k) => Number(k % 3 === 1)), 255]);
  }
  expect(funnel(machine).pixels.filter(Boolean).length).toBe(400);
  expect(machine.nodes.flatMap(({virtual}) => virtual).reduce((sum, {hits}) => sum + hits, 0)).toBe(400);
});

test("spheres follow Phong's model, and cut into one another", () => {
  const messages = many(20, () => [...vertex(), between(1, 15), color()]);
  expectPicture(sending(spheres, messages), (x, y) => plain.spheresAt(messages, x, y));
});

test.each([true, false])("rays match a tracer that has the whole scene at hand (boxes: %s)", (bounded) => {
  // As a page holds them.
  const balls = ringOfBalls(400).map(({centre, radius, ...rest}) => ({
    ...rest,
    centre: centre.map(Math.fround),
    radius: Math.fround(radius),
  }));
  const texture = tiledFloor();
  const floorAt = (x, z) => texture.pixels[(Math.floor(z / TEXEL) & 255) * 256 + (Math.floor(x / TEXEL) & 255)];
  const scene = {balls, floor: FLOOR, sky: SKY, floorAt};
  const program = rayTracer({balls, texture, bounded}, WIDTH, HEIGHT);
  const colorAt = (x, y) => plain.rayColor(scene, EYE, lookThrough(x, y, WIDTH, HEIGHT), REFLECTIONS);
  // The simulator rounds to bytes once for each ray of the tree, and once more for each mixture of two.
  expectPicture(
    (machine) => renderPaged(machine, program),
    colorAt,
    0.5 * (REFLECTIONS + 1),
    interleavedMachines().slice(0, 2),
  );
});

// Interpolation is exact in a linear field, so the samples along a ray are known without any voxels.
test.each([
  ["maximum", (samples) => Math.max(...samples)],
  ["integration", (samples) => samples.reduce((a, b) => a + b) / 36],
  [
    "threshold",
    (samples) => (samples.some((d) => d >= THRESHOLD) ? 255 * (1 - samples.findIndex((d) => d >= THRESHOLD) / 36) : 0),
  ],
  ["translucency", (samples) => samples.reduceRight((behind, d) => behind + ((d - behind) * OPACITY * d) / 255, 0)],
])("marching a linear field for its %s gives the closed form", (mode, combine) => {
  const side = 37;
  const field = (x, y, z) => 2 * x + y + 3 * (36 - z);
  const voxels = Uint8Array.from({length: side ** 3}, (_, k) =>
    field(k % side, Math.floor(k / side) % side, Math.floor(k / side ** 2)),
  );
  const program = volumeMarcher({side, voxels}, mode, 0, WIDTH, HEIGHT);
  function colorAt(column, row) {
    const [x, y] = [18 + ((column + 0.5 - WIDTH / 2) * 36) / HEIGHT, ((row + 0.5) * 36) / HEIGHT];
    const value = x < 0 || x >= 36 ? 0 : combine(many(36, (step) => field(x, y, 35.5 - step)));
    return [value, value, value];
  }
  expectPicture((machine) => renderPaged(machine, program), colorAt, ROUNDING, interleavedMachines().slice(1, 2));
});

test.each([1, 3, 11])("a filter of side %i is a plain convolution, even when it reaches past the next node", (side) => {
  const weights = many(side * side, (k) => ((k % 4 === 1 ? -1 : 1) * between(1, 3)) / side ** 2);
  const source = funnel(withNoise(oneProcessor(WIDTH, HEIGHT)));
  const draw = (machine) => filterFrame(withNoise(machine), weights);
  expectPicture(draw, (x, y) => plain.filteredAt(source, weights, x, y), ROUNDING, interleavedMachines());
});

test("a mask has the area of the union of its shapes, in both partitions", () => {
  const place = () => vertex().slice(0, 2);
  const rects = many(12, (k) => place().flatMap((_, axis, [x, y]) => (axis ? [x + 0.3 + k, y + 12.1 - k] : [x, y])));
  const shapes = shapesOf(WIDTH, HEIGHT, {rects, polygons: many(5, () => [...place(), ...place(), ...place()])});
  const [truth, primitives] = [reference(shapes), fracture(shapes)];
  const pictures = allMachines().map((machine) => {
    renderMask(machine, primitives);
    return funnel(machine);
  });
  expect(Math.max(...truth.map((area, k) => Math.abs(64 * area - levelOf(pictures[0].pixels[k]))))).toBeLessThan(
    0.5001,
  );
  for (const picture of pictures) expect(differingPixels(picture, pictures[0])).toBe(0);
});
