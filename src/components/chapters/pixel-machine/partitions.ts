// Where each partition wins.
import * as Plot from "@observablehq/plot";
import {PARTITIONS} from "../../../lib/chapters/pixel-machine/configurations.js";
import type {PartitionRow} from "../../../lib/chapters/pixel-machine/partitions.js";
import type {Results} from "../../../lib/chapters/pixel-machine/results.js";
import {STAMP_HEIGHT} from "../../../lib/layout/grid.js";
import {chart} from "../../kit/chart.js";
import {count} from "../../kit/format.js";
import {table} from "../../kit/table.js";
import {duration, PARTITION_COLOR} from "./parts.js";

/** For the two rows of one stamp: how many times as long the busiest node works when interleaved as in a window. */
export function interleavedOverWindows([interleaved, windows]: readonly PartitionRow[]): number {
  return interleaved.busiest / windows.busiest;
}

export function squaresChart({squares}: Results): HTMLElement {
  const where = ({rows}: {rows: number}): string =>
    rows === STAMP_HEIGHT ? "all over" : `in the lowest 1/${STAMP_HEIGHT / rows}`;
  return chart({
    id: "squares",
    caption: `Squares that cover a quarter of the area that they are strewn over, on ${squares[0].nodes} nodes. Windows win
      where there are many small shapes, and interleaving where they are large or the work is lopsided. Every time includes
      one pass over all pixels, to round them.`,
    rows: squares,
    plot: (rows) => ({
      height: 300,
      x: {
        type: "log",
        base: 2,
        label: "Side of a square, in pixels",
        ticks: [...new Set(rows.map(({side}) => side))],
        tickFormat: String,
        inset: 8,
      },
      y: {
        label: "Busiest node, simulated ms",
        grid: true,
        zero: true,
        nice: true,
        transform: (seconds) => 1000 * seconds,
      },
      fx: {label: null, padding: 0.12},
      marginTop: 44,
      color: {domain: PARTITIONS, range: PARTITIONS.map((name) => PARTITION_COLOR[name]), legend: true},
      marks: [Plot.line(rows, {x: "side", y: "busiest", fx: where, stroke: "partition", marker: "circle"})],
    }),
  });
}

export function patternTable({patterns}: Results): HTMLElement {
  return table({
    id: "patterns",
    caption: `The lower left stamp of each generated pattern, on ${patterns[0].nodes} nodes. Times are simulated.`,
    rows: patterns,
    columns: [
      {key: "pattern", label: "Pattern"},
      {key: "primitives", label: "Primitives", format: count},
      {key: "partition", label: "Partition"},
      {key: "mean", label: "Mean node", format: duration},
      {key: "busiest", label: "Busiest node", format: duration},
      {key: "seconds", label: "With the pipeline", format: duration},
    ],
  });
}
