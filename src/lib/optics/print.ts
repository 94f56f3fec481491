// From shapes to the printed edge and its errors.
import {InputError} from "../base/errors.js";
import type {GreyMap} from "../base/grey-map.js";
import type {Spot} from "../base/spots.js";
import type {Grid} from "../layout/grid.js";
import type {Query} from "../raster/engine/pixel-source.js";
import type {StagedOptions} from "../raster/engine/render.js";
import {levelsIn} from "../raster/engine/render.js";
import {hasStages} from "../raster/stages/stages.js";
import {addReports, type CorrectionReport, NO_CORRECTION} from "./correction/report.js";
import {type Exposure, exposureOf, type Written} from "./exposure.js";
import {fieldOf} from "./field.js";
import {readSites} from "./gauges.js";
import {type AerialImage, blankImage, paintTile} from "./image.js";
import {draftMargin} from "./lens.js";
import {measureTile} from "./measure.js";
import type {Optics} from "./settings.js";
import {addPrintTallies, emptyPrintTally, type PrintMeasures, type PrintTally, printMeasuresOf} from "./tally.js";
import {type Tile, tilesOf} from "./tiles.js";

export interface PrintOptions extends Omit<StagedOptions, "stamp"> {
  readonly optics?: Optics;
  /** Samples of the images along a pixel's side. Default: enough for smooth contours. */
  readonly oversample?: number;
  /** How many of the worst places to list. Default: 1. */
  readonly worst?: number;
  /** Takes the tiles that are done, and their number. */
  readonly onProgress?: (done: number, total: number) => void;
}

export interface Print {
  /** The dose that the method's pixels give, and that the shapes themselves would. */
  readonly image: AerialImage;
  readonly truth: AerialImage;
  readonly measures: PrintMeasures;
  /** The places of the largest edge placement errors, worst first: x and y in the window's pixels, and the error in nm. */
  readonly worst: readonly Spot[];
  /** Present where the optics ask for a correction. */
  readonly correction?: CorrectionReport;
}

/** Prepares a tile once, to measure any method on it. */
function tileMeter(exposure: Exposure, tile: Tile, {left, bottom}: Grid, worst: number) {
  const {lens, threshold} = exposure;
  const gauges = exposure.gauges(tile);
  const exactDose = exposure.exact(tile);
  const exact = readSites(lens, threshold, gauges, fieldOf(exactDose), false);
  return (options: StagedOptions, written: Written) => {
    const {method = "exact", float, stages = {}} = options;
    const isExact = method === "exact" && float && !hasStages(stages) && !levelsIn(options) && !written.corrector;
    const dose = isExact ? exactDose : written.dose(tile);
    const field = fieldOf(dose);
    const tally = measureTile(lens, threshold, gauges, {dose, field}, {exact, worst});
    const spots = tally.spots.map(({x, y, error}) => ({
      x: left + tile.left + x,
      y: bottom + tile.bottom + y,
      error,
    }));
    return {gauges, field, tally: {...tally, spots}};
  };
}

function coreOf({left, bottom, core: [x0, y0, x1, y1]}: Tile, grid: Grid): Grid {
  return {...grid, left: grid.left + left + x0, bottom: grid.bottom + bottom + y0, width: x1 - x0, height: y1 - y0};
}

/** Renders a window by a method, exposes it, and measures what prints against what the true geometry would print. */
export function printWindow(source: {query: Query}, grid: Grid, options: PrintOptions = {}): Print {
  return printAndWrite(source, grid, options).print;
}

/** The same, with the pixels of the first pass. */
export function printWithPixels(source: {query: Query}, grid: Grid, options: PrintOptions): Print & {pixels: GreyMap} {
  const {print, written} = printAndWrite(source, grid, options);
  return {...print, pixels: written.pixels()};
}

/** Only the dose of the method's pixels, for a figure that must keep up with a slider. See `draftMargin`. */
export function draftWindow(
  source: {query: Query},
  grid: Grid,
  {optics = {}, oversample, ...render}: PrintOptions,
): AerialImage {
  const exposure = exposureOf((block) => source.query(block), grid, optics);
  const image = blankImage(grid, exposure.lens, exposure.threshold, oversample);
  const written = exposure.written(render);
  for (const tile of tilesOf(grid, {...exposure.lens, margin: draftMargin(exposure.lens)}))
    paintTile(image, tile, fieldOf(written.dose(tile)));
  return image;
}

function printAndWrite(source: {query: Query}, grid: Grid, options: PrintOptions): {print: Print; written: Written} {
  const {optics = {}, oversample, onProgress, worst = 1, ...render} = options;
  if (render.stages?.distortion) {
    throw new InputError("The lens here has no distortion to correct. Leave the distortion out of a print.");
  }
  const exposure = exposureOf((block) => source.query(block), grid, optics);
  const [image, truth] = [0, 1].map(() => blankImage(grid, exposure.lens, exposure.threshold, oversample));
  const tiles = tilesOf(grid, exposure.lens);
  const written = exposure.written(render);
  // The fit checks its own work, and the filter cannot.
  const unfiltered = optics.correct === "fast" ? exposure.written(render, "off") : undefined;
  let total = emptyPrintTally();
  let correction: CorrectionReport | undefined;
  for (const [i, tile] of tiles.entries()) {
    const meter = tileMeter(exposure, tile, grid, worst);
    const {gauges, field, tally} = meter(render, written);
    paintTile(image, tile, field);
    paintTile(truth, tile, gauges.field);
    total = addPrintTallies(total, tally, worst);
    const report = written.corrector?.correct(coreOf(tile, grid), [0]).report;
    const measured = unfiltered && {maxEpeBefore: meter(render, unfiltered).tally.maxEpe, maxEpeAfter: tally.maxEpe};
    if (report) correction = addReports(correction ?? NO_CORRECTION, {...report, ...measured});
    onProgress?.(i + 1, tiles.length);
  }
  const measures = printMeasuresOf(total);
  return {print: {image, truth, measures, worst: total.spots, ...(correction && {correction})}, written};
}

/** Measures methods on one block of pixels. They share its true image, which is made for the first. */
export function printMeter(
  query: Query,
  grid: Grid,
  optics: Optics,
  worst = 1,
): (options: StagedOptions) => PrintTally {
  const exposure = exposureOf(query, grid, optics);
  const meter = exposureMeter(exposure, grid, worst);
  return (options) => meter(options, exposure.written(options));
}

/** As `printMeter`, for a caller that has another use for what is written. */
export function exposureMeter(exposure: Exposure, grid: Grid, worst: number) {
  let meters: ReturnType<typeof tileMeter>[] | undefined;
  return (options: StagedOptions, written: Written): PrintTally => {
    meters ??= tilesOf(grid, exposure.lens).map((tile) => tileMeter(exposure, tile, grid, worst));
    return meters
      .map((meter) => meter(options, written).tally)
      .reduce<PrintTally>((a, b) => addPrintTallies(a, b, worst), emptyPrintTally());
  };
}
