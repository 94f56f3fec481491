import type {GreyMap} from "../../base/grey-map.js";
import type {Grid} from "../../layout/grid.js";
import type {PixelSource, Query} from "./pixel-source.js";
import type {Stamp} from "./stamp.js";

/** What a back end's work returns: nothing if it is done on return, and a promise if it is not. */
export type Done = void | Promise<void>;

/** Where pixels are worked out. */
export interface Backend<Finish extends Done = Done> {
  /** What draws, in words that never pass software off as a GPU. Absent for the CPU. */
  readonly name?: string;
  /**
   * Sets every pixel of the target, whose array decides between grey levels and coverage. The stamp's arrays must not
   * change until it has finished.
   */
  draw(source: PixelSource, stamp: Stamp, target: GreyMap): Finish;
  /**
   * Whether a block of `exact` is better left to the query's `cover`. A back end that has this takes blocks of any size.
   */
  declines?(query: Query, grid: Grid): boolean;
}

/** How many stamps keep an asynchronous back end busy: one being prepared, one being drawn and one on its way back. */
export const IN_FLIGHT = 3;

/** JavaScript and the WebAssembly kernels, in this thread. */
export const cpuBackend: Backend<void> = {
  draw: (source, stamp, target) => source.paint(stamp, target),
  declines: () => true,
};

/** A result, or the promise of one if the back end is asynchronous. */
export type After<Finish extends Done, Result> = Finish extends Promise<void> ? Promise<Result> : Result;

/** Runs the next step at once, or after the promise if there is one, so the same code serves both kinds of back end. */
export function after<Value, Result>(
  work: Value | Promise<Value>,
  next: (value: Value) => Result | Promise<Result>,
): Result | Promise<Result> {
  return work instanceof Promise ? work.then(next) : next(work);
}
