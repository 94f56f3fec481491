// The measures in nanometres of a sampled stamp. All of it is imaged, or one field to save time.
import {type Grid, stampAt, stampCount} from "../layout/grid.js";
import {requery} from "../layout/requery.js";
import type {Shapes} from "../layout/shapes.js";
import {correctionMargin} from "../optics/correction/corrector.js";
import type {CorrectionReport} from "../optics/correction/report.js";
import {exposureOf} from "../optics/exposure.js";
import {lensOf} from "../optics/lens.js";
import {exposureMeter} from "../optics/print.js";
import type {OpticalSettings, Optics} from "../optics/settings.js";
import type {PrintTally} from "../optics/tally.js";
import {tilesOf} from "../optics/tiles.js";
import {widen} from "../raster/engine/engine.js";
import type {Query} from "../raster/engine/pixel-source.js";
import type {StagedOptions} from "../raster/engine/render.js";
import {render} from "../raster/engine/render.js";

import {reachOf} from "../raster/stages/stages.js";

/** Optics, and the largest side in pixels of the field that is imaged in each stamp. */
export interface Imaging {
  readonly optics: OpticalSettings;
  readonly field: number | "all";
}

/** Refuses optics that pixels of this many µm cannot sample. */
export function imagingOf(optics: Optics, pixel: number, field: Imaging["field"] = "all"): Imaging {
  return {optics: lensOf(optics, pixel).settings, field};
}

/** What a worker needs to image one stamp's field. */
export interface PrintTask {
  readonly optics: Optics;
  readonly field: Grid;
  /** The shapes of the stamp and of all that sheds light on the field, and the block that they were taken on. */
  readonly shapes: Shapes;
  readonly grid: Grid;
}

/** `bias` is in pixels. */
export function printTaskOf({optics, field: side}: Imaging, query: Query, stamp: Grid, bias = 0): PrintTask {
  const field = side === "all" ? stamp : busiestField(query(stamp), stamp, side);
  const tiles = tilesOf(field, lensOf(optics, stamp.pixel));
  const reach = tiles.reduce((most, {core, width, height}) => Math.max(most, width - core[2], height - core[3]), 0);
  // A pass's grid lies up to a pixel farther out.
  const grid = widen(stamp, reach + 1 + reachOf({bias}) + correctionMargin(optics, stamp.pixel, bias));
  return {optics, field, grid, shapes: query(grid)};
}

/** Of the equal blocks that the stamp divides into, the first with the most edge in it. */
function busiestField(shapes: Shapes, stamp: Grid, side: number): Grid {
  const {width, height, values} = render(shapes);
  const [across, up] = [width, height].map((length) => Math.ceil(length / Math.ceil(length / side)));
  const [columns, rows] = stampCount(stamp, across, up);
  const edges = new Float64Array(columns * rows);
  for (let y = 1; y < height; y++) {
    for (let x = 1, i = (height - 1 - y) * width + 1; x < width; x++, i++) {
      const change = Math.abs(values[i] - values[i - 1]) + Math.abs(values[i] - values[i + width]);
      if (change > 0) edges[Math.floor(y / up) * columns + Math.floor(x / across)] += change;
    }
  }
  const best = edges.reduce((first, amount, i) => (amount > edges[first] ? i : first), 0);
  return stampAt(stamp, best % columns, Math.floor(best / columns), across, up);
}

/** One method's print on a stamp's field. A correction is of the whole stamp, as its cost is. */
export interface FieldMeasurement {
  readonly print: PrintTally;
  readonly correction?: CorrectionReport;
  /** The correction's time. */
  readonly milliseconds?: number;
}

export function fieldMeter(
  {optics, field, shapes, grid}: PrintTask,
  stamp: Grid,
  spots: number,
): (options: StagedOptions) => FieldMeasurement {
  const exposure = exposureOf(requery(shapes, grid), field, optics);
  const meter = exposureMeter(exposure, field, spots);
  return (options) => {
    const written = exposure.written(options);
    written.corrector?.prepare?.();
    const start = performance.now();
    const correction = written.corrector?.correct(stamp, [0]).report;
    const milliseconds = correction && performance.now() - start;
    return {print: meter(options, written), correction, milliseconds};
  };
}
