// The two uses of a sweep's spans: area in the tile, or trapezoids for the host.
import {xAt} from "./chains";
import {SPAN, Span} from "./sweep";
import {addEdge} from "./tile";

export function addSpans(start: usize, end: usize): void {
  for (let at = start; at < end; at += SPAN) {
    const span = changetype<Span>(at);
    addSide(span.left, span.leftStep, span.y0, span.y1, 1);
    addSide(span.right, span.rightStep, span.y0, span.y1, -1);
  }
}

function addSide(point: usize, step: isize, y: f64, top: f64, sign: f64): void {
  let x = xAt(point, point + step, y);
  for (; y < top; point += step) {
    let nextX = load<f64>(point + step);
    let nextY = load<f64>(point + step, 8);
    if (nextY > top) {
      nextX = xAt(point, point + step, top);
      nextY = top;
    }
    inline.always(addEdge(x, y, nextX, nextY, sign));
    x = nextX;
    y = nextY;
  }
}

/** Hands the host a trapezoid: its heights, then its left and right x at the bottom and at the top. */
export declare function trapezoid(y0: f64, y1: f64, left0: f64, right0: f64, left1: f64, right1: f64): void;

// #region trapezoids
/** Cuts each span at every vertex of its two sides. */
export function emitSpans(start: usize, end: usize): void {
  for (let at = start; at < end; at += SPAN) {
    const span = changetype<Span>(at);
    let left = span.left;
    let right = span.right;
    for (let y = span.y0; y < span.y1; ) {
      const leftTop = left + span.leftStep;
      const rightTop = right + span.rightStep;
      const next = min(span.y1, min(load<f64>(leftTop, 8), load<f64>(rightTop, 8)));
      const left0 = xAt(left, leftTop, y);
      const right0 = xAt(right, rightTop, y);
      trapezoid(y, next, left0, right0, xAt(left, leftTop, next), xAt(right, rightTop, next));
      if (load<f64>(leftTop, 8) === next) left = leftTop;
      if (load<f64>(rightTop, 8) === next) right = rightTop;
      y = next;
    }
  }
}
// #endregion
