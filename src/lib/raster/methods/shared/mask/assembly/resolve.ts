// Turns a finished band into output, and clears it for the next.
import {LEVELS} from "../../../../../base/levels";
import {band, Subpixel} from "./band";

/** As `OUTPUT` in ../kernel.ts. */
export enum Output {
  /** A byte for each pixel, top row first. */
  Grey,
  /** A float32 for each pixel, top row first. */
  Coverage,
  /** The mask of each sub-pixel, bottom row first. */
  Masks,
}

/** The window is `width` by `height` sub-pixels, with 2 to the `shift` of them to a pixel's side. */
export function resolve(width: i32, height: i32, shift: i32, out: usize, kind: Output, empty: bool): void {
  if (LEVELS !== 8 * i32(sizeof<u64>())) ERROR("A mask has one bit for each grey level.");
  if (kind === Output.Masks) {
    const bytes = usize(width) * sizeof<u64>();
    for (let y = band.start; y < band.end; y++) memory.copy(out + usize(y) * bytes, band.row(y).address, bytes);
  } else {
    assert(((band.start | band.end) & ((1 << shift) - 1)) === 0, "a band must hold whole pixels");
    const bytes = usize(width >> shift) << (kind === Output.Coverage ? 2 : 0);
    for (let y = band.start; y < band.end; y += 1 << shift) {
      const to = out + usize((height - 1 - y) >> shift) * bytes;
      if (empty) memory.fill(to, 0, bytes);
      else if (kind === Output.Grey && shift === 0) countRow(band.row(y), to, to + bytes);
      else sumRow(band.row(y), shift, to, to + bytes, kind);
    }
  }
  if (!empty) memory.fill(band.masks.address, 0, usize(band.end - band.start) * band.stride);
}

// @inline
function countLit(subpixel: Subpixel): i32 {
  return i32(popcnt(subpixel.mask));
}

/** Without supersampling, a grey level is just the number of lit micropixels. */
function countRow(pixel: Subpixel, to: usize, end: usize): void {
  for (; to + 4 <= end; to += 4, pixel = pixel.plus(4)) {
    store<u8>(to, countLit(pixel));
    store<u8>(to + 1, countLit(pixel.plus(1)));
    store<u8>(to + 2, countLit(pixel.plus(2)));
    store<u8>(to + 3, countLit(pixel.plus(3)));
  }
  for (; to < end; to++, pixel = pixel.next) store<u8>(to, countLit(pixel));
}

/** The lit micropixels of 2×2 sub-pixels. */
// @inline
function countSquare(corner: Subpixel, stride: usize): i32 {
  const above = corner.offset(stride);
  return countLit(corner) + countLit(corner.next) + countLit(above) + countLit(above.next);
}

/** Averages the 1, 4 or 16 sub-pixels of each pixel. Grey levels round half up. */
function sumRow(corner: Subpixel, shift: i32, to: usize, end: usize, kind: Output): void {
  const stride = band.stride;
  const share = f32(1) / f32(LEVELS << (2 * shift));
  const half = (1 << (2 * shift)) >> 1;
  for (; to < end; corner = corner.plus(1 << shift)) {
    let lit = shift === 0 ? countLit(corner) : countSquare(corner, stride);
    if (shift === 2) {
      const above = corner.offset(2 * stride);
      lit += countSquare(corner.plus(2), stride) + countSquare(above, stride) + countSquare(above.plus(2), stride);
    }
    if (kind === Output.Grey) store<u8>(to++, (lit + half) >> (2 * shift));
    else {
      store<f32>(to, f32(lit) * share);
      to += sizeof<f32>();
    }
  }
}
