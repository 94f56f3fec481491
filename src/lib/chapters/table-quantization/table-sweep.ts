import {greyLevel} from "../../base/grey-map.js";
import {compare} from "../../fidelity/compare.js";
import {fracture} from "../../geometry/fracture.js";
import type {Shapes} from "../../layout/shapes.js";
import {render} from "../../raster/engine/render.js";
import {configure} from "../../raster/methods/index.js";
import {PARAMETERS, type Settings} from "../../raster/methods/parameters.js";
import {tableBytes} from "../../raster/methods/shared/area/table.js";

export interface TableErrors {
  readonly table: number;
  readonly lookup: Settings["lookup"];
  readonly bytes: number;
  /** The largest error before rounding, in grey levels. */
  readonly maxError: number;
  /** The share of the partly covered pixels that round to another level than their true area does. */
  readonly wrongShare: number;
  /** The most levels by which one of them differs. */
  readonly maxStep: number;
}

/** `trap-table` on some blocks, with each size of table and each lookup. */
export function sweepTables(blocks: readonly Shapes[], sizes = PARAMETERS.table.values as number[]): TableErrors[] {
  const scenes = blocks.map((shapes) => ({primitives: fracture(shapes), exact: render(shapes, {float: true})}));
  return sizes.flatMap((table) =>
    (["nearest", "bilinear"] as const).map((lookup) => {
      const options = {method: "trap-table", table, lookup, float: true} as const;
      let [maxError, maxStep, partial, wrong] = [0, 0, 0, 0];
      for (const {primitives, exact} of scenes) {
        const rendered = render(primitives, options);
        maxError = Math.max(maxError, compare(rendered, exact).maxError);
        exact.values.forEach((truth, i) => {
          if (truth === 0 || truth === 1) return;
          const step = Math.abs(greyLevel(rendered.values[i]) - greyLevel(truth));
          partial++;
          wrong += Math.sign(step);
          maxStep = Math.max(maxStep, step);
        });
      }
      const bytes = tableBytes(configure(options).settings);
      return {table, lookup, bytes, maxError, wrongShare: wrong / (partial || 1), maxStep};
    }),
  );
}
