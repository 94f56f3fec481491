// The covered region of a cell with shapes at any angle: as area in the tile, or as trapezoids for the host.
// The cell is cut for as long as it is too busy to sweep, or until one shape fills it and hides all the others.
import {Cell, checkCell, isSolid, split} from "./cell";
import {took} from "./debug";
import {FRACTION_BITS, ONE, toPixels} from "./fixed";
import {Goal, job} from "./job";
import {convertManhattan} from "./manhattan";
import {Axis} from "./rect";
import {Route} from "./routes";
import {addSpans, emitCell, emitSpans} from "./spans";
import {allocate, mark, release} from "./stack";
import {Span, Sweep, sweep} from "./sweep";
import {addSolidCell, uniteRects} from "./unite-rects";

/** How often a sweep may visit each chain, on average. Trapezoids get more, as each cut of the cell splits some. */
const AREA_BUDGET: f64 = 40;
const TRAPEZOID_BUDGET: f64 = 512;
/** A cell with more `crowding` than this is cut without trying a sweep. */
const CROWDED: f64 = 10;
/** After a failed sweep, at most this many cuts are made before the next is tried. */
const MOST_CUTS_UNTRIED = 3;
/** A cell of 2⁻¹⁰ pixel is not cut again. Its whole area is 0.00006 grey level. */
const SMALLEST: u32 = 1 << (FRACTION_BITS - 10);

/** `cutsFirst` is the number of cuts to make before a sweep is worth trying. */
export function uniteShapes(cell: Cell, cutsFirst: i32): void {
  checkCell(cell);
  const start = mark();
  const forArea = job.goal !== Goal.Trapezoids;
  convertManhattan(cell);
  if (forArea && cell.polygonCount === 0) uniteRects(cell);
  else if (!(job.isUnion && isSolid(cell))) sweepOrCut(cell, forArea, cutsFirst);
  else if (forArea) addSolidCell(cell);
  else emitCell(cell);
  release(start);
}

function sweepOrCut(cell: Cell, forArea: bool, cutsFirst: i32): void {
  const width = u32(cell.x1 - cell.x0);
  const height = u32(cell.y1 - cell.y0);
  const side = max(width, height);
  const smallest = side <= SMALLEST;
  const mayCutUntried = forArea && !smallest && cell.rectCount + cell.polygonCount > 6;
  const crowded = mayCutUntried && crowding(cell) > CROWDED;
  if (crowded) cutsFirst = 0;
  else if (mayCutUntried && cutsFirst > 0) cutsFirst--;
  else {
    const state = allocate<Sweep>();
    const budget = smallest ? Infinity : forArea ? AREA_BUDGET : TRAPEZOID_BUDGET;
    const spans = sweep(state, cell, budget, smallest ? 4 / ONE : 0);
    took(spans.exists ? Route.Swept : Route.SweepAbandoned);
    if (spans.exists) {
      if (forArea) addSpans(spans, changetype<Span>(mark()));
      else emitSpans(spans, changetype<Span>(mark()));
      return;
    }
    // Each cut about halves the visits to a chain, so the earlier the sweep gave up, the more cuts are needed.
    const climbed = u32(state.y * ONE - f64(cell.y0)) | 1;
    cutsFirst = min(MOST_CUTS_UNTRIED, 31 - i32(clz(height / climbed)));
    release(changetype<usize>(state));
  }
  // A narrower cell has fewer chains to visit, while a lower one has as many, so vertical cuts are preferred. But
  // where crossings are the trouble, shapes lie deep, and a square cell is the likeliest to be filled by one of them.
  const axis = width < (forArea && !crowded ? side : side >> 2) ? Axis.Y : Axis.X;
  const length = axis === Axis.Y ? height : width;
  took(Route.CellCut);
  // Cuts at a power of two fall between pixels while they can.
  const high = split(cell, axis, cell.box.low(axis) + (1 << (31 - clz(length - 1))));
  uniteShapes(high, cutsFirst);
  uniteShapes(cell, cutsFirst);
}

/** How often a sweep of the cell would visit each shape if none crossed: once for each event within its heights. */
function crowding(cell: Cell): f64 {
  const bottom = toPixels(cell.y0);
  const top = toPixels(cell.y1);
  let heights: f64 = 0;
  let events = 0;
  for (let polygon = cell.polygons; polygon < cell.polygonsEnd; polygon = polygon.next) {
    heights += polygon.y1 - polygon.y0;
    events += i32(polygon.y0 > bottom) + i32(polygon.y1 < top);
  }
  for (let rect = cell.rects; rect < cell.rectsEnd; rect = rect.next) {
    heights += toPixels(rect.y1) - toPixels(rect.y0);
    events += i32(rect.y0 > cell.y0) + i32(rect.y1 < cell.y1);
  }
  return (f64(events) * heights) / (top - bottom) / f64(cell.rectCount + cell.polygonCount);
}
