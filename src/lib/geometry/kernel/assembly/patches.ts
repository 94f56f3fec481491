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
  /** If not, all the bits are set already. */
  tracked: bool;
}

export const patches = changetype<Patches>(memory.data(offsetof<Patches>(), 16));

export function startPatches(shapes: i32): void {
  patches.tracked = shapes <= MOST_SHAPES;
  patches.marked = i32x4.splat(patches.tracked ? 0 : -1);
}

/** Notes the marks of an edge between two points of the tile. They reach one row above it. */
// @inline
export function notePatches(a: v128, b: v128): void {
  // Rounding to the nearest from a little over half a pixel outside errs, if at all, towards too many pixels.
  const low = f64x2.add(f64x2.sub(f64x2.pmin(a, b), f64x2.splat(0.51)), f64x2.splat(ROUNDER));
  const high = f64x2.add(f64x2.add(f64x2.pmax(a, b), f64x2(-0.49, 0.51)), f64x2.splat(ROUNDER));
  const box = i32x4.min_s(i32x4.max_s(i32x4.shuffle(low, high, 0, 2, 4, 6), i32x4.splat(0)), i32x4.splat(TILE - 1));
  const columns =
    (2 << (i32x4.extract_lane(box, 2) >> ctz(PATCH_WIDTH))) - (1 << (i32x4.extract_lane(box, 0) >> ctz(PATCH_WIDTH)));
  const rows = changetype<Table<u8>>(patches);
  for (
    let row = i32x4.extract_lane(box, 1) >> ctz(PATCH_HEIGHT);
    row <= i32x4.extract_lane(box, 3) >> ctz(PATCH_HEIGHT);
    row++
  ) {
    rows[row] = rows[row] | u8(columns);
  }
}

/** Notes one mark, which may lie just past the tile. */
// @inline
export function notePixel(column: i32, row: i32): void {
  const rows = changetype<Table<u8>>(patches);
  const index = min(row, TILE - 1) >> ctz(PATCH_HEIGHT);
  rows[index] = rows[index] | u8(i32(1) << (column >> ctz(PATCH_WIDTH)));
}

/** For the patch that starts at a pixel of the tile. */
// @inline
export function isMarked(column: i32, row: i32): bool {
  return ((changetype<Table<u8>>(patches)[row >> ctz(PATCH_HEIGHT)] >> u8(column >> ctz(PATCH_WIDTH))) & 1) !== 0;
}
