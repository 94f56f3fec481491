// The covered region of a cell with shapes at any angle: as area in the tile, or as trapezoids for the host.
//
// One sweep does for most cells. Where shapes cross too often for that, there are two ways out. Cutting the cell helps if
// it sets shapes apart, or leads to cells that one shape fills. It cannot separate edges that lie along one another or
// run through one point, and for those there is the cascade of outlines.ts.
import {Cell, checkCell, edgeCount, isSolid, split} from "./cell";
import {cross} from "./convex";
import {spend, took} from "./debug";
import {FRACTION_BITS, ONE, toPixels} from "./fixed";
import {Goal, job} from "./job";
import {emitSpans} from "./lone-pieces";
import {convertManhattan} from "./manhattan";
import {outlineEach, spansAtOnce, spansByCascade, spansOfPolygon} from "./outlines";
import {Span} from "./pairing";
import {none} from "./records";
import {Axis} from "./rect";
import {Route} from "./routes";
import {addSpans} from "./spans";
import {allocate, mark, release} from "./stack";
import {emitRect} from "./trapezoids";
import {addSolidCell, uniteRects} from "./unite-rects";

/** The crossings that one sweep may meet, for each edge. Trapezoids get more, as each cut of the cell splits some. */
const AREA_CROSSINGS: f64 = 3;
const TRAPEZOID_CROSSINGS: f64 = 8;
/** Shapes that lie deeper than this, on average, cross too often for one sweep. */
const AREA_DEPTH: f64 = 2;
const TRAPEZOID_DEPTH: f64 = 6;
/** A sweep of this many shapes is cheap, however they lie. */
const FEW = 8;
/** A cell of 2⁻¹⁰ pixel is not cut again. Its whole area is 0.00006 grey level. */
const SMALLEST: u32 = 1 << (FRACTION_BITS - 10);
/** One side of a cut has nearly all the edges if it has this many times those of the other. */
const LOPSIDED = 6;

/** What is tried before a cell is cut. */
enum Plan {
  Cut,
  Sweep,
  SweepOrCascade,
  Cascade,
}

/** How a cell's shapes lie. All are shares of the cell. */
@unmanaged
class Survey {
  /** The summed area of the shapes, and the largest. */
  depth: f64;
  largest: f64;
  /** The mean of their widths and heights. */
  extent: f64;
}

// @inline
export function uniteShapes(cell: Cell): void {
  // A tile is given two cuts to show that they help. A block of trapezoids is not, as they would leave seams.
  const before = job.goal === Goal.Trapezoids ? 0 : i32.MAX_VALUE;
  uniteCut(cell, before, before, false);
}

/**
 * The counts are the numbers of shapes that the cell's ancestors had, one cut and two cuts ago. A cell that `keptNearlyAll`
 * the edges on which a sweep has failed would fail too, so it is cut again at once. A small knot then costs no sweep at each cut.
 */
function uniteCut(cell: Cell, parentCount: i32, grandparentCount: i32, keptNearlyAll: bool): void {
  checkCell(cell);
  const start = mark();
  const forArea = job.goal !== Goal.Trapezoids;
  convertManhattan(cell);
  const count = cell.rectCount + cell.polygonCount;
  if (count === 0 || (forArea && cell.polygonCount === 0)) uniteRects(cell);
  else if (job.isUnion && isSolid(cell)) {
    if (forArea) addSolidCell(cell);
    else emitRect(cell.box);
  } else {
    const converted = mark();
    const plan =
      keptNearlyAll && isCuttable(cell) ? Plan.Cut : planFor(cell, forArea, count <= (grandparentCount / 5) * 4);
    const spans = plan === Plan.Cut ? none<Span>() : findSpans(cell, forArea, plan);
    if (!spans.exists) {
      took(Route.CellCut);
      release(converted);
      const hasFailed = keptNearlyAll || plan !== Plan.Cut;
      const high = splitLongerSide(cell);
      const highEdges = edgeCount(high) + 4 * high.rectCount;
      const lowEdges = edgeCount(cell) + 4 * cell.rectCount;
      uniteCut(high, count, parentCount, hasFailed && highEdges / LOPSIDED > lowEdges);
      uniteCut(cell, count, parentCount, hasFailed && lowEdges / LOPSIDED > highEdges);
    } else if (forArea) addSpans(spans, changetype<Span>(mark()));
    else emitSpans(spans, changetype<Span>(mark()));
  }
  release(start);
}

// @inline
function isCuttable(cell: Cell): bool {
  return max(u32(cell.x1 - cell.x0), u32(cell.y1 - cell.y0)) > SMALLEST;
}

/** `thinning` says that cuts have helped. */
function planFor(cell: Cell, forArea: bool, thinning: bool): Plan {
  if (cell.rectCount + cell.polygonCount <= FEW) return Plan.SweepOrCascade;
  const found = survey(cell);
  const small = found.extent < 0.25;
  const deep = found.depth > (forArea ? AREA_DEPTH : TRAPEZOID_DEPTH);
  const cuttingHelps = isCuttable(cell) && (small || (thinning && job.isUnion && found.largest > 0.125));
  if (!cuttingHelps) return deep ? Plan.Cascade : Plan.SweepOrCascade;
  // Rectangles that a cut rids of the polygons have a much faster union.
  const mostlyRects = forArea && cell.rectCount > 16 * (cell.polygonCount + 2);
  return deep || (small && mostlyRects) ? Plan.Cut : Plan.Sweep;
}

/** Leaves the spans on top of the stack, or gives none if the cell should be cut. */
function findSpans(cell: Cell, forArea: bool, plan: Plan): Span {
  const mayCut = isCuttable(cell);
  if (job.isUnion && cell.rectCount === 0 && cell.polygonCount === 1) return spansOfPolygon(cell.polygons, mayCut);
  const outlines = outlineEach(cell, mayCut);
  if (!outlines.exists) return none<Span>();
  if (plan !== Plan.Cascade) {
    const spans = spansAtOnce(outlines, forArea ? AREA_CROSSINGS : TRAPEZOID_CROSSINGS);
    took(spans.exists ? Route.Swept : Route.SweepAbandoned);
    if (spans.exists || plan === Plan.Sweep) return spans;
  }
  const spans = spansByCascade(outlines);
  took(spans.exists ? Route.Cascaded : Route.CascadeAbandoned);
  return spans;
}

function survey(cell: Cell): Survey {
  let sum: f64 = 0;
  let largest: f64 = 0;
  let sizes = f64x2.splat(0);
  spend(cell.rectCount);
  for (let rect = cell.rects; rect < cell.rectsEnd; rect = rect.next) {
    const width = toPixels(rect.x1) - toPixels(rect.x0);
    const height = toPixels(rect.y1) - toPixels(rect.y0);
    sizes = f64x2.add(sizes, f64x2(width, height));
    sum += width * height;
    largest = width * height > largest ? width * height : largest;
  }
  for (let polygon = cell.polygons; polygon < cell.polygonsEnd; polygon = polygon.next) {
    spend(polygon.edgeCount);
    const corner = polygon.low.vector;
    let twice: f64 = 0;
    for (let point = polygon.first; point < polygon.last; point = point.next) {
      twice += cross(f64x2.sub(point.vector, corner), f64x2.sub(point.next.vector, corner));
    }
    const area = abs(twice) * 0.5;
    sizes = f64x2.add(sizes, f64x2.sub(polygon.high.vector, corner));
    sum += area;
    largest = area > largest ? area : largest;
  }
  const width = f64(u32(cell.x1 - cell.x0)) / ONE;
  const height = f64(u32(cell.y1 - cell.y0)) / ONE;
  const found = allocate<Survey>();
  found.depth = sum / (width * height);
  found.largest = largest / (width * height);
  const shares = f64x2.extract_lane(sizes, 0) / width + f64x2.extract_lane(sizes, 1) / height;
  found.extent = shares / f64(2 * (cell.rectCount + cell.polygonCount));
  return found;
}

/** Cuts at a power of two fall between pixels while they can. */
function splitLongerSide(cell: Cell): Cell {
  const width = u32(cell.x1 - cell.x0);
  const height = u32(cell.y1 - cell.y0);
  const axis = width < height ? Axis.Y : Axis.X;
  return split(cell, axis, cell.box.low(axis) + (1 << (31 - clz(max(width, height) - 1))));
}
