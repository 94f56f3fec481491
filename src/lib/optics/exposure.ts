import {type GreyMap, pixelIndex} from "../base/grey-map.js";
import {fracture} from "../geometry/fracture.js";
import type {Box, Grid} from "../layout/grid.js";
import {Engine} from "../raster/engine/engine.js";
import type {Offset} from "../raster/engine/passes.js";
import type {Query} from "../raster/engine/pixel-source.js";
import type {StagedOptions} from "../raster/engine/render.js";
import {levelsIn, toneOf} from "../raster/engine/render.js";
import {cornersOf} from "./corners.js";
import {type Corrector, correctorOf} from "./correction/corrector.js";
import {calibrationTable, thresholdOf} from "./edge.js";
import {expose} from "./expose.js";
import type {SampledDose} from "./field.js";
import {type Gauges, gaugesOf} from "./gauges.js";
import {geometrySpectrum} from "./geometry.js";
import {type Lens, lensOf} from "./lens.js";
import type {Optics} from "./settings.js";
import {pixelSpectrum} from "./spectrum.js";
import type {Tile} from "./tiles.js";

/** The dose of a method's pixels, tile by tile, and what corrects them if the optics ask for that. */
export interface Written {
  dose(tile: Tile): SampledDose;
  /** The first pass's, over the whole grid. */
  pixels(): GreyMap;
  readonly corrector?: Corrector;
}

export interface Exposure {
  readonly lens: Lens;
  readonly threshold: number;
  /** The true geometry's dose, with the places at which to measure against it. */
  gauges(tile: Tile): Gauges;
  /** The dose of exact, unrounded pixels with no correction. */
  exact(tile: Tile): SampledDose;
  /** By default with the correction that the optics ask for. */
  written(options: StagedOptions, correct?: Optics["correct"]): Written;
}

/** The tiles are those of `grid`. Shapes beyond it are exposed too, as far as their light reaches. */
export function exposureOf(query: Query, grid: Grid, optics: Optics): Exposure {
  const lens = lensOf(optics, grid.pixel);
  const threshold = thresholdOf(lens);
  const {passes, calibrate} = lens.settings;
  const calibration = calibrate ? calibrationTable(grid.pixel, optics) : undefined;
  const blockOf = ({left, bottom, width, height}: Tile): Grid => {
    return {...grid, left: grid.left + left, bottom: grid.bottom + bottom, width, height};
  };
  function written(options: StagedOptions, correct: Optics["correct"]): Written {
    const levels = toneOf({...options, float: options.float || levelsIn(options) !== undefined});
    const writer = {pixel: grid.pixel, levels, passes};
    const whole = new Engine(options, writer);
    const stages = {calibration, ...options.stages};
    const corrector = correctorOf({engine: whole, query, grid, optics: {...optics, correct}, stages});
    /** A block's pixels in the first `count` passes, each with its grid's offset. */
    function passesOn(first: Grid, count: number): {map: GreyMap; offset: Offset}[] {
      const grids = whole.passes(first).slice(0, count);
      const corrected = corrector?.correct(first, [...grids.keys()]).coverages;
      return grids.map(({grid: block, offset, engine}, pass) => {
        const {extent} = engine.source;
        const map = corrected
          ? engine.inLevels(corrected[pass])
          : engine.renderBlock(query, block, {stamp: options.stamp, stages});
        if (extent) surround(map, new Engine({}, writer).renderBlock(query, block), block, extent);
        return {map, offset};
      });
    }
    function dose(tile: Tile): SampledDose {
      return expose(
        lens,
        passesOn(blockOf(tile), passes).map(({map, offset}) => pixelSpectrum(map, lens.band, offset)),
      );
    }
    return {dose, corrector, pixels: () => ({...passesOn(grid, 1)[0].map, levels: levelsIn(options)})};
  }
  return {
    lens,
    threshold,
    gauges(tile) {
      const primitives = fracture(query(blockOf(tile)));
      const truth = expose(lens, [geometrySpectrum(primitives, lens)]);
      return gaugesOf(lens, threshold, truth, tile.core, cornersOf(primitives, tile.core));
    },
    exact: written({float: true}, "off").dose,
    written: (options, correct = optics.correct) => written(options, correct),
  };
}

/** A recording ends with its window, but light also comes from beyond. There, exact pixels stand in. */
function surround(map: GreyMap, exact: GreyMap, {left, bottom}: Grid, [x0, y0, x1, y1]: Box): void {
  for (let y = 0; y < map.height; y++) {
    for (let x = 0; x < map.width; x++) {
      const recorded = left + x >= x0 && bottom + y >= y0 && left + x < x1 && bottom + y < y1;
      if (!recorded) map.values[pixelIndex(map, x, y)] = exact.values[pixelIndex(map, x, y)];
    }
  }
}
