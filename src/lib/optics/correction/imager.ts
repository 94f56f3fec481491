// The dose at single points of a map of pixels, and how it changes with each pixel near them.
import type {Kernels} from "./kernels.js";
import type {Plane} from "./plane.js";
import {FLOAT, layOut, startLoops} from "./workspace.js";

/** 0 is x and 1 is y. */
export type Axis = 0 | 1;

/**
 * A point lies between two phases of the kernels along its axis. Their amplitudes, the `near` ones before it and the
 * `far` ones after it, give its dose by interpolation, and its slope by their difference.
 */
export class Imager {
  readonly kernels: Kernels;
  /** The multiplications and additions so far. */
  operations = 0;
  /** Of the last point: the dose, and how much it rises in a pixel along the axis. */
  dose = 0;
  slope = 0;
  /** After `differentiate`: the derivatives of those by each pixel of the point's window, in rows. */
  doseByPixel: Float32Array = new Float32Array(0);
  slopeByPixel: Float32Array = new Float32Array(0);
  /** The index in the plane of the window's lower-left pixel. */
  corner = 0;
  readonly #loops = startLoops();
  readonly #address = {table: 0, near: 0, far: 0, factors: 0, window: 0, plane: 0};
  #near: Float32Array = new Float32Array(0);
  #far: Float32Array = new Float32Array(0);
  #factors: Float32Array = new Float32Array(0);
  #width = 0;
  /** Whether `#near` and `#far` both hold the last point's amplitudes. */
  #gathered = false;
  /** The last point's kernels: the address of the first, and the way and the share to the next, along and aside. */
  readonly #place = {first: 0, along: 0, aside: 0, shareAlong: 0, shareAside: 0};

  constructor(kernels: Kernels) {
    this.kernels = kernels;
    layOut(this.#loops, [kernels.table.length])[0].set(kernels.table);
  }

  /** Takes a copy of the pixels to image. */
  load({width, values}: Plane): void {
    const {count, side} = this.kernels;
    const lengths = [this.kernels.table.length, count, count, 2 * count, 2 * side * side, values.length];
    const [table, near, far, factors, window, plane] = layOut(this.#loops, lengths);
    plane.set(values);
    this.#gathered = false;
    for (const [name, {byteOffset}] of Object.entries({table, near, far, factors, window, plane})) {
      Object.assign(this.#address, {[name]: byteOffset});
    }
    [this.#near, this.#far, this.#factors, this.#width] = [near, far, factors, width];
    [this.doseByPixel, this.slopeByPixel] = [window.subarray(0, side * side), window.subarray(side * side)];
  }

  /** From the strongest kernels only. On a phase of theirs it needs no interpolation, and half the work. */
  roughDoseAt(x: number, y: number): number {
    const count = this.kernels.roughCount;
    this.#locate(x, y, 0);
    this.#cutWindow();
    this.#gathered = false;
    this.#gather(this.#place.first, this.#address.near, this.#near, count);
    if (this.#place.shareAlong > 0)
      this.#gather(this.#place.first + this.#place.along, this.#address.far, this.#far, count);
    this.#combine(count);
    return this.dose;
  }

  /** Sets `dose` and `slope`. The point must lie at least half a window inside the plane. */
  image(x: number, y: number, axis: Axis): void {
    const {count} = this.kernels;
    const {first, along, shareAside} = this.#place;
    const {corner} = this;
    this.#locate(x, y, axis);
    const now = this.#place;
    // A point that has moved a little along its axis often lies between the same two phases.
    if (
      !(
        this.#gathered &&
        corner === this.corner &&
        first === now.first &&
        along === now.along &&
        shareAside === now.shareAside
      )
    ) {
      this.#cutWindow();
      this.#gather(now.first, this.#address.near, this.#near, count);
      this.#gather(now.first + now.along, this.#address.far, this.#far, count);
    }
    this.#gathered = true;
    this.#combine(count);
  }

  /** For the point of the last `image`, from the strongest kernels only. */
  differentiate(): void {
    const {roughCount: count, phases, squared} = this.kernels;
    const {first, along, shareAlong} = this.#place;
    const near = this.#near;
    const far = this.#far;
    const factors = this.#factors;
    this.doseByPixel.fill(0);
    this.slopeByPixel.fill(0);
    for (let end = 0; end < 2; end++) {
      const share = end ? shareAlong : 1 - shareAlong;
      const rate = end ? phases : -phases;
      for (let k = 0; k < count; k++) {
        const rise = far[k] - near[k];
        const amplitude = near[k] + shareAlong * rise;
        factors[2 * k] = squared ? 2 * share * amplitude : share;
        factors[2 * k + 1] = squared ? 2 * (rate * amplitude + share * rise * phases) : rate;
      }
      this.#addKernels(first + end * along);
    }
  }

  #locate(x: number, y: number, axis: Axis): void {
    const {side, phases, count} = this.kernels;
    // A window is centred on the corner of a pixel that is nearest to its point.
    const across = (x + 0.5) * phases + 1e-9;
    const up = (y + 0.5) * phases + 1e-9;
    const column = Math.floor(across / phases);
    const row = Math.floor(up / phases);
    const right = count * side * side * FLOAT;
    const above = right * (phases + 1);
    const shareAcross = across % 1 < 1e-6 ? 0 : across % 1;
    const shareUp = up % 1 < 1e-6 ? 0 : up % 1;
    const place = this.#place;
    place.first =
      this.#address.table + (Math.floor(up) - row * phases) * above + (Math.floor(across) - column * phases) * right;
    place.along = axis ? above : right;
    place.aside = axis ? right : above;
    place.shareAlong = axis ? shareUp : shareAcross;
    place.shareAside = axis ? shareAcross : shareUp;
    this.corner = (row - side / 2) * this.#width + column - side / 2;
  }

  #cutWindow(): void {
    this.#loops.cutWindow(
      this.#address.plane + this.corner * FLOAT,
      this.#width,
      this.kernels.side,
      this.#address.window,
    );
  }

  /** Like `#addKernels`, it takes one phase along the axis, and interpolates at right angles to that. */
  #gather(kernels: number, to: number, amplitudes: Float32Array, count: number): void {
    const {side} = this.kernels;
    const {aside, shareAside} = this.#place;
    const {window} = this.#address;
    for (let k = 0; k < count; k++) amplitudes[k] = 0;
    this.#loops.addAmplitudes(kernels, count, side * side, 1 - shareAside, window, to);
    if (shareAside > 0) this.#loops.addAmplitudes(kernels + aside, count, side * side, shareAside, window, to);
    this.operations += (shareAside > 0 ? 4 : 2) * count * side * side;
  }

  #addKernels(kernels: number): void {
    const {side, roughCount: count} = this.kernels;
    const {aside, shareAside} = this.#place;
    const {factors, window} = this.#address;
    this.#loops.addKernels(kernels, count, side * side, 1 - shareAside, factors, window);
    if (shareAside > 0) this.#loops.addKernels(kernels + aside, count, side * side, shareAside, factors, window);
    this.operations += (shareAside > 0 ? 8 : 4) * count * side * side;
  }

  #combine(count: number): void {
    const {phases, squared} = this.kernels;
    const {shareAlong} = this.#place;
    let dose = 0;
    let slope = 0;
    for (let k = 0; k < count; k++) {
      const rise = this.#far[k] - this.#near[k];
      const amplitude = this.#near[k] + shareAlong * rise;
      dose += squared ? amplitude * amplitude : amplitude;
      slope += squared ? 2 * amplitude * rise : rise;
    }
    this.dose = dose;
    this.slope = slope * phases;
  }
}
