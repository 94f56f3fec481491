// Errors of one stamp, and of methods over a window.
import {InputError, option} from "../base/errors.js";
import type {GreyMap} from "../base/grey-map.js";
import type {Samples} from "../base/image.js";
import * as comparing from "../fidelity/compare.js";
import {levelsWarnings} from "../fidelity/configuration.js";
import {imagingOf} from "../fidelity/printed.js";
import {configurationsOf, forLevels} from "../fidelity/ranges.js";
import {refusalOf, rowsOf, skippedIn} from "../fidelity/rows.js";
import type {Row} from "../fidelity/study/results.js";
import {sweepWorkloads} from "../fidelity/sweep.js";
import {workloadOf} from "../fidelity/workload.js";
import type {Source} from "../geometry/source.js";
import type {Grid} from "../layout/grid.js";
import type {Optics} from "../optics/settings.js";
import type {Backend} from "../raster/engine/backend.js";
import type {RenderOptions} from "../raster/engine/pixel-source.js";
import {MAX_STAMP_SIDE} from "../raster/engine/sources.js";
import {checkMethod} from "../raster/methods/define.js";
import {checkOwnNames} from "../raster/methods/own.js";
import type {Recording} from "../raster/recording/recording.js";
import {parameterNames, warn, warnOfUnknown} from "./options.js";

/** Errors are in the rendered map's grey levels, over the pixels that are non-zero in either map. */
export interface Comparison extends comparing.Measures {
  readonly pixels: number;
  /** The first pixel, in reading order, with the largest error; y is up. Absent where the maps are equal. */
  readonly worst?: {readonly x: number; readonly y: number; readonly error: number};
}

/** The errors of one map against another: rendered minus reference. Each may hold grey levels or coverage. */
export function compare(rendered: GreyMap<Samples>, reference: GreyMap<Samples>): Comparison {
  for (const map of [rendered, reference]) {
    const known =
      map?.values instanceof Uint8Array ||
      map?.values instanceof Float32Array ||
      (map?.values instanceof Uint16Array && map.levels);
    if (known && map.values.length === map.width * map.height) continue;
    throw new InputError(
      "compare takes two maps {width, height, values}, each with a Uint8Array of grey levels or a Float32Array of coverage, one value a pixel.",
    );
  }
  const {histogram, kinds, ...errors} = comparing.compare(rendered, reference);
  return errors;
}

type MethodChoice = NonNullable<RenderOptions["method"]>;

/** What `sweep` and `runStudy` both take. */
export interface RunOptions {
  /** What renders the stamps, such as the renderer of micropixel/webgl or micropixel/webgpu. Default: the CPU. */
  readonly backend?: Backend;
  /** Takes the pairs of a stamp and a configuration that are done, and their number. */
  readonly onProgress?: (done: number, total: number) => void;
  readonly signal?: AbortSignal;
}

export interface SweepOptions extends RunOptions {
  /** Each is a method, or {method, …} with a value, a list or "all" for `merge`, `rounded` and any parameter. */
  readonly methods: readonly (MethodChoice | {readonly method: MethodChoice; readonly [parameter: string]: unknown})[];
  /** How many non-empty stamps to draw at random. Default: "all". */
  readonly sample?: number | "all";
  readonly seed?: number;
  readonly stamp?: readonly [width: number, height: number];
  /** Rounds to this many grey levels, empty and full included, and tells errors in those. Each of a list is tried. */
  readonly levels?: number | readonly number[];
  /** Adds the measures in nanometres. */
  readonly optics?: Optics;
  /** What the method "recorded" plays back. */
  readonly recording?: Recording;
}

export const RUN_OPTIONS = ["backend", "onProgress", "signal"];

export function runOptionsOf({backend, onProgress, signal}: RunOptions) {
  return {backend, signal, onProgress: ({done, total}: {done: number; total: number}) => onProgress?.(done, total)};
}

/** Measures methods against exact coverage on a window's stamps, and gives a row for each configuration. */
export async function sweep(source: Source, grid: Grid, options: SweepOptions): Promise<Row[]> {
  warnOfUnknown("sweep", options, [
    "methods",
    "sample",
    "seed",
    "stamp",
    "levels",
    "optics",
    "recording",
    ...RUN_OPTIONS,
  ]);
  const {methods, sample = "all", seed = 1, stamp, levels, optics, recording} = options ?? {};
  const need = (holds: boolean, name: string, what: string): void => {
    if (!holds) throw new InputError(`sweep needs ${what} as ${option(name)}.`);
  };
  const isSide = (side: number): boolean => Number.isInteger(side) && side >= 1 && side <= MAX_STAMP_SIDE;
  need(Array.isArray(methods) && methods.length > 0, "methods", 'a list such as ["trap-table"]');
  need(sample === "all" || (Number.isInteger(sample) && sample >= 1), "sample", 'a number of stamps or "all"');
  need(Number.isInteger(seed), "seed", "a whole number");
  need(!stamp || (stamp.length === 2 && stamp.every(isSide)), "stamp", `[width, height], each 1 to ${MAX_STAMP_SIDE},`);

  const entries = methods.map((entry) => (typeof entry === "object" && "method" in entry ? entry : {method: entry}));
  for (const entry of entries) {
    warnOfUnknown("A method in sweep", entry, ["method", "merge", "rounded", ...parameterNames(entry.method)]);
  }
  const own = [...new Set(entries.map(({method}) => method))].filter((one) => typeof one !== "string").map(checkMethod);
  checkOwnNames(own);
  const imaging = optics && imagingOf(optics, grid.pixel);
  const configurations = forLevels(configurationsOf(entries, "The list of methods"), [levels].flat());
  for (const few of levelsWarnings(configurations, recording)) warn(few);
  const workload = workloadOf(source, grid, {sample, seed, stamp, configurations, recording, imaging});
  const [swept] = await sweepWorkloads([workload], {...runOptionsOf(options), own});
  const rows = rowsOf(swept, "window", workload);
  const refusal = refusalOf(rows);
  if (refusal) throw new InputError(refusal);
  const skipped = skippedIn(swept);
  if (skipped.length > 0) warn(`sweep leaves out what cannot draw the layer's sloped edges: ${skipped.join("; ")}.`);
  return rows;
}
