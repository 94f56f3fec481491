// Turns rectangles into boxes, as writeBoxes in ../boxes.ts does: from a flat list, or straight from their cells.
// A corner goes from pixels to the thesis's fixed point, from there to steps of a sub-pixel, and then into the frame.
import {ONE, ROUNDER} from "../../../../../geometry/kernel/assembly/fixed";
import {Item, Table} from "../../../../../geometry/kernel/assembly/records";
import {highCorner, Rect} from "../../../../../geometry/kernel/assembly/rect";
import {STEP_BITS} from "./tables";

/** Fractional bits of the thesis's fixed point. */
const UNIT_BITS = 16;
const UNIT: f64 = f64(i32(1) << UNIT_BITS);
/** Pixels in the side of the largest stamp. */
const MOST_PIXELS: f64 = 4096;

/** The window that is drawn. */
@unmanaged
class Frame {
  /** x, y, x, y of its low corner, and its width, height, width, height, in steps. */
  corner: v128;
  size: v128;
  /** What is added to a fixed-point coordinate before it is cut down to steps, in every lane. */
  rounding: v128;
  /** A pixel's side has 2 to the `shift` sub-pixels. */
  shift: i32;
}

const frame = changetype<Frame>(memory.data(offsetof<Frame>(), 16));

/** Copies of one cell at an even step, as `RUN` in geometry/placed/runs.ts lays them out. Lengths are in database units. */
@unmanaged
class Run extends Item<Run> {
  primitivesBefore: i32;
  /** The index in `cells` of the cell's first number, and its count of rectangles. */
  first: i32;
  count: i32;
  copies: i32;
  /** x in the low half and y in the high half: of the first copy, and from each copy to the next. */
  place: u64;
  step: u64;
}

export function setFrame(shift: i32, rounding: i32, x: i32, y: i32, width: i32, height: i32): void {
  frame.shift = shift;
  frame.rounding = i32x4.splat(rounding);
  frame.corner = i32x4(x, y, x, y);
  frame.size = i32x4(width, height, width, height);
}

/** Scales a point and rounds it half up. */
// @inline
function nearest(point: v128, scale: f64): v128 {
  return f64x2.floor(f64x2.add(f64x2.mul(point, f64x2.splat(scale)), f64x2.splat(0.5)));
}

/** `scale` turns the two corners into fixed point. The box is clipped to the frame, and may come out empty. */
// @inline
function toBox(low: v128, high: v128, scale: f64): v128 {
  const rounder = f64x2.splat(ROUNDER);
  const a = f64x2.add(nearest(low, scale), rounder);
  const b = f64x2.add(nearest(high, scale), rounder);
  const fixed = i32x4.shl(i32x4.shuffle(a, b, 0, 2, 4, 6), frame.shift);
  const steps = i32x4.shr_s(i32x4.add(fixed, frame.rounding), UNIT_BITS - STEP_BITS);
  return i32x4.min_s(i32x4.max_s(i32x4.sub(steps, frame.corner), i32x4.splat(0)), frame.size);
}

/** Takes `count` rectangles, each two corners in float64 pixels. */
export function takeRects(from: usize, count: i32, to: usize): void {
  const corners = changetype<Table<v128>>(from);
  const boxes = changetype<Rect>(to);
  for (let i = 0; i < count; i++) boxes.plus(i).vector = toBox(corners[2 * i], corners[2 * i + 1], UNIT);
}

/** Takes the rectangles of `count` runs. `scale` turns database units into the 2⁻²⁰ pixel that the window query rounds to. */
export function placeRects(cells: usize, runs: usize, count: i32, scale: f64, to: usize): void {
  let box = changetype<Rect>(to);
  for (let run = changetype<Run>(runs), end = run.plus(count); run < end; run = run.next) {
    const first = changetype<Rect>(changetype<Table<i32>>(cells).from(run.first));
    const last = first.plus(run.count);
    let offset = i64x2.splat(run.place);
    for (let copies = run.copies; copies > 0; copies--, offset = i32x4.add(offset, i64x2.splat(run.step))) {
      for (let rect = first; rect < last; rect = rect.next, box = box.next) {
        const placed = i32x4.add(rect.vector, offset);
        const low = snap(placed, scale);
        const high = snap(highCorner(placed), scale);
        box.vector = toBox(low, high, UNIT / ONE);
      }
    }
  }
}

/** The point in the low two lanes in 2⁻²⁰ pixels, held to the largest stamp so that its fixed point cannot overflow. */
// @inline
function snap(point: v128, scale: f64): v128 {
  const snapped = nearest(f64x2.convert_low_i32x4_s(point), scale);
  return f64x2.pmin(f64x2.pmax(snapped, f64x2.splat(0)), f64x2.splat(MOST_PIXELS * ONE));
}
