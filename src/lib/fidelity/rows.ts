// From what a sweep has added up to flat rows, with places in the layout and costs for the whole window.

import {topLevel} from "../base/grey-map.js";
import type {Spot} from "../base/spots.js";
import {toLayout} from "../geometry/mask-place.js";
import {tidy} from "../layout/window.js";
import {printMeasuresOf} from "../optics/tally.js";
import {STAMP_SIZE} from "../raster/engine/writer.js";
import {labelOf} from "./configuration.js";
import type {Row} from "./study/results.js";
import type {SweepRow} from "./sweep.js";
import {fidelityOf} from "./tally.js";
import type {Workload} from "./workload.js";
import {position, type WorstPixel} from "./worst.js";

/** A place in the window's pixels, as one in µm of the layout as it was drawn. */
export function placeInLayout<Place extends Pick<Spot, "x" | "y">>(
  {grid, mask}: Pick<Workload, "grid" | "mask">,
  place: Place,
): Place {
  const {x, y} = toLayout(mask, {...grid, left: 0, bottom: 0}, place);
  return {...place, x: position(x), y: position(y)};
}

/** A configuration that cannot draw the workload's sloped edges has no row. `timed` adds times, which differ from run to run. */
export function rowsOf(swept: readonly SweepRow[], source: string, workload: Workload, timed = false): Row[] {
  const {grid, sample, imaging, spots, stamp = STAMP_SIZE} = workload;
  const share = sample.drawn / sample.total;
  const passes = imaging?.optics.passes ?? 1;
  const longestSide = Math.max(Math.min(stamp[0], grid.width), Math.min(stamp[1], grid.height));
  const partlyImaged = imaging !== undefined && imaging.field !== "all" && imaging.field < longestSide;
  const placed = <Pixel extends WorstPixel>(pixel?: Pixel) =>
    pixel && placeInLayout(workload, {...pixel, x: pixel.column + 0.5, y: pixel.row + 0.5});
  const allPlaced = (found?: readonly Spot[]) => found?.map((spot) => placeInLayout(workload, spot));

  return swept.flatMap(
    ({configuration, tally, print, correction, worstEdge, tableBytes: ownTables, milliseconds, slowest}): Row[] => {
      if (!tally) return [];
      const bits = Math.ceil(Math.log2(topLevel(configuration.writer ?? {}) + 1));
      const pixels = grid.width * grid.height;
      const tableBytes = ownTables === undefined ? undefined : ownTables + (correction?.tableBytes ?? 0);
      const operations = tally.operations && passes * tally.operations + (correction?.operations ?? 0);
      const times = {meanMilliseconds: milliseconds / sample.stamps.length, mostMilliseconds: slowest};
      return [
        {
          ...{source, label: labelOf(configuration), ...configuration, sampled: share < 1, tableBytes},
          ...fidelityOf(tally, share),
          worst: placed(tally.worst),
          ...(print && {...printMeasuresOf(print), worstEdge: placed(worstEdge)}),
          ...(correction && {correction}),
          ...(partlyImaged && {partlyImaged}),
          ...(spots ? {hotSpots: {grey: allPlaced(tally.spots) ?? [], print: allPlaced(print?.spots)}} : {}),
          operations: operations && operations / share / (pixels * grid.pixel ** 2),
          dataRate: tidy((bits * passes) / grid.pixel ** 2),
          load: {
            pixels,
            bits,
            passes,
            stampPixels: stamp[0] * stamp[1],
            stamps: sample.total,
            mostPrimitives: tally.mostPrimitives,
            ...(timed && times),
          },
        },
      ];
    },
  );
}

export function skippedIn(swept: readonly SweepRow[]): string[] {
  return swept.filter(({tally}) => !tally).map(({configuration}) => labelOf(configuration));
}

/** Why a workload's rows say nothing. Zero errors on no pixels must not pass for a met budget. */
export function refusalOf(rows: readonly Row[]): string | undefined {
  if (rows.length === 0) {
    return "The layer has sloped edges, and every method given draws only rectangles. Choose one that draws trapezoids, such as trap-table or trap-mask.";
  }
  if (rows.every(({stamps}) => stamps === 0)) return "The layer covers no pixel of this window. Choose another window.";
  if (rows.every(({sites}) => sites === 0)) {
    return "No edge of the layer prints clearly with these optics, so there is nothing to measure in nanometres. Magnify the layout, or choose optics that resolve it.";
  }
}
