// The mask kernel's entry points. It draws one band of rows at a time, so that its masks stay in the cache.
// docs/kernels.md is the map of this folder.
import {END_OF_LIST, newBandLists} from "../../../../../geometry/kernel/assembly/band-lists";
import {Rect} from "../../../../../geometry/kernel/assembly/rect";
import {reserve} from "../../../../../geometry/kernel/assembly/stack";
import {band, ROW_PADDING, Subpixel} from "./band";
import {drawRect} from "./rects";
import {Output, resolve} from "./resolve";
import {Side, STEP_BITS, STEPS} from "./tables";
import {drawTrap} from "./traps";

export {release, reserve, reset} from "../../../../../geometry/kernel/assembly/stack";
export {placeRects, setFrame, takeRects} from "./intake";
export {setEdges, setSlopes} from "./tables";

const BAND_BYTES = 1 << 17;

/**
 * Draws `count` boxes (in steps, inside the window), of which all after the first `rects` are trapezoids and have two
 * sides as well. The window is `width` by `height` sub-pixels, with 2 to the `shift` of them to a pixel's side.
 */
export function render(
  boxesAt: usize,
  sidesAt: usize,
  rects: i32,
  count: i32,
  width: i32,
  height: i32,
  shift: i32,
  out: usize,
  kind: Output,
): void {
  assert(shift >= 0 && shift <= 2, "a pixel's side has 1, 2 or 4 sub-pixels");
  const boxes = changetype<Rect>(boxesAt);
  const sides = changetype<Side>(sidesAt);
  band.stride = (usize(width) * sizeof<u64>() + ROW_PADDING) & ~15;
  // A band has 2 to the `rowBits` rows: as many as fit, and at least 8.
  const rowBits = max(31 - clz(BAND_BYTES / i32(band.stride) + 1), 3);
  const bands = ((height - 1) >> rowBits) + 1;
  band.masks = changetype<Subpixel>(reserve(band.stride << rowBits));
  memory.fill(band.masks.address, 0, band.stride << rowBits);

  const lists = newBandLists(bands, count);
  for (let i = count - 1; i >= 0; i--) {
    const box = boxes.plus(i);
    if (box.x0 >= box.x1 || box.y0 >= box.y1) continue;
    assert(box.x0 >= 0 && box.y0 >= 0, "a box must lie in the window");
    assert(box.x1 <= width * STEPS && box.y1 <= height * STEPS, "a box must lie in the window");
    lists.push(box.y0 >> (STEP_BITS + rowBits), i);
  }

  for (let index = 0; index < bands; index++) {
    band.start = index << rowBits;
    band.end = min((index + 1) << rowBits, height);
    for (let i = lists.heads[index]; i !== END_OF_LIST; ) {
      const box = boxes.plus(i);
      const next = lists.links[i];
      if (box.y1 > band.end * STEPS) lists.push(index + 1, i);
      if (i < rects) drawRect(box);
      else drawTrap(box, sides.plus(2 * (i - rects)), sides.plus(2 * (i - rects) + 1));
      i = next;
    }
    resolve(width, height, shift, out, kind, lists.heads[index] === END_OF_LIST);
  }
}
