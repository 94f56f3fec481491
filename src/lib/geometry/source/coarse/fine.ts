import {copyCount} from "../../../layout/model.js";
import {weigh} from "../../../layout/query/count.js";
import {boxAt, type LayerIndex, linearAt, NONE, repetitionAt} from "../../../layout/query/layer-index.js";
import {scaleOf} from "../../../layout/query/transform.js";
import {FEWEST_SET_ASIDE, type Frame, type SetAside} from "../../../layout/query/walk.js";

/**
 * Of a frame that has more than `shapes` shapes: whether nearly all lie in cells that are smaller than a pixel, or in
 * arrays whose pitch is.
 */
export function isMostlyFine(index: LayerIndex, frame: Frame, shapes: number): boolean {
  const {links, nodes} = index;
  const few = shapes / 8;
  /** Measuring handles each placement by itself, so they too must be few. */
  let placements = 0;
  const isFine: SetAside = (link, outer) => {
    const node = links.node[link];
    const repetition = links.repetition[link] === NONE ? undefined : repetitionAt(index, links.repetition[link]);
    const lattice = repetition && !("offsets" in repetition) ? repetition : undefined;
    const pixel = frame.pixel / scaleOf(outer);
    const [x0, y0, x1, y1] = boxAt(nodes.boxes, node);
    const small = Math.max(x1 - x0, y1 - y0) * scaleOf(linearAt(index, links.linear[link])) <= pixel;
    const dense =
      lattice &&
      ((lattice.columns > 1 && Math.hypot(...lattice.columnStep) <= pixel) ||
        (lattice.rows > 1 && Math.hypot(...lattice.rowStep) <= pixel));
    if (!(small || dense) || nodes.flatPieces[node] * copyCount(lattice) < FEWEST_SET_ASIDE) return false;
    placements += lattice ? 1 : copyCount(repetition);
    return placements <= few;
  };
  return weigh(index, frame, {shapes: few, vertices: Infinity}, {setAside: isFine}).shapes <= few;
}
