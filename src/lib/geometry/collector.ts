import type {TrapezoidSink} from "./kernel/kernel.js";

/** Thinner than this, in pixels, a piece is only the rounding between edges that coincide. */
const NOTHING = 2e-9;

function withRoom(values: Float64Array, length: number): Float64Array {
  if (length <= values.length) return values;
  const larger = new Float64Array(Math.max(length * 2, 1024));
  larger.set(values);
  return larger;
}

/** Room that earlier fractures grew, up to so many numbers. Whoever takes it leaves none, so no two share it. */
const KEPT = 2 ** 21;
const NO_ROOM: Record<"rects" | "traps", Float64Array> = {rects: new Float64Array(0), traps: new Float64Array(0)};
let spare = NO_ROOM;

/** Sorts a sweep's pieces into rectangles and trapezoids, and joins a rectangle to one that it continues upwards. */
export class Collector {
  private rects: Float64Array;
  private rectsEnd: number;
  private traps: Float64Array;
  private trapsEnd = 0;
  /** By a hash of its sides, the end of the latest rectangle. A collision only costs a join. */
  private readonly latest = new Uint32Array(1 << 14);

  constructor(rects: Float64Array = new Float64Array(0)) {
    this.rects = withRoom(spare.rects, rects.length);
    this.rects.set(rects);
    this.rectsEnd = rects.length;
    this.traps = spare.traps;
    spare = NO_ROOM;
  }

  readonly add: TrapezoidSink = (y0, y1, left0, right0, left1, right1) => {
    if (y1 - y0 < NOTHING || (right0 - left0 < NOTHING && right1 - left1 < NOTHING)) return;
    if (left0 === left1 && right0 === right1) {
      this.addRect(left0, y0, right0, y1);
      return;
    }
    const n = this.trapsEnd;
    const traps = withRoom(this.traps, n + 6);
    traps[n] = y0;
    traps[n + 1] = y1;
    traps[n + 2] = left0;
    traps[n + 3] = Math.max(left0, right0);
    traps[n + 4] = left1;
    traps[n + 5] = Math.max(left1, right1);
    this.traps = traps;
    this.trapsEnd = n + 6;
  };

  private addRect(x0: number, y0: number, x1: number, y1: number): void {
    const slot = (Math.imul(x0 * 4096, 0x9e3779b1) + Math.imul(x1 * 4096, 0x85ebca6b)) >>> 18;
    const below = this.latest[slot];
    const n = this.rectsEnd;
    const rects = withRoom(this.rects, n + 4);
    this.rects = rects;
    if (below > 0 && rects[below - 1] === y0 && rects[below - 4] === x0 && rects[below - 2] === x1) {
      rects[below - 1] = y1;
      return;
    }
    rects[n] = x0;
    rects[n + 1] = y0;
    rects[n + 2] = x1;
    rects[n + 3] = y1;
    this.rectsEnd = n + 4;
    this.latest[slot] = n + 4;
  }

  finish(): {rects: Float64Array; traps: Float64Array} {
    if (this.rects.length + this.traps.length <= KEPT) spare = {rects: this.rects, traps: this.traps};
    return {rects: this.rects.slice(0, this.rectsEnd), traps: this.traps.slice(0, this.trapsEnd)};
  }
}
