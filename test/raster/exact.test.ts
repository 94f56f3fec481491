import "./debug-kernels.js";
import fc from "fast-check";
import {describe, expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {render} from "../../src/lib/raster/engine/render.js";
import {reference, sum, worstError, wrongLevels} from "../reference.js";
import {metered, pixels} from "./meter.js";
import {moved, runs, scenes} from "./scenes.js";

/** Float32 output, and cut points of axis-aligned edges on a grid of 2⁻²⁰ pixel. */
const NOISE = 1e-4;
const coverage = (size, scene) => render(shapesOf(size, size, scene), {float: true}).values;

function expectExact(shapes) {
  expect(worstError(render(shapes, {float: true}).values, reference(shapes))).toBeLessThan(NOISE);
}

describe("closed forms", () => {
  test("a rectangle gives width times height, with the top row first", () => {
    expect([...coverage(2, {rects: [[0.25, 0.5, 1.5, 1.25]]})]).toEqual([0.1875, 0.125, 0.375, 0.25]);
  });

  test("a diagonal halves the pixels that it crosses", () => {
    expect([...coverage(2, {polygons: [[0, 0, 2, 0, 2, 2]]})]).toEqual([0, 0.5, 0.5, 1]);
  });

  test("an overlap inside one pixel counts once", () => {
    const rects = [
      [0, 0, 0.5, 1],
      [0, 0, 1, 0.5],
    ];
    expect(coverage(1, {rects})[0]).toBe(0.75);
  });

  test("each lobe of a bow tie is filled, and so is the middle of a pentagram", () => {
    expect(sum(coverage(4, {polygons: [[0, 0, 4, 4, 4, 0, 0, 4]]}))).toBe(8);
    const star = [0, 2, 4, 1, 3].flatMap((k) => [
      5 + 5 * Math.cos(0.4 * Math.PI * k),
      5 + 5 * Math.sin(0.4 * Math.PI * k),
    ]);
    const inner = (5 * Math.cos(0.4 * Math.PI)) / Math.cos(0.2 * Math.PI);
    expect(sum(coverage(10, {polygons: [star]}))).toBeCloseTo(5 * 5 * inner * Math.sin(0.2 * Math.PI), 4);
  });

  test("grey levels round half up", () => {
    const levels = [1, 2, 3, 127, 128].map((n) => render(shapesOf(1, 1, {rects: [[0, 0, n / 128, 1]]})).values[0]);
    expect(levels).toEqual([1, 1, 2, 64, 64]);
  });

  test("the reference itself agrees with a closed form", () => {
    expect([...reference(shapesOf(2, 1, {polygons: [[0, 0, 2, 0, 2, 1]]}))]).toEqual([0.25, 0.75]);
  });
});

describe("against the reference", () => {
  test("a few shapes", () => {
    fc.assert(
      fc.property(scenes(6), (scene) => expectExact(shapesOf(6, 6, scene))),
      runs(400),
    );
  });

  test("so many that cells are cut again and again", () => {
    const crowded = fc.oneof(scenes(4, {rects: 300, polygons: 0}), scenes(4, {rects: 10, polygons: 25}));
    fc.assert(
      fc.property(crowded, (scene) => expectExact(shapesOf(4, 4, scene))),
      runs(16),
    );
  });

  test("curves side by side, which single vertices reach across", () => {
    const spike = fc.tuple(fc.nat(2), fc.nat(119), fc.integer({min: -40, max: 40}));
    fc.assert(
      fc.property(fc.array(spike, {maxLength: 6}), fc.nat(359), (spikes, degrees) => {
        const polygons = [0, 1, 2].map((band) =>
          Array.from({length: 120}, (_, i) => {
            const along = Math.min(i, 119 - i) / 59 + 0.013 * band;
            const reach = spikes.find(([inBand, vertex]) => inBand === band && vertex === i)?.[2] ?? 0;
            const radius = 14 + 1.5 * band + (i < 60 ? 0 : 1) + reach / 20;
            const angle = (degrees * Math.PI) / 180 + 2 * along;
            return [21 + radius * Math.cos(angle), 21 + radius * Math.sin(angle)];
          }).flat(),
        );
        expectExact(shapesOf(42, 42, {polygons}));
      }),
      runs(20),
    );
  });

  test("shapes across tiles and blocks", () => {
    fc.assert(
      fc.property(scenes(6, {rects: 4, polygons: 3}), fc.boolean(), (scene, wide) => {
        const stretched = moved(scene, (x, y) => (wide ? [x * 400, y] : [x, y * 400]));
        expectExact(wide ? shapesOf(2300, 3, stretched) : shapesOf(3, 2300, stretched));
      }),
      runs(16),
    );
  });

  test("curves across tiles and blocks, with vertices on their borders, and what they leave open", () => {
    const random = seededRandom(2);
    for (const [width, height] of [
      [300, 260],
      [2200, 20],
      [20, 2304],
    ]) {
      const blob = () => {
        const [x, y, size, waves] = [random(), random(), 0.1 + 0.4 * random(), Math.ceil(5 * random())];
        return Array.from({length: 200}, (_, i) => (i * Math.PI) / 100).flatMap((angle) => {
          const radius = size * (1 + 0.3 * Math.sin(waves * angle));
          const point = [width * (x + radius * Math.cos(angle)), height * (y + radius * Math.sin(angle))];
          return point.map((c) => (Math.abs(c - 128 * Math.round(c / 128)) < 3 ? 128 * Math.round(c / 128) : c));
        });
      };
      const shapes = shapesOf(width, height, {rects: [[5.5, 3.25, 256, 128]], polygons: [blob(), blob(), blob()]});
      const truth = reference(shapes);
      const {routes} = metered(() => expect(worstError(pixels(shapes, Float32Array), truth)).toBeLessThan(NOISE));
      expect(routes).toContain("Curves");
      const open = truth.map((area) => 1 - area);
      expect(wrongLevels(pixels(shapes, Uint8Array, "complement"), open)).toEqual([]);
    }
  });

  test("a fan of slivers through one point, and piles of nearly equal shapes", () => {
    const random = seededRandom(1);
    const ray = (angle) => [2.3 + 3 * Math.cos(angle), 2.6 + 3 * Math.sin(angle)];
    const fan = Array.from({length: 60}, (_, i) => [2.3, 2.6, ...ray(i / 9), ...ray(i / 9 + 0.15)]);
    const pile = Array.from({length: 40}, () => [0.5, 0.5, 4.5, 1, 2, 4.5].map((c) => c + random() * 1e-4));
    for (const polygons of [fan, pile]) expectExact(shapesOf(5, 5, {polygons}));
  });

  test("shapes that reach far beyond the stamp", () => {
    expectExact(shapesOf(4, 4, {rects: [[-1e9, 0.25, 1e9, 0.5]], polygons: [[-3e6, -1e6, 3e6, 1e6 + 3, -3e6, 1e6]]}));
  });
});

describe("properties", () => {
  const bytes = (size, scene) => render(shapesOf(size, size, scene)).values;

  test("area is conserved", () => {
    const triangle = fc.array(fc.integer({min: 0, max: 300_000}), {minLength: 6, maxLength: 6});
    fc.assert(
      fc.property(triangle, (numbers) => {
        const [ax, ay, bx, by, cx, cy] = numbers.map((n) => n / 1024);
        const area = Math.abs((bx - ax) * (cy - ay) - (cx - ax) * (by - ay)) / 2;
        expect(sum(coverage(300, {polygons: [[ax, ay, bx, by, cx, cy]]}))).toBeCloseTo(area, 4);
      }),
      runs(60),
    );
  });

  test("order and duplicates change nothing", () => {
    fc.assert(
      fc.property(scenes(6), ({rects, polygons}) => {
        const again = {rects: [...rects.toReversed(), ...rects], polygons: [...polygons.toReversed(), ...polygons]};
        expect(bytes(6, again)).toEqual(bytes(6, {rects, polygons}));
      }),
      runs(300),
    );
  });

  test("all eight orientations agree", () => {
    fc.assert(
      fc.property(scenes(6), (scene) => {
        const unturned = bytes(6, scene);
        for (let way = 1; way < 8; way++) {
          const turn = (x, y) => [way & 1 ? 6 - x : x, way & 2 ? 6 - y : y][way & 4 ? "reverse" : "slice"]();
          const turned = bytes(6, moved(scene, turn));
          const back = unturned.map((_, i) => {
            const [x, y] = turn((i % 6) + 0.5, 5.5 - Math.floor(i / 6));
            return turned[(5.5 - y) * 6 + x - 0.5];
          });
          expect(back).toEqual(unturned);
        }
      }),
      runs(100),
    );
  });
});
