// The print-aware correction, as the engine, the print and the studies use it. docs/correction.md gives the method.
import {InputError, option} from "../../base/errors.js";
import type {Coverage} from "../../base/grey-map.js";
import type {Grid} from "../../layout/grid.js";
import {tidy} from "../../layout/window.js";
import {type Correction, type Engine, widen} from "../../raster/engine/engine.js";
import type {Query} from "../../raster/engine/pixel-source.js";
import {checkStages, type Stages} from "../../raster/stages/stages.js";
import {lensOf} from "../lens.js";
import {isCorrected, type Optics} from "../settings.js";
import {type Drawing, idealMargin, uncorrected} from "./drawing.js";
import {fastCorrector} from "./fast.js";
import {FILTER_RADIUS} from "./filter.js";
import {fittedCorrector} from "./fitted.js";
import {kernelRadius} from "./kernels.js";
import {modelOf} from "./model.js";
import {latticeOf} from "./pieces.js";
import type {CorrectionReport} from "./report.js";
import {marginsOf, reachOfFit} from "./solve.js";

export interface Corrector {
  /** How many pixels from a shape, once it is biased, a pixel can still be lit. */
  readonly reach: number;
  /** Does now what is done only once for the optics, and would otherwise be done for the first block. */
  prepare?(): void;
  /**
   * The coverage of a block in each of some passes, counted from 0. The block is given on the first pass's grid. The
   * report is of all passes. `onProgress` hears what share is done.
   */
  correct(
    block: Grid,
    passes: readonly number[],
    onProgress?: (share: number) => void,
  ): {coverages: Coverage[]; report: CorrectionReport};
}

/** What a correction is made for. */
export interface Correcting {
  /** It draws the shapes, and its writer gives the levels and the passes. */
  readonly engine: Engine;
  readonly query: Query;
  /** Any block of the window, on the first pass's grid. */
  readonly grid: Grid;
  readonly optics: Optics;
  readonly stages?: Stages;
}

/** Past this reach of the kernels, in pixels, their tables and the fit's margins would take hundreds of megabytes. */
const WIDEST_KERNEL = 96;

function isTooFine(optics: Optics, pixel: number): boolean {
  const {settings, nm} = lensOf(optics, pixel);
  return kernelRadius(settings, nm) > WIDEST_KERNEL;
}

/** Refuses what no correction can go with. */
export function checkCorrection({engine, grid, optics, stages = {}}: Omit<Correcting, "query">): void {
  lensOf(optics, grid.pixel);
  checkStages(stages, [0, 0, ...engine.writer.stamp]);
  const refuse = (cause: string) => new InputError(`${cause}, so it cannot go with ${option("correct")}.`);
  if (!engine.source.fromShapes) throw refuse("A recording is already written");
  if (stages.distortion) throw refuse("Undoing a distortion moves the pixels off the grid that they are fitted on");
  if (stages.calibration) throw refuse("A calibration would change the fitted levels");
}

/** Nothing if the optics ask for no correction. */
export function correctorOf(correcting: Correcting): Corrector | undefined {
  const {engine, query, grid, optics, stages} = correcting;
  if (!isCorrected(optics)) return undefined;
  checkCorrection(correcting);
  const drawing: Drawing = {engine, query, bias: stages?.bias ?? 0};
  if (isTooFine(optics, grid.pixel)) {
    const declined = `these optics spread light over more than ${WIDEST_KERNEL} pixels, so the pixel grid hardly shows in the print`;
    return {reach: 0, correct: (block, passes) => uncorrected(drawing, block, passes, declined)};
  }
  const model = modelOf(optics, grid.pixel);
  return optics.correct === "fast" ? fastCorrector(drawing, model) : fittedCorrector(drawing, model, grid);
}

/** How many pixels beyond a block the shapes lie that decide its corrected pixels. */
export function correctionMargin(optics: Optics, pixel: number, bias = 0): number {
  if (!isCorrected(optics) || isTooFine(optics, pixel)) return 0;
  if (optics.correct === "fast") return FILTER_RADIUS;
  const model = modelOf(optics, pixel);
  return latticeOf(model).period + marginsOf(model).lit + idealMargin(model, bias);
}

/** One pass of a corrector, as the engine takes it. `first` is the first pass's grid, and `onReport` hears of each block. */
export function correctionOf(
  corrector: Corrector,
  first: Grid,
  pass: number,
  onReport?: (report: CorrectionReport) => void,
): Correction {
  return {
    reach: corrector.reach,
    coverageOf(block, onProgress) {
      const {coverages, report} = corrector.correct({...block, x: first.x, y: first.y}, [pass], onProgress);
      onReport?.(report);
      return coverages[0];
    },
  };
}

/** A corrected shape lights pixels beyond its bounds. This is a window around those, with its corner at pixel (0, 0). */
export function withRoomToCorrect(bounds: Grid, optics: Optics): Grid {
  if (!isCorrected(optics) || isTooFine(optics, bounds.pixel)) return bounds;
  const room = optics.correct === "fast" ? FILTER_RADIUS : reachOfFit(lensOf(optics, bounds.pixel));
  const [x, y] = [bounds.x, bounds.y].map((edge) => tidy((Math.round(edge / bounds.pixel) - room) * bounds.pixel));
  return {...widen(bounds, room), x, y, left: 0, bottom: 0};
}
