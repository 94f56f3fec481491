import type {Grid} from "../../layout/grid.js";
import type {Layout} from "../../layout/model.js";
import {checkStamp} from "../../layout/query/count.js";
import {type Divert, layerDrawer} from "../../layout/query/draw.js";
import {frameOf, indexView, type ViewOptions} from "../../layout/view.js";
import {fracture} from "../fracture.js";
import {CellLibrary} from "./cells.js";
import {type Placed, RunList} from "./runs.js";

/** With this many database units to a pixel, the largest stamp still fits 31 bits. */
const COARSEST = 2 ** 18;

/**
 * A window query that leaves cells as they are, for the mask kernels to expand. They then light the very micropixels
 * that they would from flat shapes. What 32-bit integers cannot hold exactly is flattened as usual: instances that are
 * magnified, turned by odd angles or off the database grid, and all of them if the pixel is no whole number of units.
 */
export function placeLayer(layout: Layout, options: ViewOptions): (grid: Grid) => Placed {
  const index = indexView(layout, options);
  const draw = layerDrawer(index);
  const library = new CellLibrary(index.pieces);
  return (grid) => {
    const frame = frameOf(grid, layout.unit);
    checkStamp(index, frame);
    const exact = Number.isInteger(frame.pixel) && frame.pixel <= COARSEST;
    const pixel = exact ? frame.pixel : 1;
    const [rects, traps] = [new RunList(), new RunList()];
    // #region divert
    const divert: Divert = (node, linear, originX, originY) => {
      const cell = library.cell(node, linear);
      if (!cell) return undefined;
      const x = originX + cell.x - grid.left * pixel;
      const y = originY + cell.y - grid.bottom * pixel;
      if (!Number.isInteger(x) || !Number.isInteger(y)) return undefined;
      rects.add(cell.firstRect, cell.rects, x, y);
      // Clamping cuts a rectangle to the stamp. A trapezoid has to be fractured again.
      const inside = x >= 0 && y >= 0 && x + cell.width <= grid.width * pixel && y + cell.height <= grid.height * pixel;
      if (!inside) return cell.allButRects;
      traps.add(cell.firstTrap, cell.traps, x, y);
      return cell.others;
    };
    // #endregion
    const loose = fracture(draw(grid, frame, {borrow: true, divert: exact ? divert : undefined}), {merge: false});
    return {loose, pixel, cells: library.contents(), rects: rects.finish(), traps: traps.finish()};
  };
}
