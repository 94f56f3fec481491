// Shades a trapezoid row by row: each sub-pixel that is near a side, and one of those between.
import {columnsPast, columnsPerDistance} from "../../../../../geometry/kernel/assembly/columns";
import {cutOffBy, flatRangeOf, Model, quadShade, rangeOf, rowTerm, tableShade, toShade} from "./shades";
import {addStep, Mark, rowOfMarks, sums} from "./sums";
import {LEFT_ROW, RIGHT_ROW, setRow, TableRow} from "./table";
import {leftSide, rightSide, Side, trap, UNIT, UNIT_BITS} from "./trap";

export function addTrap(model: Model): void {
  if (model === Model.Quad) addScaled(Model.Quad);
  else if (model === Model.QuadTable) addScaled(Model.QuadTable);
  else addScaled(Model.TrapTable);
}

// @inline
function addScaled(model: Model): void {
  if (model !== Model.Quad) {
    setRow(LEFT_ROW, leftSide.angle);
    setRow(RIGHT_ROW, rightSide.angle);
  }
  if (sums.shift === 0) addRows(model, 0);
  else addRows(model, sums.shift);
}

/**
 * Each use is compiled for its own method. Vectors have the left side in their first lane and the right one in their second.
 * Their distances are whole numbers, and so exact. A row is split where those reach certain values:
 *
 *   empty | start … near the left side … | middle … | middleEnd … near the right side … | end: empty
 */
// @inline
function addRows(model: Model, shift: i32): void {
  const boxStart = max(min(trap.left0, trap.left1) >> UNIT_BITS, 0);
  const boxEnd = min((max(trap.right0, trap.right1) + UNIT - 1) >> UNIT_BITS, sums.width << shift);
  if (boxStart >= boxEnd) return;
  const least = f64x2.splat(boxStart);
  const most = f64x2.splat(boxEnd);
  const firstRow = max(trap.y0 >> UNIT_BITS, sums.start << shift);
  const endRow = min((trap.y1 + UNIT - 1) >> UNIT_BITS, sums.end << shift);
  const along = f64x2(f64(leftSide.nx), f64(rightSide.nx));
  const up = f64x2(f64(leftSide.ny), f64(rightSide.ny));
  const scales = columnsPerDistance(along);
  // Half a unit outweighs the rounding of the products below, and changes no comparison of whole units.
  const outer = f64x2(0.5 - f64(leftSide.reach), f64(rightSide.reach) - 0.5);
  const range = i64(rangeOf(model));
  const inner = f64x2(f64(max(leftSide.reach, range)) - 0.5, 0.5 - f64(max(rightSide.reach, range)));
  // To the right of each side, in column 0.
  let distances = f64x2(f64(leftSide.distanceTo(0, firstRow)), f64(rightSide.distanceTo(0, firstRow)));
  for (let y = firstRow; y < endRow; y++, distances = f64x2.add(distances, up)) {
    const ends = columnsPast(f64x2.mul(f64x2.sub(outer, distances), scales), least, most);
    const middles = columnsPast(f64x2.mul(f64x2.sub(inner, distances), scales), least, most);
    const end = i32x4.extract_lane(ends, 2);
    const middleEnd = i32x4.extract_lane(middles, 2);
    const middle = i32x4.extract_lane(middles, 0) < middleEnd ? i32x4.extract_lane(middles, 0) : -1;
    const centre = y * UNIT + UNIT / 2;
    const isInnerRow = min(centre - trap.y0, trap.y1 - centre) >= flatRangeOf(model);
    const marks = rowOfMarks(y >> shift);
    // The usual row, in loops that have little to keep in registers.
    if (model === Model.TrapTable && isInnerRow && middle >= 0) {
      const left = addBesideOne(leftSide, LEFT_ROW, 1, marks, shift, y, i32x4.extract_lane(ends, 0), middle, 0);
      addStep(marks, middle, shift, 1 - left);
      addStep(marks, end, shift, -addBesideOne(rightSide, RIGHT_ROW, -1, marks, shift, y, middleEnd, end, 1));
      continue;
    }
    const row = rowTerm(model, y);
    let before: f64 = 0;
    let x = i32x4.extract_lane(ends, 0);
    for (; x < end; x = x === middle ? middleEnd : x + 1) {
      let shade: f64 = 1;
      if (model === Model.Quad) {
        shade = quadShade(row, f64x2.add(distances, f64x2.mul(along, f64x2.convert_low_i32x4_s(i32x4.splat(x)))));
      } else if (x !== middle || !isInnerRow) {
        shade = tableShade(model, x, y, row, leftSide.distanceTo(x, y), -rightSide.distanceTo(x, y));
      }
      addStep(marks, x, shift, shade - before);
      before = shade;
    }
    addStep(marks, x, shift, -before);
  }
}

/** `trap-table` from column `from` up to `to`, which only one side is near. Takes the shade before them, and gives the last. */
// @inline
function addBesideOne(
  side: Side,
  row: TableRow,
  inwards: i64,
  marks: Mark,
  shift: i32,
  y: i32,
  from: i32,
  to: i32,
  before: f64,
): f64 {
  for (let x = from, distance = side.distanceTo(from, y); x < to; x++, distance += side.nx) {
    const shade = toShade(1 - cutOffBy(side, row, x, inwards * distance));
    addStep(marks, x, shift, shade - before);
    before = shade;
  }
  return before;
}
