// What to render and how to store it, as plain data that can go to a worker.
import {InputError} from "../../lib/base/errors.js";
import type {SourceOptions} from "../../lib/geometry/source.js";
import {type Box, type Grid, gridBox} from "../../lib/layout/grid.js";
import {formatCount} from "../../lib/layout/limits.js";
import {tidy} from "../../lib/layout/window.js";
import type {Tone} from "../../lib/output/tone.js";
import type {RenderOptions} from "../../lib/raster/engine/render.js";
import type {Stages} from "../../lib/raster/stages/stages.js";

export type FormatName = "npy" | "png" | "tif" | "bmp" | "zarr";

/** Part `index`, counted from 1, of `count`. */
export interface Shard {
  readonly index: number;
  readonly count: number;
}

export interface Output {
  readonly path: string;
  readonly format: FormatName;
  /** One file a stamp, in the folder `path`. */
  readonly tiles: boolean;
  readonly tone: Tone;
  /** Absent unless the user chose one. */
  readonly stamp?: readonly [width: number, height: number];
  readonly margin: number;
  readonly bigtiff: boolean;
  readonly shard?: Shard;
}

export interface Job extends Output {
  readonly grid: Grid;
  readonly source: SourceOptions;
  readonly render: RenderOptions;
  readonly stages: Stages;
  /** For a job that can resume: what tells its input files from any others. */
  readonly digests?: {readonly input: string; readonly recording?: string};
}

/** Pixels of the output, counted from its top-left corner with y down. It may reach outside. */
export interface Rect {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

export function isFolder({tiles, format}: Partial<Output>): boolean {
  return tiles || format === "zarr";
}

export function gridOf(whole: Grid, {x, y, width, height}: Rect): Grid {
  return {...whole, left: x, bottom: whole.height - y - height, width, height};
}

/** What a rectangle covers on the mask, in µm. The rounding goes by the whole window, so that 0 stays 0. */
export function boxOf(whole: Grid, rect: Rect): Box {
  const box = gridBox(gridOf(whole, rect));
  const size = Math.max(...[...box, whole.x, whole.y].map(Math.abs));
  const digits = Math.min(100, Math.max(0, 13 - Math.floor(Math.log10(size))));
  const [x0, y0, x1, y1] = box.map((edge) => Number(edge.toFixed(digits)));
  return [x0, y0, x1, y1];
}

/** What the formats with room for it record beside the pixels. */
export function factsOf({grid, tone}: Job) {
  const window = boxOf(grid, {...grid, x: 0, y: 0});
  return {version: 1, units: "um", pixel: tidy(grid.pixel), window, levels: tone.levels ?? null, top: tone.top};
}

/** Refuses a request in which `amount` of `what` passes a limit. */
export function checkLimit({grid}: Job, amount: number, limit: number, what: string, otherwise = ""): void {
  if (amount <= limit) return;
  throw new InputError(
    `The output is too large: ${formatCount(grid.width)} × ${formatCount(grid.height)} pixels make ${formatCount(amount)} ${what}, and the limit is ${formatCount(limit)}. Choose a larger --pixel or a smaller --window${otherwise && `, or ${otherwise}`}.`,
  );
}
