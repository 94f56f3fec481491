// The area kernel's entry points. It gives the pixels of `clip`, `quad`, `quad-table` and `trap-table`, whose plain models
// lie beside their shaders. docs/kernels.md is the map of this folder.
import {addClippedRect, addClippedTrapezoid} from "./clipped";
import {RectInput, TrapezoidInput} from "./input";
import {addRect} from "./rects";
import {Model} from "./shades";
import {newSums, storeSums} from "./sums";
import {loadTrap} from "./trap";
import {addTrap} from "./traps";

export {reserve, reset} from "../../../../../geometry/kernel/assembly/stack";
export {setCornerCases} from "./corners";
export {setTable} from "./table";

/** Starts an empty stamp, with 2 to the `shift` sub-pixels to a pixel's side. It must come straight after `reset`. */
export function begin(width: i32, height: i32, shift: i32): void {
  newSums(width, height, shift);
}

export function addRects(model: Model, first: usize, count: i32): void {
  for (let rect = changetype<RectInput>(first), end = rect.plus(count); rect < end; rect = rect.next) {
    // On a rectangle `quad` is exact, but for its coarser coordinates.
    if (model === Model.Clip || model === Model.Quad) addClippedRect(rect, model === Model.Quad);
    else if (loadTrap(rect.y0, rect.y1, rect.x0, rect.x1, rect.x0, rect.x1)) addRect(model);
  }
}

export function addTrapezoids(model: Model, first: usize, count: i32): void {
  for (let given = changetype<TrapezoidInput>(first), end = given.plus(count); given < end; given = given.next) {
    if (model === Model.Clip) addClippedTrapezoid(given);
    else if (loadTrap(given.y0, given.y1, given.left0, given.right0, given.left1, given.right1)) addTrap(model);
  }
}

/** Writes the pixels, top row first. Nothing may be added afterwards. */
export function finish(out: usize, floats: bool): void {
  if (floats) storeSums(out, true);
  else storeSums(out, false);
}
