// Sorts rectangles into the tiles of a cell in one pass. No count is known beforehand, so a bin grows a page at a time.
import {Cell, newCell} from "./cell";
import {spend} from "./debug";
import {FRACTION_BITS} from "./fixed";
import {copy, Item, none} from "./records";
import {highCorner, intersect, lowCorner, Rect} from "./rect";
import {allocate} from "./stack";
import {TILE} from "./tile";

/** Turns a fixed-point length into a number of tiles. */
const SHIFT = FRACTION_BITS + ctz(TILE);
/** The fewest rectangles in a page. They follow its header. */
const SMALL_PAGE = 127;

@unmanaged
class Page extends Item<Page> {
  earlier: Page;

  @inline get rects(): Rect {
    return changetype<Rect>(this).next;
  }
}

@unmanaged
class RectBin extends Item<RectBin> {
  /** The tile's box. */
  box: v128;
  /** The latest page, and the room that it has left. The earlier ones are full. */
  page: Page;
  pages: i32;
  free: Rect;
  limit: Rect;
}

@unmanaged
export class RectBins {
  /** x, y, x, y of the cell's low corner. */
  corner: v128;
  /** Row by row. */
  all: RectBin;
  columns: i32;
  /** How many more pieces may be made of rectangles that span tiles. */
  spare: i32;
  /** Rectangles in a page: somewhat more than a tile's share, so that most tiles have one page, which needs no copying. */
  pageSize: i32;
}

/** Empty bins for the tiles of a cell, which is to get this many rectangles. */
export function newRectBins(cell: Cell, columns: i32, rows: i32, count: i32): RectBins {
  const bins = allocate<RectBins>();
  const corner = lowCorner(cell.vector);
  bins.corner = corner;
  bins.all = allocate<RectBin>(columns * rows);
  bins.columns = columns;
  bins.spare = 3 * count + 16 * columns * rows;
  const share = count / (columns * rows);
  bins.pageSize = (SMALL_PAGE + share + (share >> 2)) | 3;
  for (let y = 0, bin = bins.all; y < rows; y++) {
    for (let x = 0; x < columns; x++, bin = bin.next) {
      // The last tiles are cut to the cell.
      const box = i32x4.min_u(i32x4.shl(i32x4(x, y, x + 1, y + 1), SHIFT), i32x4.sub(highCorner(cell.vector), corner));
      bin.box = i32x4.add(corner, box);
      bin.pages = 0;
      bin.free = bin.limit = none<Rect>();
    }
  }
  return bins;
}

/**
 * Adds a list to the bins. If so many rectangles span so many tiles that the bins would hold over four times the input,
 * it returns false: halving the cell needs less memory.
 */
export function binRects(bins: RectBins, first: Rect, end: Rect): bool {
  spend(first.countTo(end));
  for (let rect = binPlainRects(bins, first, end); rect < end; rect = binPlainRects(bins, rect.next, end)) {
    const box = rect.vector;
    const range = tilesOf(box, bins.corner);
    const wider = i32x4.extract_lane(range, 2) - i32x4.extract_lane(range, 0);
    const higher = i32x4.extract_lane(range, 3) - i32x4.extract_lane(range, 1);
    const first = bins.all.plus(i32x4.extract_lane(range, 0) + i32x4.extract_lane(range, 1) * bins.columns);
    const last = first.plus(wider + higher * bins.columns);
    if (wider + higher === 1) {
      addPiece(bins, first, box);
      addPiece(bins, last, box);
    } else addPieces(bins, first, last, wider, box);
    bins.spare -= (wider + 1) * (higher + 1) - 1;
    if (bins.spare < 0) return false;
  }
  return true;
}

/** For the tiles from `first` to `last`, which is `wider` columns further right. */
function addPieces(bins: RectBins, first: RectBin, last: RectBin, wider: i32, box: v128): void {
  for (let row = first; !(row > last); row = row.plus(bins.columns)) {
    for (let bin = row, end = row.plus(wider + 1); bin < end; bin = bin.next) addPiece(bins, bin, box);
  }
}

// @inline
function addPiece(bins: RectBins, bin: RectBin, box: v128): void {
  if (bin.free === bin.limit) addPage(bin, bins.pageSize);
  const free = bin.free;
  bin.free = free.next;
  free.vector = intersect(box, bin.box);
}

/** The first and last column and row of the tiles that a box touches, in a cell whose low corner is given. */
// @inline
function tilesOf(box: v128, corner: v128): v128 {
  // A box does not hold the points of its high sides, so its last point is 1 less.
  return i32x4.shr_u(i32x4.sub(box, i32x4.add(corner, i32x4(0, 0, 1, 1))), SHIFT);
}

/** The usual case, in a loop with no calls. It stops at a rectangle that spans tiles or needs a new page, and returns that. */
// @inline
function binPlainRects(bins: RectBins, rect: Rect, end: Rect): Rect {
  const corner = bins.corner;
  const all = bins.all;
  const columns = bins.columns;
  for (; rect < end; rect = rect.next) {
    const box = rect.vector;
    const range = tilesOf(box, corner);
    // This has the first column in its low half and the first row in its high half.
    const first = i64x2.extract_lane(range, 0);
    const bin = all.plus(i32(first) + i32(first >> 32) * columns);
    const free = bin.free;
    if (first !== i64x2.extract_lane(range, 1)) break;
    if (free === bin.limit) break;
    bin.free = free.next;
    free.vector = box;
  }
  return rect;
}

function addPage(bin: RectBin, size: i32): void {
  const page = changetype<Page>(allocate<Rect>(1 + size));
  page.earlier = bin.page;
  bin.page = page;
  bin.pages++;
  bin.free = page.rects;
  bin.limit = page.rects.plus(size);
}

/** Puts a cell for one tile on the stack, with its rectangles in their order. */
export function takeRectBin(bins: RectBins, index: i32): Cell {
  const bin = bins.all.plus(index);
  const cell = newCell(bin.box);
  const size = bins.pageSize;
  const count = bin.pages * size - bin.free.countTo(bin.limit);
  cell.rects = bin.pages === 1 ? bin.page.rects : allocate<Rect>(count);
  cell.rectsEnd = cell.rects.plus(count);
  if (bin.pages === 1) return cell;
  for (let i = bin.pages - 1, page = bin.page; i >= 0; i--, page = page.earlier) {
    copy(cell.rects.plus(i * size), page.rects, min(size, count - i * size));
  }
  return cell;
}
