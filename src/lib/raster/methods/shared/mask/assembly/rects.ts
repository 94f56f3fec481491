import {across, bandEnd, bandStart, boxMask, light, lightRun, origin, stride} from "./band";

/** Draws the part of a rectangle that lies in the band. Only its first and last rows and columns need the tables. */
export function drawRect(box: usize): void {
  const x0 = load<i32>(box);
  const x1 = load<i32>(box, 8);
  const y0 = max(load<i32>(box, 4), bandStart << 6);
  const y1 = min(load<i32>(box, 12), bandEnd << 6);
  const firstColumn = x0 >> 6;
  const lastColumn = (x1 - 1) >> 6;
  const firstRow = y0 >> 6;
  const lastRow = (y1 - 1) >> 6;
  // In a single column or row, the first and the last are the same, and it does no harm to draw both.
  const left = x0 & 63;
  const leftEnd = min(x1 - (firstColumn << 6), 64);
  const rightStart = max(x0 - (lastColumn << 6), 0);
  const right = x1 - (lastColumn << 6);
  const last = usize(lastColumn - firstColumn) << 3;
  const start = origin + usize(firstRow) * stride + (usize(firstColumn) << 3);
  const end = start + usize(lastRow - firstRow) * stride;
  inline.always(drawRow(start, last, left, leftEnd, rightStart, right, y0 & 63, min(y1 - (firstRow << 6), 64)));
  if (end === start) return;
  inline.always(drawRow(end, last, left, leftEnd, rightStart, right, 0, y1 - (lastRow << 6)));
  const leftMask = across(left, leftEnd);
  const rightMask = across(rightStart, right);
  const step = stride;
  if (last <= 16) {
    const middle: u64 = last === 16 ? -1 : 0;
    for (let at = start + step; at < end; at += step) {
      light(at, leftMask);
      light(at + 8, middle);
      light(at + last, rightMask);
    }
    return;
  }
  for (let at = start + step; at < end; at += step) {
    light(at, leftMask);
    for (let pair = at + 8; pair < at + last - 16; pair += 16) v128.store(pair, i64x2.splat(-1));
    v128.store(at + last - 16, i64x2.splat(-1));
    light(at + last, rightMask);
  }
}

function drawRow(
  at: usize,
  last: usize,
  left: i32,
  leftEnd: i32,
  rightStart: i32,
  right: i32,
  bottom: i32,
  top: i32,
): void {
  light(at, inline.always(boxMask(left, bottom, leftEnd, top)));
  inline.always(lightRun(at + 8, at + last, inline.always(boxMask(0, bottom, 64, top))));
  light(at + last, inline.always(boxMask(rightStart, bottom, right, top)));
}
