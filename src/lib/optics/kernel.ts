// The host's side of the WebAssembly kernel in ./assembly.
import {InputError} from "../base/errors.js";
import {instantiate} from "../geometry/kernel/instantiate.js";
import {BINARY} from "./binary.js";

/** A place in the kernel's memory. */
export type Address = number;

export interface ImagingKernel {
  memory: WebAssembly.Memory;
  reset(): void;
  mark(): Address;
  reserve(bytes: number): Address;
  release(mark: Address): void;

  newPupil(xs: Address, ys: Address, weights: Address, vectors: number, ...optics: number[]): Address;
  passPupil(pupil: Address, u: number, v: number, amplitude: number, passed: Address, stride: number): number;
  leadingDirections(
    samples: Address,
    sampleCount: number,
    vectors: number,
    directions: Address,
    known: number,
    most: number,
    least: number,
  ): number;
  dotProducts(one: Address, rows: Address, count: number, vectors: number, products: Address): void;

  newMaskGrid(width: number, height: number, columns: number, rows: number, band: number): Address;
  addSides(grid: Address, rects: Address, rectCount: number, traps: Address, trapCount: number): void;
  takePixels(grid: Address, pixels: Address, width: number, height: number, bounded: boolean): void;
  transformMask(grid: Address, derivative: boolean, largestJ: number, largestK: number, re: Address, im: Address): void;

  beginSynthesis(largestJ: number, largestK: number, columns: number, rows: number): Address;
  takeSpectrum(synthesis: Address, re: Address, im: Address): void;
  filterAcross(synthesis: Address, gains: Address, oddInJ: boolean, oddInK: boolean, second: boolean): void;
  addFields(synthesis: Address, both: boolean, amplitudes: boolean): void;
  finishDose(synthesis: Address, factor: number): Address;

  newSpline(width: number, height: number, columns: number, rows: number): Address;
  fitSpline(spline: Address, samples: Address): void;
  doseAt(spline: Address, x: number, y: number): number;
  slopeInX(spline: Address, x: number, y: number): number;
  slopeInY(spline: Address, x: number, y: number): number;
  edgeAlong(
    spline: Address,
    threshold: number,
    x: number,
    y: number,
    dx: number,
    dy: number,
    step: number,
    reach: number,
  ): number;
  resample(spline: Address, x: number, y: number, step: number, width: number, height: number): Address;

  newSearch(threshold: number, clearance: number, step: number, reach: number, widest: number): Address;
  isFirm(spline: Address, search: Address, x: number, y: number, dx: number, dy: number): 0 | 1;
  findSites(spline: Address, search: Address, samples: Address, ...box: number[]): Address;
  readSites(spline: Address, search: Address, sites: Address, count: number, lines: boolean): Address;
}

let instance: ImagingKernel | undefined;
/** Counts the times that the kernel's memory was emptied. An address holds only while this stays the same. */
export let era = 0;

export function imagingKernel(): ImagingKernel {
  if (instance) return instance;
  instance = instantiate<ImagingKernel>(BINARY, {
    stop() {
      instance = undefined;
      era++;
    },
    exhausted: () =>
      new InputError("One tile of this image needs more than 2 GB. Choose a larger pixel, or less blur."),
  });
  instance.reset();
  return instance;
}

export function emptyKernel(): void {
  imagingKernel().reset();
  era++;
}

export function copyIn(values: Float32Array | Float64Array): Address {
  const kernel = imagingKernel();
  const at = kernel.reserve(values.byteLength);
  new Uint8Array(kernel.memory.buffer, at).set(new Uint8Array(values.buffer, values.byteOffset, values.byteLength));
  return at;
}

/** Valid until the next call of the kernel. */
export function floatsAt(at: Address, count: number): Float32Array {
  return new Float32Array(imagingKernel().memory.buffer, at, count);
}

export function doublesAt(at: Address, count: number): Float64Array {
  return new Float64Array(imagingKernel().memory.buffer, at, count);
}

/** Does some work, and gives back the memory that it took. No field may be read for the first time within it. */
export function borrowing<Result>(work: (kernel: ImagingKernel) => Result): Result {
  const kernel = imagingKernel();
  const start = kernel.mark();
  const result = work(kernel);
  kernel.release(start);
  return result;
}
