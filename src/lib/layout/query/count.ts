import {LIMITS, stampTooFull} from "../limits.js";
import {touches} from "./boxes.js";
import {SIDES_PER_ROOT_RADIUS} from "./discs.js";
import type {LayerIndex} from "./layer-index.js";
import type {Load} from "./nodes.js";
import {keepsAxes, scaleOf} from "./transform.js";
import {type Frame, walk} from "./walk.js";

/** A low estimate of the vertices that a load flattens to, at `scale` pixels a database unit. */
function verticesOf({vertices, curves}: Load, scale: number): number {
  return Math.max(vertices, curves * SIDES_PER_ROOT_RADIUS * Math.sqrt(scale));
}

/** Whether some stamp of the layer could pass a limit. */
export function couldOverflow({root}: LayerIndex, {pixel}: Frame): boolean {
  return !!root && (root.pieces > LIMITS.stampShapes || verticesOf(root, 1 / pixel) > LIMITS.stampVertices);
}

/** Counts the pieces whose boxes touch the frame, taking whole instances at once. Refuses as soon as a limit is passed. */
export function countPieces(index: LayerIndex, frame: Frame): number {
  const {boxes} = index.pieces;
  let pieces = 0;
  let vertices = 0;
  const check = () => {
    if (pieces > LIMITS.stampShapes) throw stampTooFull(LIMITS.stampShapes, "shapes");
    if (vertices > LIMITS.stampVertices) throw stampTooFull(LIMITS.stampVertices, "vertices");
  };
  walk(index, frame, {
    takeWhole(node, linear) {
      pieces += node.pieces;
      vertices += Math.max(verticesOf(node, scaleOf(linear) / frame.pixel), keepsAxes(linear) ? 0 : 3 * node.pieces);
      check();
      return true;
    },
    takePieces({firstPiece, endPiece}, _linear, _x, _y, local, near) {
      if (near) pieces += near.length;
      else for (let i = firstPiece; i < endPiece; i++) if (!local || touches(boxes, i, local)) pieces++;
      check();
    },
  });
  return pieces;
}
