// The two uses of a sweep's spans: area in the tile, or trapezoids for the host.
import {Cell} from "./cell";
import {xAt} from "./chains";
import {spend} from "./debug";
import {toPixels} from "./fixed";
import {Point} from "./polygons";
import {Span} from "./sweep";
import {addEdge} from "./tile";

/** A span is what lies right of its left side, less what lies right of its right side. */
export function addSpans(first: Span, end: Span): void {
  for (let span = first; span < end; span = span.next) {
    addSide(span.left, span.leftStep, span.y0, span.y1, 1);
    addSide(span.right, span.rightStep, span.y0, span.y1, -1);
  }
}

function addSide(low: Point, step: i32, y: f64, top: f64, sign: f64): void {
  let x = xAt(low, low.plus(step), y);
  for (; y < top; low = low.plus(step)) {
    const high = low.plus(step);
    const nextX = high.y > top ? xAt(low, high, top) : high.x;
    const nextY = high.y > top ? top : high.y;
    addEdge(x, y, nextX, nextY, sign);
    x = nextX;
    y = nextY;
  }
}

/** Hands the host a trapezoid: its heights, then its left and right x at the bottom and at the top. */
declare function trapezoid(y0: f64, y1: f64, left0: f64, right0: f64, left1: f64, right1: f64): void;

export function emitCell(cell: Cell): void {
  const left = toPixels(cell.x0);
  const right = toPixels(cell.x1);
  trapezoid(toPixels(cell.y0), toPixels(cell.y1), left, right, left, right);
}

// #region trapezoids
/** Cuts each span at every vertex of its two sides. */
export function emitSpans(first: Span, end: Span): void {
  for (let span = first; span < end; span = span.next) {
    let left = span.left;
    let right = span.right;
    for (let y = span.y0; y < span.y1; ) {
      spend(4);
      const leftTop = left.plus(span.leftStep);
      const rightTop = right.plus(span.rightStep);
      const next = min(span.y1, min(leftTop.y, rightTop.y));
      const left0 = xAt(left, leftTop, y);
      const right0 = xAt(right, rightTop, y);
      trapezoid(y, next, left0, right0, xAt(left, leftTop, next), xAt(right, rightTop, next));
      if (leftTop.y === next) left = leftTop;
      if (rightTop.y === next) right = rightTop;
      y = next;
    }
  }
}
// #endregion
