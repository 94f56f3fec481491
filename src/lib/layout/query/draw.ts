import {FLATNESS} from "../curves/flatten.js";
import {Doubles} from "../doubles.js";
import type {Box, Grid} from "../grid.js";
import {type Shapes, SUBPIXELS} from "../shapes.js";
import {touches} from "./boxes.js";
import {chainBoxes, LONG_OUTLINE, shortenOutline} from "./chains.js";
import {CurvedOutline} from "./curved.js";
import {flattenDisc} from "./discs.js";
import {boxAt, type LayerIndex, NONE} from "./layer-index.js";
import type {Node} from "./nodes.js";
import {curveAt, DISC_SIZE, isCurved} from "./pieces.js";
import type {RectRuns} from "./rect-runs.js";
import {ShapeWriter} from "./shape-writer.js";
import {IDENTITY, keepsAxes, type Linear, scaleOf} from "./transform.js";
import {type Frame, type TakeRun, type Visitor, walk} from "./walk.js";

const outline = new Doubles();
const vertex = (x: number, y: number): void => outline.pushPair(x, y);

/** Writes a box as an outline, under any transform. */
function drawTurned(writer: ShapeWriter, boxes: Float64Array, i: number, linear: Linear, x: number, y: number): void {
  outline.length = 0;
  for (let k = 0; k < 4; k++) vertex(boxes[4 * i + ((k + 1) & 2)], boxes[4 * i + 1 + (k & 2)]);
  writer.addVertices(outline.values, 0, 8, linear, x, y);
  writer.closeOutline();
}

/** Writes the pieces of one layer's instances as shapes. */
export class Pen {
  private readonly chains = new Map<number, Float64Array>();
  private readonly curved = new Map<number, CurvedOutline>();

  constructor(private readonly index: LayerIndex) {}

  /** The last arguments are those of a visitor's `takePieces`. */
  draw(
    writer: ShapeWriter,
    frame: Frame,
    node: number,
    linear: Linear,
    x: number,
    y: number,
    local?: Box,
    near?: Uint32Array,
  ): void {
    const {boxes, starts} = this.index.pieces;
    const firstPiece = this.index.nodes.firstPiece[node];
    const endPiece = this.index.nodes.firstPiece[node + 1];
    const axisAligned = keepsAxes(linear);
    const first = near ? 0 : firstPiece;
    const end = near ? near.length : endPiece;
    // Rectangles go in runs, which is all of them at once where the node has nothing else.
    let run = first;
    if (!axisAligned || starts[firstPiece] !== starts[endPiece]) {
      for (let k = first; k < end; k++) {
        const i = near ? near[k] : k;
        if (axisAligned && starts[i] === starts[i + 1]) continue;
        if (run < k) writer.addRects(boxes, run, k, linear, x, y, near);
        run = k + 1;
        if (!local || touches(boxes, i, local)) this.drawOutline(writer, frame, i, linear, x, y, local);
      }
    }
    if (run < end) writer.addRects(boxes, run, end, linear, x, y, near);
  }

  /** Makes a visitor's `takeRun`. */
  runDrawer(writer: ShapeWriter, frame: Frame): TakeRun {
    return ({boxes, outlines}, first, end, linear, x, y, local) => {
      const axisAligned = keepsAxes(linear);
      let run = first;
      for (let i = first; i < end && (!axisAligned || outlines.length > 0); i++) {
        const piece = outlines.length > 0 ? outlines[i] : NONE;
        if (axisAligned && piece === NONE) continue;
        if (run < i) writer.addRects(boxes, run, i, linear, x, y);
        run = i + 1;
        if (!touches(boxes, i, local)) continue;
        if (piece === NONE) drawTurned(writer, boxes, i, linear, x, y);
        else this.drawOutline(writer, frame, piece, linear, x, y, local);
      }
      if (run < end) writer.addRects(boxes, run, end, linear, x, y);
    };
  }

  private drawOutline(writer: ShapeWriter, frame: Frame, i: number, linear: Linear, x: number, y: number, local?: Box) {
    const {boxes, starts, values} = this.index.pieces;
    const start = starts[i];
    const size = starts[i + 1] - start;
    if (size === 0) {
      drawTurned(writer, boxes, i, linear, x, y);
      return;
    }
    outline.length = 0;
    if (size === DISC_SIZE) {
      const {a, b, c, d} = linear;
      const [cx, cy, radius, dx, dy] = values.subarray(start, start + size);
      const scale = scaleOf(linear);
      const [ex, ey] = [(a * dx + c * dy) / scale, (b * dx + d * dy) / scale];
      flattenDisc(
        [x + (a * cx + c * cy), y + (b * cx + d * cy), radius * scale, ex, ey],
        frame.pixel,
        frame.area,
        vertex,
      );
      writer.addVertices(outline.values, 0, outline.length, IDENTITY, 0, 0);
    } else if (isCurved(size)) {
      const curved = this.curved.get(i) ?? new CurvedOutline(curveAt(values, start, size));
      if (size >= 2 * LONG_OUTLINE) this.curved.set(i, curved);
      curved.flatten({tolerance: (FLATNESS * frame.pixel) / scaleOf(linear), area: local}, vertex);
      writer.addVertices(outline.values, 0, outline.length, linear, x, y);
    } else if (local && size >= 2 * LONG_OUTLINE) {
      const points = values.subarray(start, start + size);
      if (!this.chains.has(i)) this.chains.set(i, chainBoxes(points));
      shortenOutline(points, this.chains.get(i) as Float64Array, local, vertex);
      writer.addVertices(outline.values, 0, outline.length, linear, x, y);
    } else {
      writer.addVertices(values, start, start + size, linear, x, y);
    }
    writer.closeOutline();
  }
}

/** Offered an instance that is mostly in the stamp. Gives the pieces that are left to flatten, or nothing for all. */
export type Divert = (node: Node, linear: Linear, x: number, y: number) => Uint32Array | undefined;

export interface DrawOptions {
  /** The arrays last only until the next query, which spares a copy. */
  readonly borrow?: boolean;
  /** The shapes may come in any order. */
  readonly anyOrder?: boolean;
  /** Long runs of rectangles are added to these as they are, and left out of the shapes. */
  readonly runs?: RectRuns;
  readonly divert?: Divert;
}

/** Flattens the part of a layer that touches a grid. */
type Draw = (grid: Grid, frame: Frame, options: DrawOptions) => Shapes;

const drawers = new WeakMap<LayerIndex, Draw>();

/** A layer has one, as it keeps what it has learnt of long outlines. */
export function layerDrawer(index: LayerIndex): Draw {
  const draw = drawers.get(index) ?? newDrawer(index);
  drawers.set(index, draw);
  return draw;
}

function newDrawer(index: LayerIndex): Draw {
  const pen = new Pen(index);
  const {boxes, firstPiece} = index.nodes;
  /** A node is always offered as the same object. */
  const offered: Node[] = [];
  const offer = (node: number): Node => {
    offered[node] ??= {box: boxAt(boxes, node), firstPiece: firstPiece[node], endPiece: firstPiece[node + 1]};
    return offered[node];
  };
  return (grid, frame, {borrow = false, anyOrder = false, runs, divert}) => {
    const writer = new ShapeWriter(grid, SUBPIXELS / frame.pixel, runs);
    const visitor: Visitor = {
      done: false,
      setAside: undefined,
      searches: true,
      takeWhole: undefined,
      mostTakenWhole: 0,
      takePieces: (node, linear, x, y, local, near) =>
        pen.draw(writer, frame, node, linear, x, y, local, near ?? divert?.(offer(node), linear, x, y)),
      takeRun: anyOrder ? pen.runDrawer(writer, frame) : undefined,
    };
    walk(index, frame, visitor);
    return writer.finish(borrow);
  };
}
