// Makes this chapter's own images away from the page, which stays free to follow the pointer.

import type {GreyMap} from "../../../lib/base/grey-map.js";
import {cornerPrint} from "../../../lib/chapters/aerial-image/print-experiments.js";
import {openSource} from "../../../lib/geometry/source.js";
import {pattern} from "../../../lib/layout/patterns/index.js";
import {printedContours} from "../../../lib/optics/contours.js";
import {imageThrough} from "../../../lib/optics/image.js";
import {lensOf} from "../../../lib/optics/lens.js";
import type {Optics} from "../../../lib/optics/settings.js";
import {render} from "../../../lib/raster/engine/render.js";
import {outlined} from "../../kit/print/outlined.js";
import {serve} from "../../kit/worker.js";

let view: {map: GreyMap; pixel: number} | undefined;

function openView(side: number): {map: GreyMap; pixel: number} {
  const {layout, layer, grid} = pattern("logic");
  const block = {...grid, left: 300, bottom: 200, width: side, height: side};
  return {map: render(openSource(layout, {layer}).query(block)), pixel: grid.pixel};
}

export const tasks = {
  corner: (levels: number) => outlined(cornerPrint(levels, 16)),
  /** `side` is a power of two. */
  view({side, optics}: {side: number; optics: Optics}) {
    view ??= openView(side);
    const lens = lensOf(optics, view.pixel, true);
    const image = imageThrough(lens, view.map, {periodic: true, oversample: 3});
    return {image, contours: printedContours(image), points: lens.source.length};
  },
};

serve(tasks);
