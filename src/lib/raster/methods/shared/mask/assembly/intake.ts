// Turns rectangles into boxes, as writeBoxes in ../boxes.ts does: from a flat list, or straight from their cells.

let shift = 0;
let rounding = i32x4.splat(0);
let corner = i32x4.splat(0);
let size = i32x4.splat(0);

/** The frame is in steps, and has 2 to the `shiftBy` sub-pixels to a pixel's side. */
export function setFrame(shiftBy: i32, addend: i32, x: i32, y: i32, width: i32, height: i32): void {
  shift = shiftBy;
  rounding = i32x4.splat(addend);
  corner = i32x4(x, y, x, y);
  size = i32x4(width, height, width, height);
}

function nearest(pair: v128, scale: f64): v128 {
  return f64x2.floor(f64x2.add(f64x2.mul(pair, f64x2.splat(scale)), f64x2.splat(0.5)));
}

/** The last addend leaves each whole number in the low 32 bits of its lane. */
function toFixed(pair: v128, scale: f64): v128 {
  return f64x2.add(nearest(pair, scale), f64x2.splat(f64(u64(3) << 51)));
}

/** `scale` turns the two corners into fixed point. */
function toBox(low: v128, high: v128, scale: f64): v128 {
  const fixed = i32x4.shuffle(inline.always(toFixed(low, scale)), inline.always(toFixed(high, scale)), 0, 2, 4, 6);
  const steps = i32x4.shr_s(i32x4.add(i32x4.shl(fixed, shift), rounding), 10);
  return i32x4.min_s(i32x4.max_s(i32x4.sub(steps, corner), i32x4.splat(0)), size);
}

/** Takes `count` rectangles of four f64. */
export function takeRects(from: usize, count: usize, to: usize): void {
  for (const end = to + (count << 4); to < end; from += 32, to += 16) {
    v128.store(to, inline.always(toBox(v128.load(from), v128.load(from, 16), 65536)));
  }
}

/** Takes `count` runs, laid out as in ../../placed/runs.ts. `steps` is what the window query rounds by. */
export function placeRects(cells: usize, runs: usize, count: usize, steps: f64, to: usize): void {
  for (const last = runs + (count << 5); runs < last; runs += 32) {
    const first = cells + (load<usize>(runs, 4) << 2);
    const end = first + (load<usize>(runs, 8) << 4);
    let offset = v128.load64_splat(runs, 16);
    for (let copies = load<i32>(runs, 12); copies > 0; copies--) {
      for (let at = first; at < end; at += 16, to += 16) {
        const rect = i32x4.add(v128.load(at), offset);
        const low = inline.always(withinStamp(rect, steps));
        const high = inline.always(withinStamp(i32x4.shuffle(rect, rect, 2, 3, 2, 3), steps));
        v128.store(to, inline.always(toBox(low, high, 1.0 / 16)));
      }
      offset = i32x4.add(offset, v128.load64_splat(runs, 24));
    }
  }
}

/** A corner in 2⁻²⁰ pixels, held to the largest stamp so that its fixed point cannot overflow. */
function withinStamp(point: v128, steps: f64): v128 {
  const snapped = nearest(f64x2.convert_low_i32x4_s(point), steps);
  return f64x2.pmin(f64x2.pmax(snapped, f64x2.splat(0)), f64x2.splat(f64(u64(4096) << 20)));
}
