import "./debug-kernels.js";
import {describe, expect, test} from "vitest";
import {pixelIndex} from "../../src/lib/base/grey-map.js";
import {seededRandom} from "../../src/lib/base/random.js";
import {primitiveAt, primitiveCount} from "../../src/lib/geometry/primitives.js";
import {pattern} from "../../src/lib/layout/patterns/index.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {viewLayer} from "../../src/lib/layout/view.js";
import {prepare, render} from "../../src/lib/raster/engine/render.js";
import {configure} from "../../src/lib/raster/methods/index.js";
import {countLit, maskWhere} from "../../src/lib/raster/methods/shared/mask/bits.js";
import {edgeMasks} from "../../src/lib/raster/methods/shared/mask/edges.js";
import {shapeMask} from "../../src/lib/raster/methods/shared/mask/model.js";
import {trapOf} from "../../src/lib/raster/methods/shared/trapezoid/trap.js";
import {randomPrimitives, SCHEMES} from "./mask-cases.js";

function masksOf(primitives, options, box = [0, 0, primitives.width, primitives.height]) {
  const {method, settings} = configure(options);
  return [...new BigUint64Array(method.micropixels(primitives, settings, box).buffer)];
}

/** The OR of `maskOf` over the primitives, for each sub-pixel of a box. */
function orAll(primitives, scale, [x0, y0, x1, y1], maskOf) {
  const all = Array.from({length: primitiveCount(primitives)}, (_, i) => primitiveAt(primitives, i));
  const masks = [];
  for (let y = y0 * scale; y < y1 * scale; y++) {
    const near = all.filter(([bottom, top]) => bottom * scale < y + 2 && top * scale > y - 1);
    for (let x = x0 * scale; x < x1 * scale; x++) masks.push(near.reduce((lit, each) => lit | maskOf(each, x, y), 0n));
  }
  return masks;
}

function worstError(shapes, options, exact = render(shapes, {float: true})) {
  const {values} = render(shapes, {...options, float: true});
  return 64 * values.reduce((worst, value, i) => Math.max(worst, Math.abs(value - exact.values[i])), 0);
}

describe.each([1, 2, 4])("at %i× supersampling", (supersample) => {
  test.each(SCHEMES)("the kernel gives the model's bits, and counts them, under %s", (equalize) => {
    for (let seed = 0; seed < 12 / supersample; seed++) {
      const primitives = randomPrimitives(seed + 100 * supersample);
      const options = {method: "trap-mask", supersample, equalize, angles: 8 + 7 * seed, distances: 99 - 8 * seed};
      const settings = {...configure(options).settings, edges: edgeMasks(equalize)};
      const [x0, y0, x1, y1] = seed % 2 ? [2, 3, 11, 14] : [0, 0, 13, 21];
      const expected = orAll(primitives, supersample, [x0, y0, x1, y1], (primitive, x, y) => {
        const trap = trapOf(primitive, supersample);
        return trap ? shapeMask(trap, x, y, settings).mask : 0n;
      });
      expect(masksOf(primitives, options, [x0, y0, x1, y1])).toEqual(expected);

      const lit = new Float64Array(13 * 21);
      for (const [i, mask] of masksOf(primitives, options).entries()) {
        const [x, y] = [i % (13 * supersample), i / (13 * supersample)].map((n) => Math.floor(n / supersample));
        lit[pixelIndex(primitives, x, y)] += countLit(mask) / supersample ** 2;
      }
      expect([...render(primitives, {...options, float: true}).values]).toEqual([...lit].map((n) => n / 64));
      expect([...render(primitives, options).values]).toEqual([...lit].map(Math.round));
    }
  });

  test("without equalization, a micropixel is lit when its centre is in a rectangle", () => {
    for (let seed = 0; seed < 4; seed++) {
      const primitives = randomPrimitives(seed, {width: 6, height: 7, traps: 0});
      const inside = (from, to, pixel, place) => {
        const centre = (pixel + (place + 0.5) / 8) / supersample;
        return from <= centre && centre < to;
      };
      const expected = orAll(primitives, supersample, [0, 0, 6, 7], ([y0, y1, x0, x1], x, y) =>
        maskWhere((column, row) => inside(x0, x1, x, column) && inside(y0, y1, y, row)),
      );
      expect(masksOf(primitives, {method: "rect-mask", equalize: "none", supersample})).toEqual(expected);
    }
  });

  test.each(["rect-dither", "rect-dither-table"])("%s shifts the published pattern for each coverage", (method) => {
    const table = [0x00, 0x10, 0x22, 0x92, 0xaa, 0x6d, 0xdd, 0xef, 0xff];
    const eighths = (from, to, micropixel) => {
      const [low, high] = [from, to].map((c) => Math.round(c * supersample * 64) - 8 * micropixel);
      return Math.max(0, Math.min(high, 8) - Math.max(low, 0));
    };
    for (let seed = 0; seed < 4; seed++) {
      const primitives = randomPrimitives(seed, {width: 6, height: 7, traps: 0});
      const expected = orAll(primitives, supersample, [0, 0, 6, 7], ([y0, y1, x0, x1], x, y) =>
        maskWhere((c, r) => (table[eighths(x0, x1, 8 * x + c)] >> r) & (table[eighths(y0, y1, 8 * y + r)] >> c) & 1),
      );
      expect(masksOf(primitives, {method, supersample})).toEqual(expected);
    }
  });

  test.each(SCHEMES)("explain gives what one primitive renders under %s", (equalize) => {
    const options = {method: "trap-mask", table: 32, supersample, equalize, float: true};
    const {method, settings} = configure(options);
    for (let seed = 0; seed < 8; seed++) {
      const primitives = randomPrimitives(seed, {width: 4, height: 4, rects: seed % 2, traps: 1 - (seed % 2)});
      const {values} = render(primitives, options);
      for (let i = 0; i < 16; i++) {
        const {coverage} = method.explain(primitiveAt(primitives, 0), i % 4, i >> 2, settings);
        expect(coverage).toBe(values[pixelIndex(primitives, i % 4, i >> 2)]);
      }
    }
  });
});

test("bands leave no trace: a tall, wide stamp equals its crops", () => {
  const primitives = randomPrimitives(3, {width: 1500, height: 300, rects: 40, traps: 60});
  for (const equalize of ["published", "corner"]) {
    const options = {method: "trap-mask", equalize};
    const whole = masksOf(primitives, options);
    for (let x = 0; x < 1500; x += 149) {
      const column = whole.filter((_, i) => i % 1500 === x);
      expect(masksOf(primitives, options, [x, 0, x + 1, 300])).toEqual(column);
    }
  }
});

test.each(["rect-mask", "trap-mask"])("%s is not changed by a shape drawn twice, and needs no merging", (method) => {
  const {rects} = randomPrimitives(5, {rects: 40});
  const boxes = Array.from({length: 40}, (_, i) => [...rects.subarray(4 * i, 4 * i + 4)]);
  const [once, twice] = [boxes, [...boxes, ...boxes]].map((rects) => shapesOf(13, 21, {rects}));
  expect(render(twice, {method})).toEqual(render(once, {method}));
  expect(prepare(twice, {method}).rects.length).toBe(2 * once.rects.length);
  // Sample points see only the union, however it is cut.
  const nested = {method, equalize: "nested"};
  expect(render(twice, nested)).toEqual(render(once, {...nested, merge: true}));
});

describe.each(SCHEMES)("a sloped edge under %s", (equalize) => {
  const random = seededRandom(7);
  const cuts = Array.from({length: 60}, () => [random() * 40, random() * 40]);
  const half = (x0, x1, side) => ({width: 40, height: 9, rects: new Float64Array(0), traps: side(x0, x1)});
  const left = (x0, x1) => Float64Array.of(0, 9, 0, x0, 0, x1);
  const right = (x0, x1) => Float64Array.of(0, 9, x0, 40, x1, 40);
  const options = {method: "trap-mask", equalize, table: 1024};

  test("gives its two sides exact complements", () => {
    for (const [x0, x1] of cuts) {
      const [a, b] = [left, right].map((side) => masksOf(half(x0, x1, side), options));
      expect(a.map((mask, i) => mask ^ b[i])).toEqual(a.map(() => 2n ** 64n - 1n));
    }
  });

  test("is within half a level, and the table's step, only if it is equalized", () => {
    const shapes = cuts.map(([x0, x1]) => shapesOf(40, 9, {polygons: [[0, 0, x0, 0, x1, 9, 0, 9]]}));
    const worst = Math.max(...shapes.map((each) => worstError(each, options)));
    if (equalize === "none") expect(worst).toBeGreaterThan(2);
    else expect(worst).toBeLessThan(0.5 + (Math.SQRT2 * 64) / 1024);
  });
});

test.each(["logic", "stress", "mixed"])("trap-mask improves with supersampling on %s, to no major error", (name) => {
  const {layout, layer, grid} = pattern(name);
  const shapes = viewLayer(layout, {layer}).query({...grid, width: 512, height: 2048});
  const exact = render(shapes, {float: true});
  const errors = [1, 2, 4].map((supersample) => worstError(shapes, {method: "trap-mask", supersample}, exact));
  expect(errors[1]).toBeLessThan(errors[0]);
  expect(errors[2]).toBeLessThan(errors[1]);
  expect(errors[2]).toBeLessThanOrEqual(1);
});
