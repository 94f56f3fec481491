import {InputError} from "../base/errors.js";
import {boxInLayout, type Mask} from "../geometry/mask-place.js";
import type {Source} from "../geometry/source.js";
import type {Grid} from "../layout/grid.js";
import type {Shapes} from "../layout/shapes.js";
import {widen} from "../raster/engine/engine.js";
import type {StampSize} from "../raster/engine/writer.js";
import type {Recording} from "../raster/recording/recording.js";
import {checkStages, reachOf} from "../raster/stages/stages.js";
import {checkAlignment} from "./alignment.js";
import type {Configuration} from "./configuration.js";
import type {Imaging} from "./printed.js";
import {type Sample, type SampleOptions, sampleStamps} from "./sample.js";

/** Some stamps of one layer, and the configurations to try on them. */
export interface Workload {
  readonly grid: Grid;
  readonly stamp?: StampSize;
  readonly sample: Sample;
  readonly configurations: readonly Configuration[];
  /** What `recorded` plays back. It is as large as the window, so it is judged in this thread and never cached. */
  readonly recording?: Recording;
  /** With this, the print is measured too. */
  readonly imaging?: Imaging;
  /** How far every edge is moved outwards, in pixels. */
  readonly bias?: number;
  /** How many of the worst places to list for each configuration. */
  readonly spots?: number;
  /** How the mask was made of the layout. */
  readonly mask: Mask;
  query(stamp: Grid): Shapes;
}

/** Draws the sample of a layer's window. */
export function workloadOf(
  view: Source,
  grid: Grid,
  options: SampleOptions & Pick<Workload, "configurations" | "recording" | "imaging" | "bias" | "spots">,
): Workload {
  const {stamp, configurations, recording, imaging, bias, spots} = options;
  if (recording) checkAlignment(recording, view, grid);
  checkStages({bias}, [0, 0, grid.width, grid.height]);
  // A recording can be wrong where the layout has nothing, and a bias can carry an edge into an empty stamp.
  const count = (block: Grid): number => (recording ? 1 : view.count(widen(block, reachOf({bias}))));
  const sample = sampleStamps(grid, {query: view.query, count}, options);
  const mask = {mirror: view.index.mirror, magnify: view.index.magnify};
  if (sample.stamps.length === 0) {
    throw new InputError(
      `The layer has no shapes in this window. Choose one within its bounds, ${boxInLayout(mask, view.bounds).join(",")} µm.`,
    );
  }
  return {grid, stamp, sample, configurations, recording, imaging, bias, spots, mask, query: view.query};
}
