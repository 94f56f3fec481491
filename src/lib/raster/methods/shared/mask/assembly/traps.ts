import {bandEnd, bandStart, boxMask, light, lightRun, origin, stride} from "./band";

/** Bytes for a trapezoid's two sides. Each is four f64: the normal, the offset, and its row of the slope table. */
export const SIDES: usize = 64;

let slopes: usize = 0;
let distances = 0;

export function setSlopes(at: usize, columns: i32): void {
  slopes = at;
  distances = columns;
}

/** What lies to the left of a side, as leftOfSide in ../model.ts gives it. */
function leftOf(row: usize, distance: i64, reach: i32): u64 {
  if (distance <= -reach) return -1;
  if (distance >= reach) return 0;
  const column = (u32((i32(distance) + reach) >> 8) * u32(distances)) / u32((reach >> 7) + 1);
  return load<u64>(row + (usize(column) << 3));
}

/** The first column past the place `x`, held to the columns from `least` to `most`. */
function columnPast(x: f64, least: i32, most: i32): i32 {
  return x < f64(least) ? least : x >= f64(most) ? most : i32(x) + 1;
}

/** Draws the part of a trapezoid that lies in the band. The tables are read only where a side is within reach. */
export function drawTrap(box: usize, sides: usize): void {
  const x0 = load<i32>(box);
  const x1 = load<i32>(box, 8);
  const y0 = max(load<i32>(box, 4), bandStart << 6);
  const y1 = min(load<i32>(box, 12), bandEnd << 6);
  const firstColumn = x0 >> 6;
  const endColumn = (x1 + 63) >> 6;
  const leftX = i64(load<f64>(sides));
  const leftY = i64(load<f64>(sides, 8));
  const leftRow = slopes + (usize(i32(load<f64>(sides, 24)) * distances) << 3);
  const leftReach = i32(leftX + abs(leftY)) >> 1;
  const rightX = i64(load<f64>(sides, 32));
  const rightY = i64(load<f64>(sides, 40));
  const rightRow = slopes + (usize(i32(load<f64>(sides, 56)) * distances) << 3);
  const rightReach = i32(rightX + abs(rightY)) >> 1;
  // Columns for each unit of distance. The addend keeps it finite for a side that is flat, or is not there.
  const leftScale = 1 / (load<f64>(sides) + 1e-30);
  const rightScale = 1 / (load<f64>(sides, 32) + 1e-30);
  let left = i64(load<f64>(sides, 16)) + leftY * (y0 >> 6);
  let right = i64(load<f64>(sides, 48)) + rightY * (y0 >> 6);
  for (let y = y0 >> 6; y << 6 < y1; y++, left += leftY, right += rightY) {
    const bottom = max(y0 - (y << 6), 0);
    const top = min(y1 - (y << 6), 64);
    const row = origin + usize(y) * stride;
    // Half a unit of distance outweighs the rounding of these products, and changes no comparison of whole units.
    const start = columnPast((f64(-leftReach - left) + 0.5) * leftScale, firstColumn, endColumn);
    const end = columnPast((f64(rightReach - right) - 0.5) * rightScale, firstColumn, endColumn);
    const solid = columnPast((f64(leftReach - left) - 0.5) * leftScale, (x0 + 63) >> 6, endColumn);
    const solidEnd = columnPast((f64(-rightReach - right) + 0.5) * rightScale, firstColumn, x1 >> 6);
    for (let x = start; x < end; x++) {
      if (x === solid && solid < solidEnd) {
        inline.always(
          lightRun(row + (usize(x) << 3), row + (usize(solidEnd) << 3), inline.always(boxMask(0, bottom, 64, top))),
        );
        x = solidEnd - 1;
        continue;
      }
      const inBox = inline.always(boxMask(max(x0 - (x << 6), 0), bottom, min(x1 - (x << 6), 64), top));
      const pastLeft = ~inline.always(leftOf(leftRow, left + leftX * x, leftReach));
      light(row + (usize(x) << 3), inBox & pastLeft & inline.always(leftOf(rightRow, right + rightX * x, rightReach)));
    }
  }
}
