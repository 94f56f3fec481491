// In a merged fracture, a shape that neither overlaps another nor abuts one side by side keeps its own pieces, and needs
// no sweep. The host joins a rectangle to one that it has had before, so all pieces must still leave in the order of
// their tops. The lone shapes therefore wait in that order, and go out between the sweep's spans.
import {Cell} from "./cell";
import {Chain, pushPolygonChains} from "./chains";
import {convexTurn} from "./convex";
import {took} from "./debug";
import {toPixels} from "./fixed";
import {findJoined} from "./lone";
import {Span} from "./pairing";
import {Polygon} from "./polygons";
import {Item, none} from "./records";
import {Rect} from "./rect";
import {Route} from "./routes";
import {sort} from "./sort";
import {emitSpan} from "./spans";
import {allocate, mark, release} from "./stack";
import {emitRect} from "./trapezoids";

/** Fewer shapes are swept as quickly. */
const FEWEST_SHAPES = 16;

/** It has either a rectangle or a span. */
@unmanaged
class LoneShape extends Item<LoneShape> {
  top: f64;
  rect: Rect;
  span: Span;
}

@unmanaged
class Waiting {
  next: LoneShape;
  end: LoneShape;
}

const waiting = changetype<Waiting>(memory.data(offsetof<Waiting>(), 8));

/** Takes a block's lone shapes out of it, and keeps them on the stack until `emitLoneShapesUpTo` reaches them. */
export function setLoneShapesAside(block: Cell): void {
  const count = block.rectCount + block.polygonCount;
  if (count < FEWEST_SHAPES) return;
  const start = mark();
  const first = allocate<LoneShape>(count);
  let copy = allocate<Rect>(block.rectCount);
  let span = allocate<Span>(block.polygonCount);
  const searchStart = mark();
  let joined = findJoined(block);
  if (joined.address === 0) {
    release(start);
    return;
  }
  took(Route.LonePieces);
  let lone = first;
  let keptRects = block.rects;
  for (let rect = block.rects; rect < block.rectsEnd; rect = rect.next, joined = joined.from(1)) {
    keptRects.vector = copy.vector = rect.vector;
    lone.top = toPixels(copy.y1);
    lone.rect = copy;
    keptRects = keptRects.nextIf(joined[0]);
    copy = copy.nextIf(!joined[0]);
    lone = lone.nextIf(!joined[0]);
  }
  block.rectsEnd = keptRects;
  let keptPolygons = block.polygons;
  for (let polygon = block.polygons; polygon < block.polygonsEnd; polygon = polygon.next, joined = joined.from(1)) {
    if (!joined[0] && toSpan(polygon, span)) {
      lone.top = span.y1;
      lone.rect = none<Rect>();
      lone.span = span;
      span = span.next;
      lone = lone.next;
    } else {
      keptPolygons.copyFrom(polygon);
      keptPolygons = keptPolygons.next;
    }
  }
  block.polygonsEnd = keptPolygons;
  release(searchStart);
  sort(first, lone);
  waiting.next = first;
  waiting.end = lone;
}

/** A convex polygon is one span, unless its first vertex lies in the middle of a side and so cuts that chain in two. */
function toSpan(polygon: Polygon, span: Span): bool {
  const turn = convexTurn(polygon);
  if (turn === 0) return false;
  const chains = changetype<Chain>(mark());
  pushPolygonChains(polygon, turn, 0);
  const isSpan = mark() === chains.plus(2).address;
  if (isSpan) {
    const left = chains.nextIf(chains.winding < 0);
    const right = chains.nextIf(chains.winding > 0);
    span.y0 = left.bottom;
    span.y1 = left.top;
    span.left = left.point;
    span.leftStep = left.step;
    span.right = right.point;
    span.rightStep = right.step;
  }
  release(chains.address);
  return isSpan;
}

export function emitLoneShapesUpTo(y: f64): void {
  for (; waiting.next < waiting.end && waiting.next.top <= y; waiting.next = waiting.next.next) {
    if (waiting.next.rect.exists) emitRect(waiting.next.rect);
    else emitSpan(waiting.next.span);
  }
}

/** Emits a sweep's spans, and between them the lone shapes that end as low. */
export function emitSpans(first: Span, end: Span): void {
  for (let span = first; span < end; span = span.next) {
    emitLoneShapesUpTo(span.y1);
    emitSpan(span);
  }
}
