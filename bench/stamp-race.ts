// One stamp, from flat shapes in memory to grey levels, beside Skia.
import {type Shapes, shapeCount} from "../src/lib/layout/shapes.js";
import {type RenderOptions, render, renderInto} from "../src/lib/raster/engine/render.js";
import {race} from "./race.js";
import {SKIA_MODES, skiaRenderer} from "./skia.js";

export interface StampResult {
  readonly shapes: number;
  readonly ours: number;
  readonly skia: number;
  readonly skiaMode: string;
  /** The largest error of each, in grey levels. */
  readonly ourError: number;
  readonly skiaError: number;
}

/** Skia in whichever of its modes draws these shapes faster. */
export function fastestSkia(shapes: Shapes): {name: string; draw: (shapes: Shapes) => Uint8Array} {
  const {width, height} = shapes;
  const modes = (Object.keys(SKIA_MODES) as (keyof typeof SKIA_MODES)[]).map((name) => ({
    name,
    draw: skiaRenderer(width, height, name),
  }));
  const trials = modes.map(
    ({draw}) =>
      () =>
        draw(shapes),
  );
  const trialTimes = race(trials, 3, 1);
  return modes[trialTimes.indexOf(Math.min(...trialTimes))];
}

export function raceStamp(shapes: Shapes, options: RenderOptions): StampResult {
  const {width, height} = shapes;
  const best = fastestSkia(shapes);
  const target = {width, height, values: new Uint8Array(width * height)};
  const [ours, skia] = race([() => renderInto(target, shapes, options), () => best.draw(shapes)]);
  const truth = render(shapes, {float: true}).values;
  const worst = (levels: Uint8Array): number =>
    levels.reduce((most, level, i) => Math.max(most, Math.abs(level - 64 * truth[i])), 0);
  return {
    shapes: shapeCount(shapes),
    ours,
    skia,
    skiaMode: best.name,
    ourError: worst(target.values),
    skiaError: worst(best.draw(shapes)),
  };
}
