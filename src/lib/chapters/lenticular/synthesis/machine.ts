// What the three architectures have in common: the frames outside the chip, and the source lines within it.
import {BOX, blankPicture, panelFor, type RgbImage, type Size, type StereoPair} from "../picture.js";
import {type Arithmetic, checkArithmetic} from "./arithmetic.js";
import {interpolateRow, shiftTable} from "./interpolate.js";
import {checkLens, type Lens, mapRow, placeOf} from "./lens.js";
import {type Contents, type Place, Store} from "./memory.js";

/** Three sub-pixel units work side by side, so each of these steps takes one cycle a pixel. */
export interface Cycles {
  /** A pixel of a source line goes to a view, or falls off its edge. */
  move: number;
  /** A hole takes a pixel of the right view. */
  fill: number;
  /** A pixel of the panel is gathered from stored views. */
  gather: number;
}

export class Machine {
  readonly stores: Store[] = [];
  readonly cycles: Cycles = {move: 0, fill: 0, gather: 0};
  readonly lens: Lens;
  /** The size of a view. */
  readonly size: Size;
  readonly image: RgbImage;
  /** The sub-pixels in a row of the panel. */
  readonly columns: number;
  readonly frames: Record<"left" | "right" | "disparity" | "panel", Store>;
  readonly lines: Record<"left" | "right" | "disparity", Store>;
  // The shifts and view numbers stand for the chip's arithmetic, so their tables are not counted as memory.
  private readonly bits: Arithmetic;
  private readonly shifts: Int16Array[];

  constructor(pair: StereoPair, lens: Lens, bits: Arithmetic) {
    checkLens(lens);
    checkArithmetic(bits);
    this.lens = lens;
    this.bits = bits;
    this.size = pair.left;
    this.image = blankPicture(panelFor(pair));
    this.columns = 3 * this.image.width;
    this.frames = {
      left: this.store("external", "left and right views", pair.left.data),
      right: this.store("external", "left and right views", pair.right.data),
      disparity: this.store("external", "disparity", pair.disparity.codes),
      panel: this.store("external", "panel", this.image.data),
    };
    this.lines = {
      left: this.store("internal", "left and right views", 3 * this.size.width),
      right: this.store("internal", "left and right views", 3 * this.size.width),
      disparity: this.store("internal", "disparity", this.size.width),
    };
    this.shifts = Array.from({length: lens.views}, (_, v) => shiftTable(pair.disparity, placeOf(v, lens.views), bits));
  }

  /** Adds memory, with its bytes or their number. */
  store(place: Place, contents: Contents, bytes: Uint8Array | number): Store {
    const store = new Store(place, contents, typeof bytes === "number" ? new Uint8Array(bytes) : bytes);
    this.stores.push(store);
    return store;
  }

  /** A store for every view: those of the two cameras, and new ones of the same kind between them. */
  viewStores({left, right}: Record<"left" | "right", Store>): Store[] {
    const between = () => this.store(left.place, "in-between views", left.bytes.length);
    return [right, ...Array.from({length: this.lens.views - 2}, between), left];
  }

  loadLines(y: number): void {
    for (const name of ["left", "right", "disparity"] as const) {
      const {length} = this.lines[name].bytes;
      this.lines[name].takeRun(0, this.frames[name], y * length, length);
    }
  }

  /** Makes a view's row from the lines that are loaded, and hands each pixel to `put`. */
  interpolate(view: number, put: (to: number, line: Store, from: number) => void): void {
    const {left, right, disparity} = this.lines;
    this.cycles.move += this.size.width;
    if (view === 0) {
      for (let x = 0; x < this.size.width; x++) put(x, right, x);
      return;
    }
    interpolateRow(disparity.bytes, this.shifts[view], this.shifts[0], (to, from, side) => {
      if (side === "right") this.cycles.fill++;
      put(to, side === "right" ? right : left, from);
    });
  }

  /** The view of each sub-pixel in the panel's rows that row y of the views feeds: three, or fewer at the bottom. */
  viewNumbers(y: number): Uint8Array[] {
    const length = Math.min(BOX, this.image.height - BOX * y);
    return Array.from({length}, (_, i) => mapRow(this.lens, this.bits, BOX * y + i, new Uint8Array(this.columns)));
  }

  /** Multiplexes those rows from stored views, whose row begins at byte `from`, into `target` from byte `to` on. */
  gather(y: number, views: readonly Store[], from: number, target: Store, to: number): void {
    for (const [i, numbers] of this.viewNumbers(y).entries()) {
      for (let x = 0; x < this.image.width; x++) {
        const pixel = from + 3 * Math.floor(x / BOX);
        for (let colour = 0, k = 3 * x; colour < 3; colour++, k++) {
          target.take(to + i * this.columns + k, views[numbers[k]], pixel + colour);
        }
        this.cycles.gather++;
      }
    }
  }

  /** Sends the output lines of row y to the panel's frame. */
  storeLines(y: number, output: Store): void {
    const start = y * output.bytes.length;
    this.frames.panel.takeRun(start, output, 0, Math.min(output.bytes.length, this.image.data.length - start));
  }
}
