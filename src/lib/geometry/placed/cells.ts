// The cells of a layer as renderers take them: fractured once for each orientation, in whole database units.
import {Doubles} from "../../layout/doubles.js";
import {boxOf, type Node} from "../../layout/query/nodes.js";
import {DISC_SIZE, type Pieces} from "../../layout/query/pieces.js";
import {type Linear, turnBox} from "../../layout/query/transform.js";
import {takeTrapezoids} from "../flat-topped.js";

/** Larger cells could overflow 32 bits once they are moved. */
const WIDEST = 2 ** 29;
/** Numbers that a library may hold. Cells that are met after it is full are flattened. */
const ROOM = 2 ** 22;

export interface LibraryCell {
  /** The corner that its numbers count from. */
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  readonly firstRect: number;
  readonly rects: number;
  readonly firstTrap: number;
  readonly traps: number;
  /** The pieces that are neither, or not on whole units. */
  readonly others: Uint32Array;
  /** Those, and the trapezoids too. */
  readonly allButRects: Uint32Array;
}

export class CellLibrary {
  private readonly numbers = new Doubles();
  private readonly known = new Map<Node, (LibraryCell | undefined)[]>();
  private packed = new Int32Array(0);

  constructor(private readonly pieces: Pieces) {}

  /** A node's own pieces, if it is only mirrored and turned by quarters, and there is room. */
  cell(node: Node, linear: Linear): LibraryCell | undefined {
    const {orientation} = linear;
    if (orientation < 0) return undefined;
    let turned = this.known.get(node);
    if (!turned) {
      turned = [];
      this.known.set(node, turned);
    }
    turned[orientation] ??= this.add(node, linear);
    return turned[orientation];
  }

  contents(): Int32Array {
    if (this.packed.length < this.numbers.length) this.packed = new Int32Array(this.numbers.view());
    return this.packed;
  }

  private add(node: Node, linear: Linear): LibraryCell | undefined {
    const {boxes, starts, values} = this.pieces;
    const box = boxOf(node, linear);
    const [x, y] = [Math.floor(box[0]), Math.floor(box[1])];
    const [width, height] = [box[2] - x, box[3] - y];
    const full = this.numbers.length + 6 * (node.endPiece - node.firstPiece) > ROOM;
    if (full || Math.max(width, height) > WIDEST) return undefined;
    const {a, b, c, d} = linear;
    const [rects, traps, others, sloped]: number[][] = [[], [], [], []];
    const takeRect = (i: number): boolean => {
      const [x0, y0, x1, y1] = turnBox(linear, [boxes[4 * i], boxes[4 * i + 1], boxes[4 * i + 2], boxes[4 * i + 3]]);
      const rect = [x0 - x, y0 - y, x1 - x, y1 - y];
      if (rect.every(Number.isInteger)) rects.push(...rect);
      return rect.every(Number.isInteger);
    };
    const takeTrapezoid = (outline: Float64Array): boolean => {
      if (outline.length === DISC_SIZE || outline.length > 8) return false;
      const points = outline.map((value, k) =>
        k % 2 ? b * outline[k - 1] + d * value - y : a * value + c * outline[k + 1] - x,
      );
      const polygon = {points, starts: Uint32Array.of(0, points.length / 2), rects: new Float64Array(0)};
      const keep = (...trapezoid: number[]): number => traps.push(...trapezoid);
      if (!points.every(Number.isInteger)) return false;
      return takeTrapezoids({...polygon, width, height}, keep).starts.length === 1;
    };
    for (let i = node.firstPiece; i < node.endPiece; i++) {
      if (starts[i] < starts[i + 1])
        (takeTrapezoid(values.subarray(starts[i], starts[i + 1])) ? sloped : others).push(i);
      else if (!takeRect(i)) others.push(i);
    }
    const firstRect = this.numbers.length;
    this.numbers.append(rects);
    this.numbers.append(traps);
    return {
      x,
      y,
      width,
      height,
      firstRect,
      rects: rects.length / 4,
      firstTrap: firstRect + rects.length,
      traps: traps.length / 6,
      others: Uint32Array.from(others),
      allButRects: Uint32Array.from(others.concat(sloped)),
    };
  }
}
