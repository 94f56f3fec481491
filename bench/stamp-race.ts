// One stamp, from flat shapes in memory to grey levels, beside AGG and Skia.
import {LEVELS} from "../src/lib/base/levels.js";
import type {Shapes} from "../src/lib/layout/shapes.js";
import type {RenderOptions} from "../src/lib/raster/engine/pixel-source.js";
import {render, renderInto} from "../src/lib/raster/engine/render.js";
import type {Agg} from "./agg.js";
import {race, timed} from "./race.js";
import {SKIA_MODES, skiaRenderer} from "./skia.js";

export interface Result {
  readonly milliseconds: number;
  /** The largest, in grey levels. */
  readonly error: number;
}

/** Skia in whichever of its modes draws these shapes faster. */
function fastestSkia(shapes: Shapes): {name: string; draw: (shapes: Shapes) => Uint8Array} {
  const {width, height} = shapes;
  const modes = (Object.keys(SKIA_MODES) as (keyof typeof SKIA_MODES)[]).map((name) => ({
    name,
    draw: skiaRenderer(width, height, name),
  }));
  const trials = modes.map(({draw}) => timed(() => draw(shapes)));
  const times = race(trials, 1);
  return modes[times.indexOf(Math.min(...times))];
}

export function raceStamp(
  shapes: Shapes,
  options: RenderOptions,
  agg: Agg | undefined,
): {ours: Result; agg?: Result; skia: Result & {mode: string}} {
  const {width, height} = shapes;
  const skia = fastestSkia(shapes);
  const target = {width, height, values: new Uint8Array(width * height)};
  const times = race([
    timed(() => renderInto(target, shapes, options)),
    timed(() => skia.draw(shapes)),
    ...(agg ? [() => agg(shapes).milliseconds] : []),
  ]);
  const truth = render(shapes, {float: true}).values;
  const result = (milliseconds: number, levels: Uint8Array): Result => ({
    milliseconds,
    error: levels.reduce((most, level, i) => Math.max(most, Math.abs(level - LEVELS * truth[i])), 0),
  });
  return {
    ours: result(times[0], target.values),
    // As one path, shapes of opposite orientation cancel, so its error is taken shape by shape.
    skia: {...result(times[1], skiaRenderer(width, height, "shape by shape")(shapes)), mode: skia.name},
    agg: agg && result(times[2], agg(shapes).levels),
  };
}
