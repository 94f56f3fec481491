import type {Grid} from "../../layout/grid.js";
import {Engine} from "../../raster/engine/engine.js";
import {Stamp} from "../../raster/engine/stamp.js";
import {configure} from "../../raster/methods/index.js";
import {countMasks} from "../../raster/methods/shared/mask/kernel.js";
import {maskSettings} from "../../raster/methods/shared/mask/mask-cpu.js";
import {isOn, optionsOf} from "./cases.js";
import type {Timer} from "./measure.js";
import {byWall, inTurn, sample} from "./sample.js";

export function cpuTimer(renderer: string): Timer {
  return {
    renderer,
    software: false,
    async measure(timed, timedStamps, plan) {
      const {grids, view} = timedStamps;
      const place = (grid: Grid) => timedStamps.place(grid);
      const engine = new Engine(timedStamps.options(timed));
      const {width, height} = grids[0];
      const target = {width, height, values: new Uint8Array(width * height)};
      const hierarchy = isOn(timed, "hierarchy");
      // Once every stamp has been placed, they all share one array of cells.
      if (hierarchy) grids.forEach(place);
      const draws = grids.map((grid): (() => unknown) => {
        if (hierarchy) {
          // The switch under test hands the mask kernel cells and their placements, which no stamp holds.
          const [placed, settings] = [place(grid), maskSettings(configure(optionsOf(timed)).settings)];
          return () => countMasks(placed, settings, target);
        }
        const shapes = view.query(grid);
        // A new stamp each time, so that the fracture is timed too.
        return () => engine.render(new Stamp(shapes), target.values);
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
