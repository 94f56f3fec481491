// A counting sort of rectangles into the tiles of a cell: two passes, where halving the cell takes one for each cut.
import {reserve} from "./stack";
import {FRACTION_BITS, TILE} from "./tile";

/** Bytes of a bin: its tile, then the start and the end of its list. */
export const BIN: usize = 32;
const SHIFT = FRACTION_BITS + ctz(TILE);

/** Returns the bins, which end with one that has no list; or 0 if the lists would be over four times the input. */
export function bin(cell: v128, start: usize, end: usize): usize {
  const low = i32x4.shuffle(cell, cell, 0, 1, 0, 1);
  // Subtracting this leaves the offsets of a rectangle's first and last point.
  const corner = i32x4.add(low, i32x4(0, 0, 1, 1));
  const last = i32x4.shr_u(i32x4.sub(cell, corner), SHIFT);
  const columns = i32x4.extract_lane(last, 2) + 1;
  const count = columns * (i32x4.extract_lane(last, 3) + 1);
  const row = usize(columns) * BIN;
  const bins = reserve(usize(count + 1) * BIN);
  memory.fill(bins, 0, usize(count + 1) * BIN);

  let spare = isize(3 * ((end - start) >> 4)) + 16 * count;
  for (let at = start; at < end; at += 16) {
    const tiles = i32x4.shr_u(i32x4.sub(v128.load(at), corner), SHIFT);
    const first = i64x2.extract_lane(tiles, 0);
    const more = i64x2.extract_lane(tiles, 1) - first;
    const home = bins + usize(first) * BIN + usize(first >> 32) * row;
    if (more === 0) {
      store<usize>(home, load<usize>(home, 20) + 16, 20);
      continue;
    }
    for (let left = home; left <= home + usize(more >> 32) * row; left += row) {
      for (let to = left; to <= left + usize(more) * BIN; to += BIN, spare--) {
        store<usize>(to, load<usize>(to, 20) + 16, 20);
      }
    }
    if (spare < 0) return 0;
  }

  for (let i = 0, at = bins; i < count; i++, at += BIN) {
    const x = i % columns;
    const y = i / columns;
    // The last tiles are cut to the cell.
    const tile = i32x4.min_u(i32x4.shl(i32x4(x, y, x + 1, y + 1), SHIFT), size(cell));
    const list = reserve(load<usize>(at, 20));
    v128.store(at, i32x4.add(low, tile));
    store<usize>(at, list, 16);
    store<usize>(at, list, 20);
  }

  for (let at = start; at < end; at += 16) {
    const rect = v128.load(at);
    const tiles = i32x4.shr_u(i32x4.sub(rect, corner), SHIFT);
    const first = i64x2.extract_lane(tiles, 0);
    const more = i64x2.extract_lane(tiles, 1) - first;
    const home = bins + usize(first) * BIN + usize(first >> 32) * row;
    if (more === 0) {
      inline.always(append(home, rect));
      continue;
    }
    for (let left = home; left <= home + usize(more >> 32) * row; left += row) {
      for (let to = left; to <= left + usize(more) * BIN; to += BIN) {
        const tile = v128.load(to);
        inline.always(append(to, i64x2.shuffle(i32x4.max_s(rect, tile), i32x4.min_s(rect, tile), 0, 3)));
      }
    }
  }
  return bins;
}

function size(cell: v128): v128 {
  return i32x4.sub(i32x4.shuffle(cell, cell, 2, 3, 2, 3), i32x4.shuffle(cell, cell, 0, 1, 0, 1));
}

function append(bin: usize, rect: v128): void {
  const at = load<usize>(bin, 20);
  v128.store(at, rect);
  store<usize>(bin, at + 16, 20);
}
