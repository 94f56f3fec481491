// The fast correction of a window: each pass goes through the filter on its own.
import {widen} from "../../raster/engine/engine.js";
import type {Corrector} from "./corrector.js";
import {coverageOn, type Drawing, uncorrected} from "./drawing.js";
import {applyFilter, FILTER_RADIUS, OPERATIONS_A_PIXEL} from "./filter.js";
import type {Model} from "./model.js";
import {planeOf} from "./plane.js";
import {NO_CORRECTION} from "./report.js";
import {trainTable} from "./train.js";

const NO_GAIN = "under these optics, no filter prints a test pattern better than plain coverage does";

const tables = new WeakMap<Model, Float32Array | undefined>();

/** It is fitted when it is first needed, and lasts as long as the model. */
export function tableFor(model: Model): Float32Array | undefined {
  if (!tables.has(model)) tables.set(model, trainTable(model));
  return tables.get(model);
}

export function fastCorrector(drawing: Drawing, model: Model): Corrector {
  return {
    reach: FILTER_RADIUS,
    prepare: () => void tableFor(model),
    correct(block, passes) {
      const table = tableFor(model);
      if (!table) return uncorrected(drawing, block, passes, NO_GAIN);
      const grids = drawing.engine.passes(widen(block, FILTER_RADIUS));
      const filtered = passes.map((pass) => applyFilter(table, planeOf(coverageOn(drawing, grids[pass].grid))));
      // Every pass sees the same edges, a fraction of a pixel away.
      const operations = grids.length * filtered[0].count * OPERATIONS_A_PIXEL;
      const report = {...NO_CORRECTION, operations, tableBytes: table.byteLength};
      return {coverages: filtered.map(({plane}) => planeOf(plane)), report};
    },
  };
}
