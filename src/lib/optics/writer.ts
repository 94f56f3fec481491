// The doses of one tile: as a method writes it, pass by pass, and as the true geometry would.
import {InputError} from "../base/errors.js";
import {type GreyMap, pixelIndex} from "../base/grey-map.js";
import {fracture} from "../geometry/fracture.js";
import type {Grid} from "../layout/grid.js";
import {type Query, renderStaged, type StagedOptions} from "../raster/engine/staged.js";
import type {Recording} from "../raster/recording/recording.js";
import {cornersOf} from "./corners.js";
import {calibrationTable, thresholdOf} from "./edge.js";
import {expose} from "./expose.js";
import type {Samples} from "./field.js";
import {type Gauges, gaugesOf} from "./gauges.js";
import {geometrySpectrum} from "./geometry.js";
import {type Lens, lensOf} from "./lens.js";
import {passGrid, passOffsets} from "./passes.js";
import type {Optics} from "./settings.js";
import {pixelSpectrum} from "./spectrum.js";
import type {Tile} from "./tiles.js";

export interface Writer {
  readonly lens: Lens;
  readonly threshold: number;
  /** The true geometry's dose, with the places at which to measure against it. */
  gauges(tile: Tile): Gauges;
  written(tile: Tile, options: StagedOptions): Samples;
}

/** The tiles are those of `grid`. Shapes beyond it are exposed too, as far as their light reaches. */
export function writerOf(query: Query, grid: Grid, optics: Optics): Writer {
  const lens = lensOf(optics, grid.pixel);
  const threshold = thresholdOf(lens);
  const {passes, calibrate} = lens.settings;
  const calibration = calibrate ? calibrationTable(grid.pixel, optics) : undefined;
  const blockOf = ({left, bottom, width, height}: Tile): Grid => {
    return {...grid, left: grid.left + left, bottom: grid.bottom + bottom, width, height};
  };
  return {
    lens,
    threshold,
    gauges(tile) {
      const primitives = fracture(query(blockOf(tile)));
      const truth = expose(lens, [geometrySpectrum(primitives, lens)]);
      return gaugesOf(lens, threshold, truth, tile.core, cornersOf(primitives, tile.core));
    },
    written(tile, options) {
      const recording = options.method === "recorded" ? options.recording : undefined;
      if (recording && passes > 1) throw new InputError("A recording holds one pass. Leave passes at 1.");
      const spectra = passOffsets(passes).map((offset) => {
        const block = passGrid(blockOf(tile), offset);
        const map = renderStaged(query, block, {...options, stages: {calibration, ...options.stages}});
        if (recording) surround(map, renderStaged(query, block, {float: options.float}), block, recording);
        return pixelSpectrum(map, lens.band, offset);
      });
      return expose(lens, spectra);
    },
  };
}

/** A recording ends with its window, but light also comes from beyond. There, exact pixels stand in. */
function surround(map: GreyMap, exact: GreyMap, {left, bottom}: Grid, {width, height, scale}: Recording): void {
  for (let y = 0; y < map.height; y++) {
    for (let x = 0; x < map.width; x++) {
      const recorded = left + x >= 0 && bottom + y >= 0 && left + x < width / scale && bottom + y < height / scale;
      if (!recorded) map.values[pixelIndex(map, x, y)] = exact.values[pixelIndex(map, x, y)];
    }
  }
}
