// The area kernel's entry points. It gives the pixels of `clip`, `quad`, `quad-table` and `trap-table`, whose plain models
// lie beside their shaders. docs/kernels.md is the map of this folder.
import {END_OF_LIST, newBandLists} from "../../../../../geometry/kernel/assembly/band-lists";
import {addClippedRect, addClippedTrapezoid} from "./clipped";
import {RectInput, TrapezoidInput} from "./input";
import {addRect} from "./rects";
import {Model} from "./shades";
import {newSums, storeSums, sums} from "./sums";
import {loadTrap} from "./trap";
import {addTrap} from "./traps";

export {reserve, reset} from "../../../../../geometry/kernel/assembly/stack";
export {setCornerCases} from "./corners";
export {setTable} from "./table";
export {CORDIC} from "./trap";

/** Writes a stamp's pixels, top row first. A pixel's side has 2 to the `shift` sub-pixels. */
export function render(
  model: Model,
  rectsAt: usize,
  rectCount: i32,
  trapsAt: usize,
  trapCount: i32,
  width: i32,
  height: i32,
  shift: i32,
  out: usize,
  floats: bool,
): void {
  const rects = changetype<RectInput>(rectsAt);
  const traps = changetype<TrapezoidInput>(trapsAt);
  const rowBits = newSums(width, height, shift);
  const bands = ((height - 1) >> rowBits) + 1;
  const lists = newBandLists(bands, rectCount + trapCount);
  for (let i = rectCount + trapCount - 1; i >= 0; i--) {
    const bottom = i < rectCount ? rects.plus(i).y0 : traps.plus(i - rectCount).y0;
    if (bottom < f64(height)) lists.push(max(i32(bottom), 0) >> rowBits, i);
  }
  for (let band = 0; band < bands; band++) {
    sums.start = band << rowBits;
    sums.end = min((band + 1) << rowBits, height);
    for (let i = lists.heads[band]; i !== END_OF_LIST; ) {
      const next = lists.links[i];
      const top = i < rectCount ? drawRect(model, rects.plus(i)) : drawTrapezoid(model, traps.plus(i - rectCount));
      if (top > f64(sums.end) && band + 1 < bands) lists.push(band + 1, i);
      i = next;
    }
    if (floats) storeSums(out, true);
    else storeSums(out, false);
  }
}

/** This and the next add what lies in the band, and give the primitive's top. */
// @inline
function drawRect(model: Model, rect: RectInput): f64 {
  // On a rectangle `quad` is exact, but for its coarser coordinates.
  if (model === Model.Clip || model === Model.Quad) addClippedRect(rect, model === Model.Quad);
  else if (loadTrap(rect.y0, rect.y1, rect.x0, rect.x1, rect.x0, rect.x1)) addRect(model);
  return rect.y1;
}

// @inline
function drawTrapezoid(model: Model, given: TrapezoidInput): f64 {
  if (model === Model.Clip) addClippedTrapezoid(given);
  else if (loadTrap(given.y0, given.y1, given.left0, given.right0, given.left1, given.right1)) addTrap(model);
  return given.y1;
}
