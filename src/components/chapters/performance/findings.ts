// The sentences of the page that depend on what was measured.
import {PUBLISHED_BANDWIDTH, PUBLISHED_TIMINGS, WRITER_PERIOD} from "../../../lib/fidelity/timing/published.js";
import type {TimingRow} from "../../../lib/fidelity/timing/rows.js";
import {isKnownGpu} from "../../../lib/raster/gl/device-name.js";
import {significant} from "../../kit/format.js";
import type {Timings} from "./timings.js";

const fastest = (rows: readonly TimingRow[]): TimingRow | undefined =>
  rows.toSorted((a, b) => a.stamp.median - b.stamp.median)[0];
const ms = (time: number): string => `${significant(time)} ms`;

export const PUBLISHED_BEST = ms(Math.min(...PUBLISHED_TIMINGS.map(({stamp}) => stamp)));

export function verdict(timings: Timings): HTMLElement {
  return timings.text(() => {
    const rows = timings.of("thesis", "kernels").filter((row) => row.verified && isKnownGpu(row));
    const best = fastest(rows);
    if (!best) return "Nothing in the run shown is known to be a GPU, so it cannot answer the question.";
    const inTime = rows.filter(({stamp}) => stamp.median <= WRITER_PERIOD).length;
    return `In the run shown, ${inTime} of ${rows.length} cases on a GPU keep up. The fastest is ${best.label} on ${best.pattern}, at ${ms(best.stamp.median)}.`;
  });
}

export function bandwidth(timings: Timings): HTMLElement {
  return timings.text(() => {
    const row = timings.of("thesis").find(({method}) => method === "rect");
    const published = `The thesis uploaded its rectangles at ${PUBLISHED_BANDWIDTH} GiB/s.`;
    if (!row?.bandwidth) return published;
    return `${published} In the run shown they go at ${significant(row.bandwidth)} GiB/s${row.software ? ", but in software that is only a copy in memory" : ""}.`;
  });
}

export function kernelOrder(timings: Timings): HTMLElement {
  return timings.text(() => {
    const rows = timings.of("kernels").filter(({pattern, supersample = 1}) => pattern === "logic" && supersample === 1);
    const time = (row: TimingRow): number => row.draw?.median ?? 0;
    const order = rows.toSorted((a, b) => time(a) - time(b)).map((row) => `${row.kernel} (${ms(time(row))})`);
    if (order.length === 0) return "The run shown has not timed them.";
    return `In the run shown${rows[0].software ? ", which is in software" : ""}, they draw in this order: ${order.join(", ")}.`;
  });
}
