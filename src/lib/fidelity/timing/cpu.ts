import type {Grid} from "../../layout/grid.js";
import {configure, renderInto} from "../../raster/engine/render.js";
import {countMasks} from "../../raster/methods/shared/mask/kernel.js";
import {maskSettings} from "../../raster/methods/shared/mask/mask-cpu.js";
import {isOn, optionsOf} from "./cases.js";
import type {Timer} from "./measure.js";
import {byWall, inTurn, sample} from "./sample.js";

export function cpuTimer(renderer: string): Timer {
  return {
    renderer,
    software: false,
    async measure(timed, {grids, view, place}, plan) {
      const options = {...optionsOf(timed), merge: false};
      const settings = maskSettings(configure(options).settings);
      const {width, height} = grids[0];
      const target = {width, height, values: new Uint8Array(width * height)};
      const hierarchy = isOn(timed, "hierarchy");
      // Once every stamp has been placed, they all share one array of cells.
      if (hierarchy) grids.forEach(place);
      const draws = grids.map((grid) => {
        const stamp = hierarchy ? place(grid) : view.query(grid);
        return () => ("loose" in stamp ? countMasks(stamp, settings, target) : renderInto(target, stamp, options));
      });
      const prepare = (grid: Grid): unknown => (hierarchy ? place(grid) : view.query(grid, {borrow: true}));
      draws[0]();
      return {
        levels: target.values.slice(),
        prepare: await sample(byWall(inTurn(grids, prepare)), plan),
        stamp: await sample(byWall(inTurn(draws, (draw) => draw())), plan),
      };
    },
    destroy() {},
  };
}
