// What to render and how to store it, as plain data that can go to a worker.

import {extname} from "node:path";
import {InputError} from "../../lib/base/errors.js";
import type {Tone} from "../../lib/base/tone.js";
import type {MethodOptions} from "../../lib/fidelity/configuration.js";
import {optionsFor} from "../../lib/fidelity/configuration.js";
import type {Doses} from "../../lib/geometry/source/dose-cover.js";
import type {Source, SourceOptions} from "../../lib/geometry/source.js";
import {type Box, type Grid, gridBox} from "../../lib/layout/grid.js";
import {formatCount} from "../../lib/layout/limits.js";
import type {FileChoices} from "../../lib/layout/read.js";
import type {CorrectionReport} from "../../lib/optics/correction/report.js";
import type {OpticalSettings} from "../../lib/optics/settings.js";
import type {FileOptions} from "../../lib/output/file.js";
import {fileFacts} from "../../lib/output/file.js";
import type {FormatName} from "../../lib/output/formats.js";
import {FORMATS} from "../../lib/output/formats.js";
import type {Rect, Rendering} from "../../lib/raster/engine/blocks.js";
import {gridOf} from "../../lib/raster/engine/blocks.js";
import {Engine} from "../../lib/raster/engine/engine.js";
import type {RenderOptions} from "../../lib/raster/engine/pixel-source.js";
import type {Writer} from "../../lib/raster/engine/writer.js";
import {STAMP_SIZE} from "../../lib/raster/engine/writer.js";
import type {Stages} from "../../lib/raster/stages/stages.js";
import type {MethodModule} from "../methods/module.js";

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
  /** A single TIFF in strips, where it would be tiled. */
  readonly strips?: boolean;
  readonly shard?: Shard;
}

export interface Job extends Output {
  readonly grid: Grid;
  readonly source: SourceOptions;
  readonly choices?: FileChoices;
  /** Present where the layers have weights, which `source.layer` then lists. */
  readonly doses?: Pick<Doses, "overlap" | "full">;
  readonly render: MethodOptions & Pick<RenderOptions, "recording">;
  /** Where each thread finds the user's method. */
  readonly module?: MethodModule;
  readonly stages: Stages;
  /** Absent for the CPU. */
  readonly backend?: "gpu";
  /** The optics to correct for, with their passes, and which pass this is, from 0. `grid` is that of the first. */
  readonly correction?: {readonly optics: OpticalSettings; readonly pass: number; readonly grid: Grid};
  /** For a job that can resume: what tells its input files from any others. */
  readonly digests?: {readonly input: string; readonly recording?: string};
}

export function isFolder({tiles, format}: Partial<Output>): boolean {
  return tiles || (format !== undefined && !FORMATS[format].encode);
}

/** What a rectangle covers on the mask, in µm. The rounding goes by the whole window, so that 0 stays 0. */
export function boxOf(whole: Grid, rect: Rect): Box {
  const box = gridBox(gridOf(whole, rect));
  const size = Math.max(...[...box, whole.x, whole.y].map(Math.abs));
  const digits = Math.min(100, Math.max(0, 13 - Math.floor(Math.log10(size))));
  const [x0, y0, x1, y1] = box.map((edge) => Number(edge.toFixed(digits)));
  return [x0, y0, x1, y1];
}

export function fileOptionsOf({tone, grid, bigtiff}: Job): FileOptions {
  return {tone, pixel: grid.pixel, bigtiff};
}

/** What the formats with room for it record beside the pixels. */
export function factsOf(job: Job) {
  const window = boxOf(job.grid, {...job.grid, x: 0, y: 0});
  return {...fileFacts(fileOptionsOf(job), window), window, fullDose: job.doses?.full};
}

export function writerOf({grid, tone, stamp = STAMP_SIZE}: Job): Writer {
  return {pixel: grid.pixel, levels: tone, stamp, passes: 1};
}

/** What plans and paints the job's blocks in this thread. `onReport` hears what a correction says of each piece. */
export async function renderingOf(
  job: Job,
  source: Source,
  onReport?: (report: CorrectionReport) => void,
): Promise<Rendering> {
  const {module, grid, stages} = job;
  const own = module && [await (await import("../methods/import.js")).importMethod(module)];
  const engine = new Engine(optionsFor(job.render, own), writerOf(job));
  const rendering = {engine, source, invert: job.source.invert, grid, stages};
  if (!job.correction) return rendering;
  const {optics, pass, grid: first} = job.correction;
  const {correctionOf, correctorOf} = await import("../../lib/optics/correction/corrector.js");
  const query = Object.assign((block: Grid) => source.query(block, {borrow: true}), {cover: source.cover});
  const allPasses = new Engine(engine.source, {...engine.writer, passes: optics.passes});
  const corrector = correctorOf({engine: allPasses, query, grid: first, optics, stages});
  return {...rendering, correction: corrector && correctionOf(corrector, first, pass, onReport)};
}

/** Refuses a request in which `amount` of `what` passes a limit. */
export function checkLimit({grid}: Job, amount: number, limit: number, what: string, otherwise = ""): void {
  if (amount <= limit) return;
  throw new InputError(
    `The output is too large: ${formatCount(grid.width)} × ${formatCount(grid.height)} pixels make ${formatCount(amount)} ${what}, and the limit is ${formatCount(limit)}. Choose a larger --pixel or a smaller --window${otherwise && `, or ${otherwise}`}.`,
  );
}

/** mask.npy becomes mask.pass1.npy and so on. */
export function passPaths({path, tiles}: Pick<Output, "path" | "tiles">, passes = 1): string[] {
  if (passes === 1) return [path];
  const name = path.replace(/[/\\]+$/, "");
  const extension = tiles ? "" : extname(name);
  const stem = name.slice(0, name.length - extension.length);
  return Array.from({length: passes}, (_, i) => `${stem}.pass${i + 1}${extension}`);
}
