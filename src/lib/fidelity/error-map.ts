import {InputError} from "../base/errors.js";
import type {Image} from "../base/image.js";
import {UNROUNDED} from "../base/tone.js";
import {stampAt, stampCount} from "../layout/grid.js";
import {formatCount} from "../layout/limits.js";
import {Engine} from "../raster/engine/engine.js";
import {mapOf, toneOf} from "../raster/engine/render.js";
import {STAMP_SIZE} from "../raster/engine/writer.js";
import type {Method} from "../raster/methods/method.js";
import {levelScale} from "./compare.js";
import {type Configuration, optionsFor} from "./configuration.js";
import type {Workload} from "./workload.js";

/** A gibibyte of floats. */
const MOST_PIXELS = 2 ** 28;

export function checkErrorMap({width, height}: {width: number; height: number}): void {
  if (width * height <= MOST_PIXELS) return;
  throw new InputError(
    `An error map of ${formatCount(width)} × ${formatCount(height)} pixels is past the limit of ${formatCount(MOST_PIXELS)}. Choose a smaller window.`,
  );
}

/** Rendered minus exact, in the configuration's grey levels, for every pixel of the window and in the sweep's own stamps. */
export function errorMapOf(
  workload: Workload,
  configuration: Configuration,
  own?: readonly Method[],
): Image<Float32Array> {
  const {grid, query, recording, bias, stamp = STAMP_SIZE} = workload;
  checkErrorMap(grid);
  const options = {
    ...optionsFor(configuration, own),
    recording,
    float: !configuration.rounded || configuration.writer?.levels !== undefined,
  };
  const [engine, truth] = [new Engine(options, {levels: toneOf(options)}), new Engine({}, {levels: UNROUNDED})];
  const values = new Float32Array(grid.width * grid.height);
  const [columns, rows] = stampCount(grid, ...stamp);
  for (let i = 0; i < columns * rows; i++) {
    const block = stampAt(grid, i % columns, Math.floor(i / columns), ...stamp);
    const draw = (by: Engine) =>
      bias ? by.renderBlock(query, block, {stages: {bias}}) : by.render(by.stampOn(query, block));
    const [rendered, exact] = [mapOf(draw(engine), options), draw(truth)];
    const [scale, exactScale] = [levelScale(rendered), levelScale(exact, rendered)];
    const top = grid.height - block.bottom - block.height;
    for (let row = 0, from = 0; row < block.height; row++) {
      for (let x = 0, to = (top + row) * grid.width + block.left; x < block.width; x++, from++) {
        values[to + x] = rendered.values[from] * scale - exact.values[from] * exactScale;
      }
    }
  }
  return {width: grid.width, height: grid.height, values};
}
