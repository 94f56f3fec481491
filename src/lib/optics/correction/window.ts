// A window's corrected pixels, as a plain function.
import {InputError, option} from "../../base/errors.js";
import type {GreyMap} from "../../base/grey-map.js";
import type {Samples} from "../../base/image.js";
import type {Grid} from "../../layout/grid.js";
import {Engine} from "../../raster/engine/engine.js";
import type {Offset} from "../../raster/engine/passes.js";
import type {Query} from "../../raster/engine/pixel-source.js";
import {mapOf, type StagedOptions, toneOf} from "../../raster/engine/render.js";
import {type Optics, resolveOptics} from "../settings.js";
import {correctorOf} from "./corrector.js";
import type {CorrectionReport} from "./report.js";

export interface CorrectOptions extends Omit<StagedOptions, "stamp"> {
  /** What the pixels are to print through. Its `correct` is "fit" unless it says "fast". */
  readonly optics?: Optics;
}

export interface Corrected {
  /** One for each pass. A pass's `grid` lies `offset` pixels to the left of and below the first's. */
  readonly passes: readonly {readonly map: GreyMap<Samples>; readonly grid: Grid; readonly offset: Offset}[];
  readonly report: CorrectionReport;
}

/** Renders a block of a window with its grey levels moved so that they print as the shapes would. Blocks fit together. */
export function correctWindow(source: {query: Query}, grid: Grid, options: CorrectOptions = {}): Corrected {
  const optics = resolveOptics({...options.optics, correct: options.optics?.correct ?? "fit"});
  const engine = new Engine(options, {pixel: grid.pixel, levels: toneOf(options), passes: optics.passes});
  const corrector = correctorOf({engine, query: (block) => source.query(block), grid, optics, stages: options.stages});
  if (!corrector)
    throw new InputError(`Give ${option("correct")} "fit" or "fast", or call renderStaged for plain pixels.`);
  const grids = engine.passes(grid);
  const {coverages, report} = corrector.correct(grid, [...grids.keys()]);
  const passes = grids.map(({grid, offset}, pass) => ({
    map: mapOf(engine.inLevels<Samples>(coverages[pass]), options),
    grid,
    offset,
  }));
  return {passes, report};
}
