// Makes images away from the page, which stays free to follow the pointer.

import type {Grid} from "../../../lib/layout/grid.js";
import {requery} from "../../../lib/layout/requery.js";
import type {Shapes} from "../../../lib/layout/shapes.js";
import {type PrintOptions, printWindow} from "../../../lib/optics/print.js";
import {serve} from "../worker.js";
import {outlined} from "./outlined.js";

export const tasks = {
  /** The shapes were taken on `grid`, and `field` is imaged. */
  print: ({shapes, grid, field = grid, options}: {shapes: Shapes; grid: Grid; field?: Grid; options: PrintOptions}) =>
    outlined(printWindow({query: requery(shapes, grid)}, field, options)),
};

serve(tasks);
