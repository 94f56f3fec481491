// Which parts can overlap one another, or a region.
import type {Box} from "../../../layout/grid.js";
import type {Vector} from "../../../layout/model.js";
import {boxAt, NONE} from "../../../layout/query/layer-index.js";
import {DISC_SIZE, isCurved} from "../../../layout/query/pieces.js";
import {keepsAxes, localBox} from "../../../layout/query/transform.js";
import type {Motif, Part} from "./parts.js";

/** The parts whose boxes overlap no other's. */
export function loneParts(parts: readonly Part[]): Set<Part> {
  const lone = new Set(parts);
  const sorted = parts.toSorted((a, b) => a.box[0] - b.box[0]);
  const overlapped = new Uint8Array(sorted.length);
  for (const [i, {box}] of sorted.entries()) {
    for (let j = i + 1; j < sorted.length && sorted[j].box[0] < box[2]; j++) {
      if (sorted[j].box[1] < box[3] && sorted[j].box[3] > box[1]) overlapped[i] = overlapped[j] = 1;
    }
    if (overlapped[i]) lone.delete(sorted[i]);
  }
  return lone;
}

/** Copies that abut seem to overlap by rounding, once they are turned. This share of their size is let pass. */
const ROUNDING = 1e-12;

/** Whether the copies of a node are sure not to overlap. Their boxes are compared in the node's own coordinates. */
export function copiesAreApart({motif, lattice}: Part): boolean {
  const [x0, y0, x1, y1] = boxAt(motif.layer.index.nodes.boxes, motif.node);
  const [width, height] = [(x1 - x0) * (1 - ROUNDING), (y1 - y0) * (1 - ROUNDING)];
  const [u, v] = [lattice.columnStep, lattice.rowStep].map(([x, y]): Vector => {
    const [localX, localY] = localBox(motif.linear, 0, 0, [x, y, x, y]);
    return [localX, localY];
  });
  const clears = ([x, y]: Vector): boolean => Math.abs(x) >= width || Math.abs(y) >= height;
  if (lattice.rows === 1) return lattice.columns === 1 || clears(u);
  if (lattice.columns === 1) return clears(v);
  // A line of copies fills a band. The next line must lie a whole band's width away.
  const periodArea = Math.abs(u[0] * v[1] - u[1] * v[0]);
  const linesAreApart = (step: Vector): boolean =>
    clears(step) && periodArea >= width * Math.abs(step[1]) + height * Math.abs(step[0]);
  return linesAreApart(u) || linesAreApart(v);
}

export function isAxisAlignedRect({layer, piece, linear}: Motif): boolean {
  const {starts} = layer.index.pieces;
  return piece !== NONE && starts[piece] === starts[piece + 1] && keepsAxes(linear);
}

/**
 * Whether a piece fills a region or misses it, if its outline keeps out of the region. A frame around an array, or a
 * wire that runs slantwise past it, has a box that says otherwise.
 */
export function relationTo({motif, x, y}: Part, region: Box): "fills" | "misses" | "unknown" {
  const {boxes, starts, values} = motif.layer.index.pieces;
  const {piece, linear} = motif;
  if (piece === NONE) return "unknown";
  const size = starts[piece + 1] - starts[piece];
  if (size === DISC_SIZE || isCurved(size)) return "unknown";
  const [x0, y0, x1, y1] = boxAt(boxes, piece);
  const isRect = starts[piece] === starts[piece + 1];
  const points = isRect ? [x0, y0, x1, y0, x1, y1, x0, y1] : values.subarray(starts[piece], starts[piece + 1]);
  // Vertices are taken from the region's centre.
  const [halfWidth, halfHeight] = [(region[2] - region[0]) / 2, (region[3] - region[1]) / 2];
  const xAt = (i: number) => x - region[0] - halfWidth + (linear.a * points[i] + linear.c * points[i + 1]);
  const yAt = (i: number) => y - region[1] - halfHeight + (linear.b * points[i] + linear.d * points[i + 1]);
  let winding = 0;
  for (let i = 0, before = points.length - 2; i < points.length; before = i, i += 2) {
    const [ax, ay, bx, by] = [xAt(before), yAt(before), xAt(i), yAt(i)];
    const side = ax * by - ay * bx;
    const enters =
      Math.min(ax, bx) < halfWidth &&
      Math.max(ax, bx) > -halfWidth &&
      Math.min(ay, by) < halfHeight &&
      Math.max(ay, by) > -halfHeight &&
      Math.abs(side) < halfWidth * Math.abs(by - ay) + halfHeight * Math.abs(bx - ax);
    if (enters) return "unknown";
    if (ay <= 0 && by > 0 && side > 0) winding++;
    else if (by <= 0 && ay > 0 && side < 0) winding--;
  }
  return winding === 0 ? "misses" : "fills";
}
