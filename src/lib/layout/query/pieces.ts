import {NODE} from "../curves/curve.js";
import {curveBounds} from "../curves/flatten.js";
import {Doubles} from "../doubles.js";
import {CIRCLE, CURVED, PATH_HEADER, POLYGON, RECT, ROUND_PATH} from "../model.js";
import {pointBounds} from "./boxes.js";
import {lapsOfPath, lapsOfPolygon} from "./laps.js";
import {heading, spineOf, strokeOutline, strokeRects} from "./paths.js";
import {type Linear, lowXOf, lowYOf} from "./transform.js";

/** The values of a disc: x, y, radius, and the unit direction in which a half disc bulges, or 0, 0 for a whole one. */
export const DISC_SIZE = 5;

/** Whether a piece with so many values has curves. Its nodes are padded to an odd length, which no polygon has. */
export const isCurved = (size: number): boolean => size > DISC_SIZE && size % 2 === 1;

/** The nodes of a piece with curves, without the padding. */
export function curveAt(values: Float64Array, start: number, size: number): Float64Array {
  return values.subarray(start, start + size - (size % NODE));
}

/**
 * The shapes of one layer as the query draws them, with paths outlined. Piece i has a box, and the values from
 * starts[i] up to starts[i + 1]: none for a rectangle, DISC_SIZE for a disc, the nodes of an outline with curves,
 * and otherwise a polygon's x, y pairs.
 */
export interface Pieces {
  readonly boxes: Float64Array;
  readonly starts: Uint32Array;
  readonly values: Float64Array;
}

export class PieceList {
  readonly boxes = new Doubles();
  readonly values = new Doubles();
  readonly starts = new Doubles();

  constructor() {
    this.starts.push(0);
  }

  get count(): number {
    return this.starts.length - 1;
  }

  clear(): void {
    this.boxes.length = this.values.length = 0;
    this.starts.length = 1;
  }

  /** Adds the pieces of one shape of a Geometry. What has no extent adds none. */
  addShape(kind: number, data: Float64Array, start: number, end: number): void {
    if (kind === RECT) this.addBox(data[start], data[start + 1], data[start + 2], data[start + 3]);
    else if (kind === POLYGON) {
      const points = data.subarray(start, end);
      for (const outline of lapsOfPolygon(points) ?? [points]) this.addPolygon(outline);
    } else if (kind === CIRCLE) this.addDisc(data[start], data[start + 1], data[start + 2], 0, 0);
    else if (kind === CURVED) this.addCurved(data.subarray(start, end));
    else this.addPath(data, start, end, kind === ROUND_PATH);
  }

  /** Adds copies of earlier pieces that are rectangles, under a transform that keeps the axes. */
  addMovedRects(first: number, end: number, linear: Linear, x: number, y: number): void {
    const boxes = this.boxes.values;
    const scaleX = linear.a + linear.c;
    const scaleY = linear.b + linear.d;
    const lowX = lowXOf(linear);
    const lowY = lowYOf(linear);
    for (let at = 4 * first; at < 4 * end; at += 4) {
      this.addBox(
        x + scaleX * boxes[at + lowX],
        y + scaleY * boxes[at + lowY],
        x + scaleX * boxes[at + (lowX ^ 2)],
        y + scaleY * boxes[at + (lowY ^ 2)],
      );
    }
  }

  finish(): Pieces {
    return {boxes: this.boxes.view(), starts: new Uint32Array(this.starts.view()), values: this.values.view()};
  }

  private addPath(data: Float64Array, start: number, end: number, round: boolean): void {
    const spine = spineOf(data, start + PATH_HEADER, end);
    const halfWidth = Math.abs(data[start]) / 2;
    if (spine.length === 0 || halfWidth === 0) return;
    const stroke = {spine, halfWidth, startExtension: data[start + 1], endExtension: data[start + 2]};
    if (!strokeRects(stroke, this.addCorners))
      for (const outline of lapsOfPath(stroke) ?? [strokeOutline(stroke)]) this.addPolygon(outline);
    if (!round) return;
    const [dx, dy] = heading(spine, 0);
    const [ex, ey] = heading(spine, spine.length - 4);
    this.addDisc(spine[0], spine[1], halfWidth, -dx, -dy);
    this.addDisc(spine[spine.length - 2], spine[spine.length - 1], halfWidth, ex, ey);
  }

  private addPolygon(points: ArrayLike<number>): void {
    if (points.length >= 6) this.addBox(...pointBounds(points), points);
  }

  private addCurved(curve: Float64Array): void {
    const padded = new Float64Array(curve.length | 1);
    padded.set(curve);
    this.addBox(...curveBounds(curve), padded);
  }

  /** A half disc has the box of its whole disc. The path covers the other half, so the bounds stay tight. */
  private addDisc(x: number, y: number, radius: number, dx: number, dy: number): void {
    this.addBox(x - radius, y - radius, x + radius, y + radius, [x, y, radius, dx, dy]);
  }

  private readonly addCorners = (x0: number, y0: number, x1: number, y1: number): void =>
    this.addBox(Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1));

  private addBox(x0: number, y0: number, x1: number, y1: number, values?: ArrayLike<number>): void {
    if (!(x0 < x1 && y0 < y1)) return;
    this.boxes.pushPair(x0, y0);
    this.boxes.pushPair(x1, y1);
    if (values) this.values.append(values);
    this.starts.push(this.values.length);
  }
}
