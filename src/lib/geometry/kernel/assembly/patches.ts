// Most of a tile with few shapes has no marks, and there each row of pixels repeats the one below. To know where, the
// tile is divided into patches, with a bit for each that may hold a mark. All the bits fit one vector:
//
//   byte: the row of patches, from the bottom    bit: the column of patches, from the left
import {ROUNDER} from "./fixed";
import {Table} from "./records";
import {TILE} from "./tile";

export const PATCH_WIDTH = TILE / 8;
export const PATCH_HEIGHT = TILE / 16;
/** With more shapes than this, a tile is taken to have marks everywhere. */
const MOST_SHAPES = 64;

@unmanaged
class Patches {
  marked: v128;
  /** Constants, as in floats.ts. */
  lowRounder: v128;
  highRounder: v128;
  lastPixel: v128;
  patchBits: v128;
  /** Bytes of the tables below for each pixel of x and of y, in 16 bits each. */
  strides: v128;
  /** If not, all the bits are set already. */
  tracked: bool;
}

export const patches = changetype<Patches>(memory.data(offsetof<Patches>(), 16));
patches.lowRounder = f64x2.splat(ROUNDER);
patches.highRounder = f64x2(ROUNDER, ROUNDER + 1);
patches.lastPixel = i32x4.splat(TILE - 1);
patches.patchBits = i32x4(-PATCH_WIDTH, -PATCH_HEIGHT, -PATCH_WIDTH, -PATCH_HEIGHT);
patches.strides = i32x4.splat((16 / PATCH_WIDTH) | (((8 * 16) / PATCH_HEIGHT) << 16));

/** For each patch, row by row: the bits of those at and beyond it both ways, and of those up to it both ways. */
const FROM = changetype<Table<v128>>(memory.data(128 * 16, 16));
const UP_TO = changetype<Table<v128>>(memory.data(128 * 16, 16));
for (let patch = 0; patch < 128; patch++) {
  const rows = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const row = i8x16.splat(i8(patch >> 3));
  FROM[patch] = v128.and(i8x16.ge_s(rows, row), i8x16.splat(i8(i32(-1) << (patch & 7))));
  UP_TO[patch] = v128.and(i8x16.le_s(rows, row), i8x16.splat(i8((i32(2) << (patch & 7)) - 1)));
}

export function startPatches(shapes: i32): void {
  patches.tracked = shapes <= MOST_SHAPES;
  patches.marked = i32x4.splat(patches.tracked ? 0 : -1);
}

/** Notes the marks of an edge, given its box in the tile. They reach one row above it. */
// @inline
export function notePatches(low: v128, high: v128): void {
  // Rounding the high corner to the nearest pixel errs, if at all, towards too many.
  const first = f64x2.add(f64x2.floor(low), patches.lowRounder);
  const box = i32x4.min_s(i32x4.shuffle(first, f64x2.add(high, patches.highRounder), 0, 2, 4, 6), patches.lastPixel);
  const corners = v128.and(box, patches.patchBits);
  const offsets = i32x4.dot_i16x8_s(i16x8.narrow_i32x4_s(corners, corners), patches.strides);
  const from = v128.load(FROM.address + usize(i32x4.extract_lane(offsets, 0)));
  const upTo = v128.load(UP_TO.address + usize(i32x4.extract_lane(offsets, 1)));
  patches.marked = v128.or(patches.marked, v128.and(from, upTo));
}

/** The bits of the patches that start in a row of the tile. */
// @inline
export function markedIn(row: i32): u32 {
  return changetype<Table<u8>>(patches)[row >> ctz(PATCH_HEIGHT)];
}
