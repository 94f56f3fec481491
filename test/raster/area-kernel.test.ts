// The area kernel against each method's plain model, which shades one sub-pixel at a time.
import "./debug-kernels.js";
import fc from "fast-check";
import {expect, test} from "vitest";
import {primitiveAt, primitiveCount} from "../../src/lib/geometry/primitives.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {prepare, render} from "../../src/lib/raster/engine/render.js";
import {configure} from "../../src/lib/raster/methods/index.js";
import {worstError, wrongLevels} from "../reference.js";
import {runs, scenes} from "./scenes.js";

const SIZE = 7;
/** In grey levels: the rounding of float32 coverage, where shapes lie several deep. */
const ROUNDING = 2e-5;

function byModel(primitives, options) {
  const {method, settings} = configure(options);
  const {width, height} = primitives;
  const values = new Float64Array(width * height);
  for (let i = 0; i < primitiveCount(primitives); i++) {
    for (let at = 0; at < values.length; at++) {
      const [x, y] = [at % width, height - 1 - Math.floor(at / width)];
      values[at] += method.explain(primitiveAt(primitives, i), x, y, settings).coverage;
    }
  }
  return values;
}

test.each([
  {method: "clip"},
  {method: "quad"},
  {method: "quad", supersample: 4},
  {method: "quad-table"},
  {method: "quad-table", table: 16, lookup: "bilinear", supersample: 2},
  {method: "trap-table"},
  {method: "trap-table", table: 16, corners: 3},
  {method: "trap-table", angles: 8, distances: 32, lookup: "bilinear", supersample: 2},
])("the kernel gives the model's pixels for %o", (options) => {
  const agree = (scene) => {
    const primitives = prepare(shapesOf(SIZE, SIZE, scene), {...options, merge: false});
    const truth = byModel(primitives, options);
    expect(worstError(render(primitives, {...options, float: true}).values, truth)).toBeLessThan(ROUNDING);
    expect(wrongLevels(render(primitives, options).values, truth, ROUNDING)).toEqual([]);
  };
  fc.assert(fc.property(scenes(SIZE, {rects: 3, polygons: 1}), agree), runs(30));
});
