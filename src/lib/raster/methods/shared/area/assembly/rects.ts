// Shades a rectangle by a table. Its columns, and its rows, fall into at most five stretches of equal shade: two at each
// end, and the middle. So one sub-pixel of each of at most 25 boxes is shaded, whatever the size.
import {Item, sizeOf} from "../../../../../geometry/kernel/assembly/records";
import {countsOtherSide} from "./corners";
import {clampedSum, flatRangeOf, Model, rowTerm, toShade} from "./shades";
import {addQuadrant, sums} from "./sums";
import {shareOutside, TABLE_RANGE, VERTICAL} from "./table";
import {leftSide, NORMAL, rightSide, trap, UNIT, UNIT_BITS} from "./trap";
import {addTrap} from "./traps";

const MOST_STRETCHES = 5;

/** A stretch of columns. One more, with no shade, stands where the last ends. */
@unmanaged
class Stretch extends Item<Stretch> {
  /** What the table takes away for the left and the right side, in every row alike. */
  lostLeft: f64;
  lostRight: f64;
  /** The width that `trap-table`'s corner solver finds. */
  width: f64;
  /** Its shade in the row below. */
  below: f64;
  x: i32;
}

const STRETCHES = changetype<Stretch>(memory.data((MOST_STRETCHES + 1) * i32(sizeOf<Stretch>()), 16));

export function addRect(model: Model): void {
  const unitsPerPixel = UNIT << sums.shift;
  const fits = trap.right0 <= sums.width * unitsPerPixel && trap.y1 <= sums.height * unitsPerPixel;
  if (!fits || min(trap.left0, trap.y0) < 0) addTrap(model);
  else if (model === Model.QuadTable) addBoxes(Model.QuadTable);
  else addBoxes(Model.TrapTable);
}

/** Where the stretch that starts at a column or row ends, for a rectangle that runs from `low` to `high`. */
// @inline
function endOfStretch(model: Model, start: i32, low: i32, high: i32): i32 {
  const middle = (low + flatRangeOf(model) + UNIT / 2 - 1) >> UNIT_BITS;
  const middleEnd = (high - flatRangeOf(model) + UNIT / 2) >> UNIT_BITS;
  return max(start + 1, select(middleEnd, 0, start === middle));
}

/** Adds the differences between the boxes as quadrants. Each use is compiled for its own method. */
// @inline
function addBoxes(model: Model): void {
  let last = STRETCHES;
  let x = trap.left0 >> UNIT_BITS;
  for (; x << UNIT_BITS < trap.right0; x = endOfStretch(model, x, trap.left0, trap.right0), last = last.next) {
    last.x = x;
    last.below = 0;
    const inLeft = leftSide.distanceTo(x, 0);
    const inRight = -rightSide.distanceTo(x, 0);
    const range = model === Model.QuadTable ? TABLE_RANGE : NORMAL / 2;
    last.lostLeft = inLeft < range ? shareOutside(VERTICAL, i32(inLeft)) : 0;
    last.lostRight = inRight < range ? shareOutside(VERTICAL, i32(inRight)) : 0;
    // Where both sides pass through, the left corners are solved, and with 3 cases they ignore the right side.
    if (model === Model.TrapTable)
      last.width = clampedSum(inLeft, inLeft < range && !countsOtherSide ? range : inRight);
  }
  assert(STRETCHES.countTo(last) <= MOST_STRETCHES, "an edge's range must be under a sub-pixel");
  last.x = x;
  let y = trap.y0 >> UNIT_BITS;
  for (; y << UNIT_BITS < trap.y1; y = endOfStretch(model, y, trap.y0, trap.y1)) {
    const row = rowTerm(model, y);
    let riseBefore: f64 = 0;
    for (let stretch = STRETCHES; stretch < last; stretch = stretch.next) {
      let area = 1 - stretch.lostLeft - stretch.lostRight;
      if (model === Model.QuadTable) area = 1 - (row + stretch.lostLeft + stretch.lostRight);
      else if (row < 1) area = row * stretch.width;
      const shade = toShade(area);
      const rise = shade - stretch.below;
      addQuadrant(stretch.x, y, rise - riseBefore);
      stretch.below = shade;
      riseBefore = rise;
    }
    addQuadrant(last.x, y, -riseBefore);
  }
  last.below = 0;
  let before: f64 = 0;
  for (let stretch = STRETCHES; stretch < last.next; stretch = stretch.next) {
    addQuadrant(stretch.x, y, before - stretch.below);
    before = stretch.below;
  }
}
