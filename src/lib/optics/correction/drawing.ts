// What the correction knows of the shapes. The engine draws all of it, by the method and with the bias that were chosen.
import type {Coverage} from "../../base/grey-map.js";
import {UNROUNDED} from "../../base/tone.js";
import type {Grid} from "../../layout/grid.js";
import {Engine, widen} from "../../raster/engine/engine.js";
import type {Query} from "../../raster/engine/pixel-source.js";
import {Stamp} from "../../raster/engine/stamp.js";
import {cpuSteps} from "../../raster/stages/cpu.js";
import {MOST_BIAS, reachOf, runStages} from "../../raster/stages/stages.js";
import type {Pass} from "./errors.js";
import {idealPixels} from "./ideal.js";
import type {Model} from "./model.js";
import {emptyPlane, type Plane, paste, planeOf} from "./plane.js";
import {NO_CORRECTION} from "./report.js";

export interface Drawing {
  /** Its writer gives the levels and the passes. */
  readonly engine: Engine;
  readonly query: Query;
  /** In pixels. */
  readonly bias: number;
}

/** A block's coverage, before any correction or rounding. */
export function coverageOn({engine, query, bias}: Drawing, block: Grid): Coverage {
  return new Engine(engine.source, {levels: UNROUNDED}).renderBlock<Float32Array>(query, block, {stages: {bias}});
}

/** The same on the grid of each pass. */
export function passesOn(drawing: Drawing, block: Grid): Pass[] {
  return drawing.engine.passes(block).map(({grid, offset}) => ({offset, plane: planeOf(coverageOn(drawing, grid))}));
}

/** Some passes as they are, with the reason why they are not corrected. */
export function uncorrected(drawing: Drawing, block: Grid, passes: readonly number[], declined: string) {
  const grids = drawing.engine.passes(block);
  return {coverages: passes.map((pass) => coverageOn(drawing, grids[pass].grid)), report: {...NO_CORRECTION, declined}};
}

/** How many pixels beyond a block the shapes of `idealOn` are taken from. */
export function idealMargin({filter, idealScale}: Model, bias: number): number {
  const scale = idealScale * filter.step;
  return Math.ceil((filter.margin * filter.step + 2 * reachOf({bias: bias * scale})) / scale);
}

/** A block's ideal pixels, from its coverage on a finer grid, and the operations of the filter between the two. */
export function idealOn({engine, query, bias}: Drawing, model: Model, block: Grid): {ideal: Plane; operations: number} {
  const {filter, idealScale} = model;
  const scale = idealScale * filter.step;
  const margin = idealMargin(model, bias);
  const {width, height, rects, points, starts} = query(widen(block, margin));
  const shapes = {
    width: width * scale,
    height: height * scale,
    rects: times(rects, scale),
    points: times(points, scale),
    starts,
  };
  let fine: Coverage = new Engine(engine.source, {levels: UNROUNDED}).render<Float32Array>(new Stamp(shapes));
  const rounds = Math.ceil(Math.abs(bias * scale) / MOST_BIAS);
  for (let round = 0; round < rounds; round++) {
    fine = runStages(cpuSteps, fine, {bias: (bias * scale) / rounds}, [0, 0, fine.width, fine.height]);
  }
  const filtered = idealPixels(fine, filter);
  const ideal = emptyPlane(block.width * idealScale, block.height * idealScale);
  const spare = margin * idealScale - filter.margin;
  paste(filtered, ideal, -spare, -spare);
  return {ideal, operations: 2 * filter.taps.length * filtered.height * (fine.width + filtered.width)};
}

function times(coordinates: Float64Array, scale: number): Float64Array {
  const scaled = new Float64Array(coordinates.length);
  for (let i = 0; i < scaled.length; i++) scaled[i] = coordinates[i] * scale;
  return scaled;
}
