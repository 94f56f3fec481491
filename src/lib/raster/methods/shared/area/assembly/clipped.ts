// The area that clipping a primitive to each pixel leaves, in closed form.
import {RectInput, TrapezoidInput} from "./input";
import {addCorner, addStep, roundShade, rowOfMarks, sums} from "./sums";
import {toFixed, UNIT} from "./trap";

// @inline
function within(value: f64, low: f64, high: f64): f64 {
  return f64x2.extract_lane(f64x2.pmin(f64x2.pmax(f64x2.splat(value), f64x2.splat(low)), f64x2.splat(high)), 0);
}

// @inline
function inBand(coordinate: f64, low: i32, high: i32, rounded: bool): f64 {
  return within(rounded ? f64(toFixed(coordinate)) / UNIT : coordinate, low, high);
}

// @inline
function addPoint(x: f64, y: f64, sign: f64): void {
  addCorner(i32(x), i32(y), x - floor(x), y - floor(y), sign);
}

/** A rectangle's area in each pixel follows from its four corners alone. If `rounded`, they go to fixed point first. */
export function addClippedRect(rect: RectInput, rounded: bool): void {
  const x0 = inBand(rect.x0, 0, sums.width, rounded);
  const y0 = inBand(rect.y0, sums.start, sums.end, rounded);
  const x1 = inBand(rect.x1, 0, sums.width, rounded);
  const y1 = inBand(rect.y1, sums.start, sums.end, rounded);
  if (x0 >= x1 || y0 >= y1) return;
  addPoint(x0, y0, 1);
  addPoint(x1, y0, -1);
  addPoint(x0, y1, -1);
  addPoint(x1, y1, 1);
}

/** The share of a pixel's width that lies left of a side, which runs from `least` to `most` in x, from the pixel's left. */
// @inline
function meanLeftOf(least: f64, most: f64): f64 {
  if (most <= 0) return 0;
  if (least >= 1) return 1;
  if (least === most) return least;
  const enters = within(least, 0, 1);
  const leaves = within(most, 0, 1);
  return ((leaves - enters) * (enters + leaves) * 0.5 + (most - leaves)) / (most - least);
}

/** Between the pixels that the sides pass through, each pixel of a row has the trapezoid's whole height in that row. */
export function addClippedTrapezoid(given: TrapezoidInput): void {
  const y0 = given.y0;
  const y1 = given.y1;
  if (!(y0 < y1)) return;
  const width = f64(sums.width);
  // Lane 0 is for the left side, and lane 1 for the right.
  const feet = f64x2(given.left0, given.right0);
  const slopes = f64x2.div(f64x2.sub(f64x2(given.left1, given.right1), feet), f64x2.splat(y1 - y0));
  for (let y = i32(within(y0, sums.start, sums.end)); y < y1 && y < sums.end; y++) {
    const low = within(y, y0, y1);
    const high = within(y + 1, y0, y1);
    const atLow = f64x2.add(feet, f64x2.mul(slopes, f64x2.splat(low - y0)));
    const atHigh = f64x2.add(feet, f64x2.mul(slopes, f64x2.splat(high - y0)));
    const leftLeast = f64x2.extract_lane(f64x2.pmin(atLow, atHigh), 0);
    const leftMost = f64x2.extract_lane(f64x2.pmax(atLow, atHigh), 0);
    const rightLeast = f64x2.extract_lane(f64x2.pmin(atLow, atHigh), 1);
    const rightMost = f64x2.extract_lane(f64x2.pmax(atLow, atHigh), 1);
    const end = ceil(within(rightMost, 0, width));
    let before: f64 = 0;
    for (let x = floor(within(leftLeast, 0, width)); x < end; ) {
      const across = meanLeftOf(rightLeast - x, rightMost - x) - meanLeftOf(leftLeast - x, leftMost - x);
      const shade = roundShade(across * (high - low));
      addStep(rowOfMarks(y), i32(x), 0, shade - before);
      before = shade;
      x = x >= leftMost && x + 1 < rightLeast ? floor(rightLeast) : x + 1;
    }
    addStep(rowOfMarks(y), i32(end), 0, -before);
  }
}
