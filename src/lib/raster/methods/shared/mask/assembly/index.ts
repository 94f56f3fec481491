// The mask kernel's entry points. It draws one band of rows at a time, so that its masks stay in the cache.
import {reserve} from "../../../../../geometry/kernel/assembly/stack";
import {bandEnd, placeBand, ROW_PADDING} from "./band";
import {drawRect} from "./rects";
import {resolve} from "./resolve";
import {drawTrap, SIDES} from "./traps";

export {release, reserve, reset} from "../../../../../geometry/kernel/assembly/stack";
export {setEdges} from "./band";
export {placeRects, setFrame, takeRects} from "./intake";
export {setSlopes} from "./traps";

const BAND_BYTES = 1 << 17;

/**
 * Draws `count` boxes (left, bottom, right and top in steps, inside the window), of which all after the first `rects`
 * have two sides as well. The window is `width` by `height` sub-pixels, 2 to the `shift` of them to a pixel's side.
 */
export function render(
  boxes: usize,
  sides: usize,
  rects: i32,
  count: i32,
  width: i32,
  height: i32,
  shift: i32,
  out: usize,
  kind: i32,
): void {
  const stride = ((usize(width) << 3) + ROW_PADDING) & ~15;
  const rowShift = max(31 - clz(BAND_BYTES / i32(stride) + 1), 3);
  const bands = ((height - 1) >> rowShift) + 1;
  const masks = reserve(stride << rowShift);
  memory.fill(masks, 0, stride << rowShift);
  // Each band has a linked list of its shapes. One that reaches higher moves on to the next list once it is drawn.
  const heads = reserve(usize(bands + 1) << 2);
  const links = reserve(usize(count) << 2);
  memory.fill(heads, 0xff, usize(bands + 1) << 2);
  for (let i = count - 1; i >= 0; i--) {
    const box = boxes + (usize(i) << 4);
    if (load<i32>(box) >= load<i32>(box, 8) || load<i32>(box, 4) >= load<i32>(box, 12)) continue;
    push(heads, load<i32>(box, 4) >> (6 + rowShift), links, i);
  }
  for (let band = 0; band < bands; band++) {
    const first = band << rowShift;
    placeBand(masks, stride, first, min(first + (1 << rowShift), height));
    let i = load<i32>(heads + (usize(band) << 2));
    const empty = i < 0;
    while (i >= 0) {
      const box = boxes + (usize(i) << 4);
      const next = load<i32>(links + (usize(i) << 2));
      if (load<i32>(box, 12) > bandEnd << 6) push(heads, band + 1, links, i);
      if (i < rects) drawRect(box);
      else drawTrap(box, sides + usize(i - rects) * SIDES);
      i = next;
    }
    resolve(width, height, shift, out, kind, empty);
  }
}

function push(heads: usize, band: i32, links: usize, i: i32): void {
  const head = heads + (usize(band) << 2);
  store<i32>(links + (usize(i) << 2), load<i32>(head));
  store<i32>(head, i);
}
