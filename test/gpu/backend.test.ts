// The WebGPU back end against the float64 reference and the CPU's kernels. Software is slow, so the stamps are small.
import fc from "fast-check";
import {afterAll, afterEach, describe, expect, test, vi} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {UNROUNDED} from "../../src/lib/base/tone.js";
import {methodOf} from "../../src/lib/fidelity/configuration.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {requestDevice} from "../../src/lib/raster/backends/webgpu/device.js";
import {gpuBackend} from "../../src/lib/raster/backends/webgpu.js";
import {Engine} from "../../src/lib/raster/engine/engine.js";
import {Stamp} from "../../src/lib/raster/engine/stamp.js";
import {methods} from "../../src/lib/raster/methods/index.js";
import {nodeGpu} from "../../src/node/gpu.js";
import {randomPrimitives} from "../raster/mask-cases.js";
import {moved, runs, scenes} from "../raster/scenes.js";
import {reference, worstError, wrongLevels} from "../reference.js";
import {altered, device} from "./device.js";

/** In grey levels. `exact` is promised to 0.02, and does far better. */
const [EXACT, AREA] = [0.002, 0.01];

const onWarning = vi.fn();
const backend = device && gpuBackend(device, {onWarning});
afterEach(() => expect(onWarning.mock.calls).toEqual([]));
afterAll(() => device?.destroy());

/** Coverage by a back end, how far that is from the CPU's, and the work that it took. */
async function drawn(geometry, options = {}, on = backend) {
  const before = {...on.work};
  const {values} = await new Engine(options, {levels: UNROUNDED}, on).render(new Stamp(geometry));
  const error = worstError(values, new Engine(options, {levels: UNROUNDED}).render(new Stamp(geometry)).values);
  const work = Object.entries(on.work).map(([name, count]) => [name, count - before[name]]);
  return {values, error, ...Object.fromEntries(work)};
}

const circle = (x, y, radius, sides) =>
  Array.from({length: sides}, (_, i) => (2 * Math.PI * i) / sides).flatMap((angle) => [
    x + radius * Math.cos(angle),
    y + radius * Math.sin(angle),
  ]);

function scattered(seed, count, [x0, y0, x1, y1], side) {
  const random = seededRandom(seed);
  return Array.from({length: count}, () => {
    const [x, y] = [x0 + random() * (x1 - x0 - side), y0 + random() * (y1 - y0 - side)];
    return [x, y, x + side * random(), y + side * random()];
  });
}

describe.skipIf(!device)("exact", () => {
  async function expectExactOnGpu(shapes) {
    const {values, tilesOnCpu} = await drawn(shapes);
    expect(worstError(values, reference(shapes))).toBeLessThan(EXACT);
    expect(tilesOnCpu).toBe(0);
  }

  test("is the reference under overlap, with edges that touch, coincide and cross themselves", async () => {
    const acrossTiles = (scene) => moved(scene, (x, y) => [x + 13, y + 13]);
    const scene = scenes(6, {rects: 6, polygons: 3});
    await fc.assert(
      fc.asyncProperty(scene, (one) => expectExactOnGpu(shapesOf(21, 19, acrossTiles(one)))),
      runs(60),
    );
  });

  test("follows long outlines: rings, a circle wound twice, and one wound against another", async () => {
    const backwards = (points) => points.map((_, i) => points[points.length - 2 - i + 2 * (i % 2)]);
    const ring = [...circle(20, 20, 17.3, 700), 37.3, 20, ...backwards([...circle(20, 20, 11.1, 300), 31.1, 20])];
    const twice = [...circle(30, 8, 9, 50), ...circle(30, 8, 9, 50)];
    await expectExactOnGpu(shapesOf(45, 35, {polygons: [ring, twice, backwards(circle(9, 25, 14, 90))]}));
  });

  test("takes a crowded pixel in bands", async () => {
    const polygons = [circle(1.5, 1.5, 0.45, 200), circle(1.2, 1.4, 0.6, 150)];
    await expectExactOnGpu(shapesOf(3, 3, {polygons, rects: [[1.4, 0.3, 2.5, 1.3]]}));
  });

  test("loses no precision on edges that are thousands or millions of pixels long", async () => {
    const polygons = [
      [-900.3, -899.1, 2900.7, 2903.2, 2900.1, 2899.4],
      [-3e6, 4.2, 3e6, 9.7, 0, 7.6],
      [3.1, -2e5, 9.9, 2e5, 7.2, 1],
    ];
    await expectExactOnGpu(shapesOf(12, 12, {polygons, rects: [[-1e7, 10.25, 1e7, 10.5]]}));
  });

  test("finds its shapes among thousands", async () => {
    const {error, tilesOnCpu} = await drawn(shapesOf(64, 48, {rects: scattered(1, 3000, [0, 0, 64, 48], 2)}));
    expect([error < EXACT, tilesOnCpu]).toEqual([true, 0]);
  });

  test("hands over the tile that lists too much and the one with a crowded pixel, and no others", async () => {
    const rects = [...scattered(2, 1100, [16, 0, 32, 16], 1), [2.5, 3.5, 45.5, 9.25]];
    const shapes = shapesOf(50, 30, {rects, polygons: [circle(40.5, 20.5, 0.4, 3000), circle(30, 20, 9, 20)]});
    const {error, tilesOnCpu, tiles} = await drawn(shapes);
    expect([error < EXACT, tilesOnCpu, tiles]).toEqual([true, 2, 5]);
  });

  test("cuts a stamp that is too long for its coordinates, and rounds to grey levels", async () => {
    const shapes = shapesOf(5001, 3, {polygons: [[0.5, 0.2, 5000.5, 0.9, 4000, 2.9]], rects: [[2040, 2, 2600.3, 3]]});
    const {values} = await new Engine({}, {}, backend).render(new Stamp(shapes), new Uint8Array(15003).fill(9));
    expect(wrongLevels(values, new Stamp(shapes).exact.values, EXACT)).toEqual([]);
  });
});

describe.skipIf(!device)("the thesis's methods", () => {
  test.each(methods.filter(({direct}) => !direct).map(({name}) => name))(
    "%s agrees at each setting",
    async (method) => {
      const {parameters, accepts, micropixels} = methodOf({method});
      const settings = parameters
        .filter(({name}) => name !== "table")
        .flatMap(({name, values, range}) => (range ? [range[0], 77] : values).map((value) => ({[name]: value})));
      for (const [seed, setting] of [{}, ...settings].entries()) {
        const primitives = randomPrimitives(seed, {width: 19, height: 18, traps: accepts === "rectangles" ? 0 : 12});
        const {error, tiles, tilesOnCpu} = await drawn(primitives, {method, table: 32, ...setting});
        expect(error, JSON.stringify(setting)).toBeLessThanOrEqual(micropixels ? 0 : AREA);
        expect([tiles > 0, tilesOnCpu]).toEqual([true, 0]);
      }
    },
  );

  test("agree at the far end of the largest stamp", async () => {
    const primitives = randomPrimitives(3, {width: 3, height: 4096});
    expect((await drawn(primitives, {method: "trap-mask", table: 32, supersample: 2})).error).toBe(0);
    expect((await drawn(primitives, {method: "trap-table"})).error).toBeLessThan(AREA);
  });

  test("refuse what the CPU refuses", async () => {
    await expect(drawn(randomPrimitives(1), {method: "rect"})).rejects.toThrow("only axis-aligned rectangles");
  });
});

describe.skipIf(!device)("the stream", () => {
  const stampOf = (seed) => shapesOf(40, 24, {rects: scattered(seed, 40, [0, 0, 40, 24], 9)});
  const RECT = {method: "rect"};

  test("has three stamps under way, each of which gets its own pixels, and makes no more buffers", async () => {
    let [reading, most] = [0, 0];
    function createBuffer(options) {
      const buffer = device.createBuffer(options);
      const mapAsync = buffer.mapAsync.bind(buffer);
      buffer.mapAsync = (...range) => {
        most = Math.max(most, ++reading);
        return mapAsync(...range).finally(() => reading--);
      };
      return buffer;
    }
    const watched = gpuBackend(altered(device, {createBuffer}), {onWarning});
    const round = () => Promise.all([1, 2, 3, 4, 5, 6, 7].map((seed) => drawn(stampOf(seed), RECT, watched)));
    await round();
    const {buffersMade} = watched.work;
    expect((await round()).filter(({error}) => error > AREA)).toEqual([]);
    expect([most, watched.work.buffersMade]).toEqual([3, buffersMade]);
    watched.destroy();
    await expect(drawn(stampOf(1), RECT, watched)).rejects.toThrow("destroyed");
  });

  test("splits its work under low limits, and leaves to the CPU a pile that no cut separates", async () => {
    const limits = {maxStorageBufferBindingSize: 2 ** 14, maxBufferSize: 2 ** 14, maxComputeWorkgroupsPerDimension: 2};
    function createBuffer(options) {
      expect(options.size).toBeLessThanOrEqual(limits.maxBufferSize);
      return device.createBuffer(options);
    }
    const small = gpuBackend(altered(device, {limits, createBuffer}), {onWarning});
    const spread = shapesOf(90, 70, {rects: scattered(4, 400, [0, 0, 90, 70], 3)});
    const {error, tilesOnCpu, dispatches} = await drawn(spread, RECT, small);
    expect([error < AREA, tilesOnCpu, dispatches > 15]).toEqual([true, 0, true]);
    const pile = shapesOf(64, 16, {rects: Array(2000).fill([0.5, 0.5, 63.5, 1.5])});
    expect(await drawn(pile, {...RECT, merge: false}, small)).toMatchObject({error: 0, tilesOnCpu: 4, dispatches: 0});
  });

  test("loses no pixel with its device, and says so once", async () => {
    const [doomed, warned] = [await requestDevice(await nodeGpu()), vi.fn()];
    const losing = gpuBackend(doomed, {onWarning: warned});
    expect((await drawn(stampOf(1), RECT, losing)).tilesOnCpu).toBe(0);
    const drawing = [2, 3, 4, 5].map((seed) => drawn(stampOf(seed), RECT, losing));
    // By the next turn, three of them have been submitted.
    setImmediate(() => doomed.destroy());
    const all = [...(await Promise.all(drawing)), await drawn(stampOf(6), RECT, losing)];
    expect(all.filter(({error}) => error > AREA)).toEqual([]);
    expect([all[4].tilesOnCpu, warned.mock.calls]).toEqual([6, [[expect.stringContaining("the CPU draws the rest")]]]);
  });

  test("does not pass off an earlier stamp's pixels when work is dropped in silence", async () => {
    const warned = vi.fn();
    const queue = altered(device.queue, {submit() {}});
    const silent = gpuBackend(altered(device, {queue}), {onWarning: warned});
    expect((await drawn(stampOf(1), RECT, silent)).error).toBeLessThan(AREA);
    expect(warned.mock.calls).toEqual([[expect.stringContaining("no result")]]);
  });

  test("leaves a block of millions of shapes to the hierarchy", async () => {
    const query = Object.assign(vi.fn(), {cover: (_, {values}) => values.fill(7), count: (_, most) => most + 1});
    const grid = {x: 0, y: 0, pixel: 1, left: 0, bottom: 0, width: 2, height: 1};
    expect([...(await new Engine({}, {}, backend).renderBlock(query, grid)).values]).toEqual([7, 7]);
    expect(query).not.toHaveBeenCalled();
  });
});
