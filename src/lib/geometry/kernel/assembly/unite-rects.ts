// The union of a cell's axis-aligned rectangles.
import {uniteInBitmap} from "./bitmap";
import {Cell, checkCell, isSolid, split} from "./cell";
import {took} from "./debug";
import {addFloatRects} from "./floats";
import {addIntegerRects} from "./integers";
import {copy} from "./records";
import {Axis, Rect} from "./rect";
import {Route} from "./routes";
import {countSlabs, squeezeSlabs} from "./slabs";
import {release} from "./stack";
import {tile} from "./tile";

/** Adds the whole of a cell to the tile. */
export function addSolidCell(cell: Cell): void {
  took(Route.SolidCell);
  if (tile.integers) addIntegerRects(cell.box, cell.box.next);
  else addFloatRects(cell.box, cell.box.next);
}

/** Adds the union's area to the tile. The cell is cut until a bitmap can hold it or one rectangle fills it. */
export function uniteRects(cell: Cell): void {
  assert(cell.polygonCount === 0, "only rectangles are united here");
  while (cell.rects < cell.rectsEnd) {
    checkCell(cell);
    const slabs = countSlabs(cell);
    // A rectangle that fills the cell is a slab both ways.
    if (i32x4.all_true(slabs) && isSolid(cell)) {
      addSolidCell(cell);
      return;
    }
    if (squeezeSlabs(cell, slabs)) continue;
    if (uniteInBitmap(cell)) return;
    // Only the side with fewer rectangles recurses, which bounds the depth. The loop goes on with the other.
    const high = splitAtCentralSide(cell);
    if (high.rectCount < cell.rectCount) uniteRects(high);
    else {
      uniteRects(cell);
      cell.vector = high.vector;
      copy(cell.rects, high.rects, high.rectCount);
      cell.rectsEnd = cell.rects.plus(high.rectCount);
    }
    release(high.address);
  }
}

/**
 * Cuts along the side that lies farthest inside the cell, among those of about eight rectangles. Cutting along the
 * rectangles' own sides means that, of any number of duplicates, one fills a cell after four cuts.
 */
function splitAtCentralSide(cell: Cell): Cell {
  const step = max(1, cell.rectCount >> 3);
  let bestAxis = Axis.X;
  let bestCut = 0;
  let bestInset = 0;
  for (let rect: Rect = cell.rects; rect < cell.rectsEnd; rect = rect.plus(step)) {
    for (let side = 0; side < 4; side++) {
      const axis: Axis = side & 1;
      const cut = side < 2 ? rect.low(axis) : rect.high(axis);
      const inset = min(cut - cell.box.low(axis), cell.box.high(axis) - cut);
      if (inset <= bestInset) continue;
      bestAxis = axis;
      bestCut = cut;
      bestInset = inset;
    }
  }
  return split(cell, bestAxis, bestCut);
}
