import {InputError} from "../base/errors.js";
import type {Grid} from "../layout/grid.js";
import type {Shapes} from "../layout/shapes.js";
import type {LayerView} from "../layout/view.js";
import type {StampSize} from "../raster/engine/writer.js";
import type {Recording} from "../raster/recording/recording.js";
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
  query(stamp: Grid): Shapes;
}

/** Draws the sample of a layer's window. */
export function workloadOf(
  view: LayerView,
  grid: Grid,
  options: SampleOptions & Pick<Workload, "configurations" | "recording" | "imaging">,
): Workload {
  const {stamp, configurations, recording, imaging} = options;
  // A recording can be wrong where the layout has nothing.
  const sample = sampleStamps(grid, recording ? {...view, count: () => 1} : view, options);
  if (sample.stamps.length === 0) {
    throw new InputError(
      `The layer has no shapes in this window. Choose one within its bounds, ${view.bounds.join(",")} µm.`,
    );
  }
  return {grid, stamp, sample, configurations, recording, imaging, query: view.query};
}
