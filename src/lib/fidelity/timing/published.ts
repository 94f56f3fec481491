/**
 * PUBLISHED FIGURES, not ours: the table of section 6.2 of the thesis "Rendering for microlithography on GPU hardware".
 * Each is the least of several mean times for a stamp of its own private patterns, with the upload and without readback.
 */
import type {Settings} from "../../raster/methods/parameters.js";

export const PUBLISHED_RENDERER = "GeForce 8800 GTX";

/** The writer takes a stamp this often, in milliseconds. */
export const WRITER_PERIOD = 0.5;

/** What the thesis measured by uploading pattern #1 and doing nothing else, in GiB/s. */
export const PUBLISHED_BANDWIDTH = 1.46;

export interface PublishedTiming {
  /** Our stand-in for its pattern #1 or #3. */
  readonly pattern: "logic" | "mixed";
  readonly method: string;
  readonly table?: number;
  readonly supersample?: Settings["supersample"];
  /** Milliseconds. */
  readonly stamp: number;
  readonly withoutDrawing: number;
}

type Times = [stamp: number, withoutDrawing: number];

const TABLE: [Pick<PublishedTiming, "method" | "table" | "supersample">, logic: Times, mixed: Times][] = [
  [{method: "rect"}, [2.14, 0.66], [3.99, 1.29]],
  [{method: "rect-mask", supersample: 1}, [1.07, 0.66], [2.27, 1.36]],
  [{method: "rect-mask", supersample: 2}, [1.91, 0.65], [3.54, 1.34]],
  [{method: "rect-mask", supersample: 4}, [4.84, 0.66], [7.13, 1.24]],
  [{method: "trap-table", table: 64}, [5.4, 2.47], [10.54, 7.82]],
  [{method: "trap-table", table: 256}, [5.43, 2.47], [10.99, 7.97]],
  [{method: "trap-table", table: 1024}, [5.4, 2.47], [10.62, 7.92]],
  [{method: "trap-mask", table: 64, supersample: 1}, [1.44, 0.75], [4.68, 4.27]],
  [{method: "trap-mask", table: 256, supersample: 1}, [1.44, 0.75], [4.8, 4.31]],
  [{method: "trap-mask", table: 1024, supersample: 1}, [1.44, 0.75], [4.9, 4.29]],
  [{method: "trap-mask", table: 64, supersample: 2}, [2.63, 0.76], [5.29, 4.26]],
  [{method: "trap-mask", table: 256, supersample: 2}, [2.63, 0.78], [5.3, 4.75]],
  [{method: "trap-mask", table: 1024, supersample: 2}, [2.63, 0.75], [5.76, 4.51]],
  [{method: "trap-mask", table: 64, supersample: 4}, [6.89, 0.75], [10.95, 4.64]],
  [{method: "trap-mask", table: 256, supersample: 4}, [6.89, 0.75], [11.01, 4.91]],
  [{method: "trap-mask", table: 1024, supersample: 4}, [6.89, 0.75], [10.96, 4.81]],
];

export const PUBLISHED_TIMINGS: readonly PublishedTiming[] = (["logic", "mixed"] as const).flatMap((pattern, i) =>
  TABLE.map(([settings, ...times]) => ({pattern, ...settings, stamp: times[i][0], withoutDrawing: times[i][1]})),
);
