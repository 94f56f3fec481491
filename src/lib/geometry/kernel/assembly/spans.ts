// The two uses of a sweep's spans: area in the tile, or trapezoids for the host.
import {xAt} from "./chains";
import {spend} from "./debug";
import {addEdge, addPath, ink, inTile, tileCorner} from "./floats";
import {Span} from "./pairing";
import {Point} from "./polygons";
import {allocate} from "./stack";
import {emitTrapezoid} from "./trapezoids";

/** Goes round each span counter-clockwise. */
export function addSpans(first: Span, end: Span): void {
  const ends = allocate<Point>(4);
  for (let span = first; span < end; span = span.next) {
    addSide(span.right, span.rightStep, span.y0, span.y1, ink(), ends.plus(1), ends.plus(2));
    addSide(span.left, span.leftStep, span.y0, span.y1, -ink(), ends, ends.plus(3));
    addPath(ends, ends.plus(1), 1);
    addPath(ends.plus(2), ends.plus(3), 1);
  }
}

/** Adds a chain's edges from y0 up to y1, times `weight`. Leaves its points at those heights in `bottom` and `top`. */
function addSide(low: Point, step: i32, y0: f64, y1: f64, weight: f64, bottom: Point, top: Point): void {
  bottom.vector = f64x2(xAt(low, low.plus(step), y0), y0);
  const corner = tileCorner();
  let from = inTile(bottom.vector, corner);
  for (let reached = false; !reached; low = low.plus(step)) {
    const high = low.plus(step);
    let end = high.vector;
    reached = high.y >= y1;
    if (reached) top.vector = end = f64x2(xAt(low, high, y1), y1);
    const to = inTile(end, corner);
    addEdge(from, to, f64x2.splat(weight));
    from = to;
  }
}

// #region trapezoids
/** Cuts a span at every vertex of its two sides. */
export function emitSpan(span: Span): void {
  let left = span.left;
  let right = span.right;
  for (let y = span.y0; y < span.y1; ) {
    spend(4);
    const leftTop = left.plus(span.leftStep);
    const rightTop = right.plus(span.rightStep);
    const next = min(span.y1, min(leftTop.y, rightTop.y));
    const left0 = xAt(left, leftTop, y);
    const right0 = xAt(right, rightTop, y);
    emitTrapezoid(y, next, left0, right0, xAt(left, leftTop, next), xAt(right, rightTop, next));
    if (leftTop.y === next) left = leftTop;
    if (rightTop.y === next) right = rightTop;
    y = next;
  }
}
// #endregion
