// A counting sort of rectangles into the tiles of a cell: two passes, where halving the cell takes one for each cut.
import {Cell, newCell} from "./cell";
import {spend} from "./debug";
import {FRACTION_BITS} from "./fixed";
import {none} from "./records";
import {highCorner, intersect, lowCorner, Rect} from "./rect";
import {allocate, mark} from "./stack";
import {TILE} from "./tile";

/** Turns a fixed-point length into a number of tiles. */
const SHIFT = FRACTION_BITS + ctz(TILE);

/** The first and last column and row of the tiles that a box touches, in a cell whose low corner is given. */
// @inline
function tilesOf(box: v128, corner: v128): v128 {
  // A box does not hold the points of its high sides, so its last point is 1 less.
  return i32x4.shr_u(i32x4.sub(box, i32x4.add(corner, i32x4(0, 0, 1, 1))), SHIFT);
}

/**
 * Returns a cell for each tile, row by row. If so many rectangles span so many tiles that the lists would be over four
 * times the input, it returns none: halving the cell needs less memory.
 */
export function binRects(cell: Cell, columns: i32, rows: i32): Cell {
  const corner = lowCorner(cell.vector);
  const count = columns * rows;
  const tiles = changetype<Cell>(mark());
  for (let i = 0; i < count; i++) {
    const x = i % columns;
    const y = i / columns;
    // The last tiles are cut to the cell.
    const box = i32x4.min_u(i32x4.shl(i32x4(x, y, x + 1, y + 1), SHIFT), i32x4.sub(highCorner(cell.vector), corner));
    newCell(i32x4.add(corner, box));
  }

  // While every list starts at address 0, moving its end counts its rectangles.
  if (!deal(cell, tiles, columns, false, 3 * cell.rectCount + 16 * count)) return none<Cell>();
  for (let tile = tiles; tile < tiles.plus(count); tile = tile.next) {
    tile.rectsEnd = tile.rects = allocate<Rect>(tile.rectCount);
  }
  deal(cell, tiles, columns, true, i32.MAX_VALUE);
  return tiles;
}

/** Lengthens the list of each tile that a rectangle touches. Fails after `spare` pieces of rectangles that span tiles. */
// @inline
function deal(cell: Cell, tiles: Cell, columns: i32, write: bool, spare: i32): bool {
  const corner = lowCorner(cell.vector);
  spend(cell.rectCount);
  for (let rect = cell.rects, end = cell.rectsEnd; rect < end; rect = rect.next) {
    const box = rect.vector;
    const range = tilesOf(box, corner);
    // Each of these holds a column in its low half and a row in its high half.
    const first = i64x2.extract_lane(range, 0);
    const more = i64x2.extract_lane(range, 1) - first;
    const home = tiles.plus(i32(first) + i32(first >> 32) * columns);
    if (more === 0) {
      append(home, box, write);
      continue;
    }
    for (let row = 0, left = home; row <= i32(more >> 32); row++, left = left.plus(columns)) {
      for (let column = 0, tile = left; column <= i32(more); column++, tile = tile.next, spare--) {
        append(tile, intersect(box, tile.vector), write);
      }
    }
    if (spare < 0) return false;
  }
  return true;
}

// @inline
function append(tile: Cell, box: v128, write: bool): void {
  const end = tile.rectsEnd;
  if (write) end.vector = box;
  tile.rectsEnd = end.next;
}
