// Standard cells are drawn with axis-aligned polygons, and a chip places each thousands of times. Cutting those polygons into
// rectangles once lets every copy go to the kernel as one run.
import {Doubles} from "../../layout/doubles.js";
import type {Divert} from "../../layout/query/draw.js";
import type {LayerIndex} from "../../layout/query/layer-index.js";
import type {Node} from "../../layout/query/nodes.js";
import type {Pieces} from "../../layout/query/pieces.js";
import type {RectRuns} from "../../layout/query/rect-runs.js";
import {keepsAxes} from "../../layout/query/transform.js";
import {hasSlopes, type Shapes, snap} from "../../layout/shapes.js";
import {sweepEach} from "../kernel/kernel.js";

/** A cell is cut once it has been met this often, so that a rare one is spared the cutting. */
const MEETINGS = 8;
/** A longer polygon is better skipped by its box, where a window misses it. */
const MOST_VERTICES = 128;
/** Coordinates that the cut cells of one layer may hold. */
const ROOM = 2 ** 21;
/** A cell is scaled to fit the kernel's block of this many pixels a side. */
const SIDE = 2048;

interface CutCell {
  /** Its rectangles, and those of its axis-aligned polygons. */
  readonly boxes: Float64Array;
  /** The pieces that are neither. */
  readonly others: Uint32Array;
}

/** The cut cells of one layer. */
class Cutter {
  private readonly meetings = new Map<Node, number>();
  private readonly cells = new Map<Node, CutCell | undefined>();
  private room = ROOM;

  constructor(private readonly pieces: Pieces) {}

  /** Nothing for a cell that has no polygon to cut, or is still rare, or no longer fits. */
  meet(node: Node): CutCell | undefined {
    const {starts} = this.pieces;
    const polygonValues = starts[node.endPiece] - starts[node.firstPiece];
    if (polygonValues === 0) return undefined;
    const known = this.cells.get(node);
    if (known || this.cells.has(node)) return known;
    const meetings = (this.meetings.get(node) ?? 0) + 1;
    this.meetings.set(node, meetings);
    if (meetings < MEETINGS) return undefined;
    const fits = 4 * (node.endPiece - node.firstPiece) + polygonValues <= this.room;
    const cell = fits ? cut(this.pieces, node) : undefined;
    this.cells.set(node, cell);
    this.room -= cell?.boxes.length ?? 0;
    return cell;
  }
}

const cutters = new WeakMap<LayerIndex, Cutter>();

/** Makes the query add cut cells to `runs`, in place of their polygons. */
export function divertCutCells(index: LayerIndex, runs: RectRuns): Divert {
  const cutter = cutters.get(index) ?? new Cutter(index.pieces);
  cutters.set(index, cutter);
  return (node, linear, x, y) => {
    const cell = keepsAxes(linear) ? cutter.meet(node) : undefined;
    const isAdded = cell && runs.add({boxes: cell.boxes, first: 0, end: cell.boxes.length / 4, linear, x, y});
    return isAdded ? cell.others : undefined;
  };
}

/** Nothing, if none of the node's polygons can be cut. */
function cut({boxes, starts, values}: Pieces, {firstPiece, endPiece}: Node): CutCell | undefined {
  const rects = new Doubles();
  const others: number[] = [];
  let gained = false;
  for (let i = firstPiece; i < endPiece; i++) {
    const box = boxes.subarray(4 * i, 4 * i + 4);
    if (starts[i] === starts[i + 1]) rects.append(box);
    else if (cutPolygon(values.subarray(starts[i], starts[i + 1]), box, rects)) gained = true;
    else others.push(i);
  }
  return gained && rects.length > 0 ? {boxes: rects.copy(), others: Uint32Array.from(others)} : undefined;
}

/** Adds a piece's rectangles, if it is a short axis-aligned polygon that the kernel's grid holds with no rounding. */
function cutPolygon(outline: Float64Array, [x0, y0, x1, y1]: Float64Array, rects: Doubles): boolean {
  // Discs and curves have an odd number of values.
  if (outline.length % 2 === 1 || outline.length > 2 * MOST_VERTICES) return false;
  const unit = 2 ** Math.ceil(Math.log2(Math.max(x1 - x0, y1 - y0) / (SIDE - 1)));
  const cornerOf = (k: number): number => (k % 2 ? y0 : x0);
  const points = outline.map((value, k) => snap((value - cornerOf(k)) / unit));
  if (points.some((value, k) => cornerOf(k) + value * unit !== outline[k])) return false;
  const starts = Uint32Array.of(0, points.length / 2);
  const polygon: Shapes = {width: SIDE, height: SIDE, rects: new Float64Array(0), points, starts};
  if (hasSlopes(polygon)) return false;
  sweepEach(polygon, (bottom, top, left, right) =>
    rects.append([x0 + left * unit, y0 + bottom * unit, x0 + right * unit, y0 + top * unit]),
  );
  return true;
}
