import type {Box} from "../../../layout/grid.js";
import {NONE} from "../../../layout/query/layer-index.js";
import {ShapeWriter} from "../../../layout/query/shape-writer.js";
import {localBox} from "../../../layout/query/transform.js";
import {SUBPIXELS, snap} from "../../../layout/shapes.js";
import {sweepAll, type TrapezoidSink} from "../../kernel/kernel.js";
import {forEachCopy, openInstance, type Part} from "./parts.js";

/** The kernel sees a region as a stamp of up to this many pixels a side, so it rounds to a billionth of the region. */
const SIDE = 2048;

/** Flattens parts, and emits disjoint trapezoids for their union within a region. Curves are as fine as `pixel` needs. */
export function mergeParts(parts: readonly Part[], region: Box, pixel: number, emit: TrapezoidSink): void {
  const [left, bottom] = region;
  const sides = [region[2] - left, region[3] - bottom];
  // Powers of two keep whole database units exact. A long thin region needs one for each axis.
  const scales = sides.map((side) => 2 ** Math.floor(Math.log2(SIDE / side)));
  const scale = Math.max(...scales);
  const grid = {x: 0, y: 0, pixel: 1, left: 0, bottom: 0, width: sides[0] * scale, height: sides[1] * scale};
  const writer = new ShapeWriter(grid, SUBPIXELS * scale);
  const frame = {x: 0, y: 0, pixel, area: [0, 0, sides[0], sides[1]] as const};
  const one = new Uint32Array(1);
  const waiting = [...parts];
  for (let part = waiting.pop(); part; part = waiting.pop()) {
    const {motif, x, y} = part;
    const {layer, node, piece, linear} = motif;
    if (piece === NONE) forEachCopy(part, region, (copyX, copyY) => openInstance(motif, copyX, copyY, region, waiting));
    else {
      one[0] = piece;
      layer.pen.draw(writer, frame, node, linear, x - left, y - bottom, localBox(linear, x, y, region), one);
    }
  }
  const shapes = writer.finish(true);
  for (const list of [shapes.rects, shapes.points]) {
    for (let i = 0; i < list.length; i++) list[i] = snap(list[i] * (scales[i & 1] / scale));
  }
  const [width, height] = sides.map((side, axis) => Math.ceil(side * scales[axis]));
  const [dx, dy] = scales.map((pixels) => 1 / pixels);
  sweepAll({...shapes, width, height}, (y0, y1, left0, right0, left1, right1) =>
    emit(
      bottom + y0 * dy,
      bottom + y1 * dy,
      left + left0 * dx,
      left + right0 * dx,
      left + left1 * dx,
      left + right1 * dx,
    ),
  );
}
