import {InputError} from "../../lib/base/errors.js";
import {tidy} from "../../lib/layout/window.js";
import {isCorrected, type Optics, resolveOptics} from "../../lib/optics/settings.js";
import type {Engine} from "../../lib/raster/engine/engine.js";
import {STAMP_SIZE} from "../../lib/raster/engine/writer.js";
import {checkStages, type Stages} from "../../lib/raster/stages/stages.js";
import type {Job, Output} from "../../node/render/job.js";
import {passPaths} from "../../node/render/job.js";
import {wasCalibratedBy} from "../../node/render/job-state.js";
import {type OpticsFlags, opticsOf, type StageFlags} from "../optics-flags.js";

/** The table for these optics, or the one that release 0.1.0 had for them, if it began one of these folders. */
async function calibrationFor(paths: readonly string[], pixel: number, optics: Optics): Promise<number[]> {
  const table = (await import("../../lib/optics/edge.js")).calibrationTable(pixel, optics);
  const begunOtherwise = paths.find((path) => wasCalibratedBy(path, table) === false);
  if (!begunOtherwise) return table;
  const first = (await import("../../lib/optics/first-calibration.js")).firstCalibrationTable(pixel, optics);
  return wasCalibratedBy(begunOtherwise, first) ? first : table;
}

/** The stages in pixels of this many µm. */
export async function stagesOf(flags: StageFlags & OpticsFlags, output: Output, pixel: number): Promise<Stages> {
  const optics = opticsOf({...flags, passes: undefined});
  if (optics && !optics.calibrate && optics.correct === undefined) {
    throw new InputError(
      "render uses optics only to --calibrate or --correct. Add one of those, or use `micropixel print` to see a print.",
    );
  }
  if (flags.distortion && output.margin > 0) {
    throw new InputError("--distortion corrects stamps that abut, so it cannot go with --margin.");
  }
  const pixels = (length: number): number => tidy(length / pixel);
  const terms = Object.entries(flags.distortion ?? {}).map(([term, length]) => [term, pixels(length)]);
  const stages = {
    bias: flags.bias ? pixels(flags.bias) : undefined,
    distortion: flags.distortion && Object.fromEntries(terms.sort()),
    calibration: optics?.calibrate ? await calibrationFor(passPaths(output, flags.passes), pixel, optics) : undefined,
  };
  checkStages(stages, [0, 0, ...(output.stamp ?? STAMP_SIZE)]);
  return stages;
}

/** The job with what the flags ask to be corrected. If its window is only the layer's bounds, that grows to hold the result. */
export async function withCorrection(
  job: Job,
  flags: OpticsFlags,
  engine: Engine,
  isOverBounds: boolean,
): Promise<Job> {
  if (!isCorrected(flags)) return job;
  if (job.doses) throw new InputError("--correct aims at shapes with one dose, so it cannot go with --dose.");
  const optics = resolveOptics(opticsOf(flags));
  const {checkCorrection, withRoomToCorrect} = await import("../../lib/optics/correction/corrector.js");
  checkCorrection({engine, grid: job.grid, optics, stages: job.stages});
  const grid = isOverBounds ? withRoomToCorrect(job.grid, optics) : job.grid;
  return {...job, grid, correction: {optics, pass: 0, grid}};
}

/** One job a pass. Each has a further row and column, so that its offset grid still covers the window. */
export function passJobs(job: Job, engine: Engine): Job[] {
  const {passes} = engine.writer;
  if (passes === 1) return [job];
  const paths = passPaths(job, passes);
  const grown = {...job.grid, width: job.grid.width + 1, height: job.grid.height + 1};
  return engine
    .passes(grown)
    .map(({grid}, i) => ({...job, path: paths[i], grid, correction: job.correction && {...job.correction, pass: i}}));
}
