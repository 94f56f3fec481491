// Makes images away from the page, which stays free to follow the pointer.

import {optionsFor} from "../../../lib/fidelity/configuration.js";
import type {Grid} from "../../../lib/layout/grid.js";
import {requery} from "../../../lib/layout/requery.js";
import type {Shapes} from "../../../lib/layout/shapes.js";
import {printedContours} from "../../../lib/optics/contours.js";
import {draftWindow, type PrintOptions, printWithPixels} from "../../../lib/optics/print.js";
import type {MethodCode} from "../../../lib/raster/methods/own.js";
import {loadMethods} from "../own-methods/load.js";
import {serve} from "../worker.js";

export interface PrintTask {
  /** The shapes were taken on `grid`, and `field` is imaged. */
  readonly shapes: Shapes;
  readonly grid: Grid;
  readonly field?: Grid;
  readonly options: PrintOptions;
  /** The user's methods, if the options name one. */
  readonly code?: readonly MethodCode[];
}

export const tasks = {
  async print({shapes, grid, field = grid, options, code}: PrintTask) {
    const rendering = code ? optionsFor(options as Parameters<typeof optionsFor>[0], await loadMethods(code)) : options;
    const {truth, ...print} = printWithPixels({query: requery(shapes, grid)}, field, rendering);
    return {...print, contours: printedContours(print.image), trueContours: printedContours(truth)};
  },
  /** Only a draft of the pixels' own image, which takes a fraction of the time. */
  picture({shapes, grid, field = grid, options}: PrintTask) {
    const image = draftWindow({query: requery(shapes, grid)}, field, options);
    return {image, contours: printedContours(image)};
  },
};

serve(tasks);
