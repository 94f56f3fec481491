// Cuts a block into tiles, and turns each into pixels by the cheapest route that its shapes allow.

import {loneRects, resetBackoffs} from "./backoff";
import {Cell, checkCell, isSolid, split} from "./cell";
import {addBinnedEdges, binOutline, isCurved} from "./curves";
import {took} from "./debug";
import {FRACTION_BITS} from "./fixed";
import {addFloatRects} from "./floats";
import {hasMoreRects, RECT_BATCH, rewindRects, takeAllRects, takeRects} from "./host-rects";
import {finishTile} from "./image";
import {input} from "./intake";
import {sumIntegerRects} from "./integers";
import {Goal, job} from "./job";
import {addLoneShapes} from "./lone";
import {convertManhattan} from "./manhattan";
import {startPatches} from "./patches";
import {binPolygons, PolygonBin, takePolygonBin} from "./polygon-bins";
import {none} from "./records";
import {Axis, Rect} from "./rect";
import {binRects, newRectBins, takeRectBin} from "./rect-bins";
import {fillTile, resolveFloats} from "./resolve";
import {resolveIntegers} from "./resolve-integers";
import {Route} from "./routes";
import {allocate, mark, release} from "./stack";
import {TILE, tile} from "./tile";
import {uniteShapes} from "./unite-shapes";

/** A tile with more is seldom solid, and the union finds out if it is. */
const FEW_RECTS = 256;

/** Writes the pixels of a block from `takeBlock`. Its rectangles go straight from the host to their tiles, if they can. */
export function renderBlock(block: Cell): void {
  resetBackoffs();
  convertManhattan(block);
  const curved = job.goal === Goal.Union && isCurved(block);
  if (!curved && renderBinned(block, input.rectCount)) return;
  takeAllRects(block);
  if (!curved || !(renderCurves(block) || renderBinned(block, 0))) renderHalves(block);
}

/** Returns false, having written nothing, if the block is better cut into tiles first. */
function renderCurves(block: Cell): bool {
  const start = mark();
  const columns = tilesAlong(block, Axis.X);
  const rows = tilesAlong(block, Axis.Y);
  const united = binOutline(block, columns, rows);
  took(united ? Route.Curves : Route.CurvesAbandoned);
  for (let i = 0; united && i < columns * rows; i++) {
    tile.x = (block.x0 >> FRACTION_BITS) + (i % columns) * TILE;
    tile.y = (block.y0 >> FRACTION_BITS) + (i / columns) * TILE;
    tile.width = min(TILE, (block.x1 >> FRACTION_BITS) - tile.x);
    tile.height = min(TILE, (block.y1 >> FRACTION_BITS) - tile.y);
    startPatches(0);
    addBinnedEdges(i);
    resolveFloats(i >= columns);
    finishTile();
  }
  release(start);
  return united;
}

/** Renders a cell whose sides lie between tiles, with this many more rectangles from the host. Fails if the bins get too large. */
function renderBinned(cell: Cell, fromHost: i32): bool {
  checkCell(cell);
  const start = mark();
  const columns = tilesAlong(cell, Axis.X);
  const rows = tilesAlong(cell, Axis.Y);
  const rects = newRectBins(cell, columns, rows, cell.rectCount + fromHost);
  const batch = allocate<Rect>(RECT_BATCH);
  let fits = binRects(rects, cell.rects, cell.rectsEnd);
  for (rewindRects(); fits && fromHost > 0 && hasMoreRects(); ) fits = binRects(rects, batch, takeRects(batch));
  const polygons = fits ? binPolygons(cell, columns, rows) : none<PolygonBin>();
  if (polygons.exists) {
    took(Route.Binned);
    for (let i = 0, binned = mark(); i < columns * rows; i++) {
      const part = takeRectBin(rects, i);
      takePolygonBin(polygons.plus(i), part);
      renderTile(part);
      release(binned);
    }
  }
  release(start);
  return polygons.exists;
}

// @inline
function tilesAlong(cell: Cell, axis: Axis): i32 {
  return (i32(u32(cell.box.high(axis) - cell.box.low(axis)) >> FRACTION_BITS) + TILE - 1) / TILE;
}

function renderHalves(cell: Cell): void {
  took(Route.Halved);
  const start = mark();
  // Bands are finished one at a time, so they are cut apart first.
  const axis = tilesAlong(cell, Axis.Y) > 1 ? Axis.Y : Axis.X;
  assert(tilesAlong(cell, axis) > 1, "a single tile has nothing that spans tiles");
  const high = split(cell, axis, cell.box.low(axis) + (((tilesAlong(cell, axis) / 2) * TILE) << FRACTION_BITS));
  if (!renderBinned(cell, 0)) renderHalves(cell);
  if (!renderBinned(high, 0)) renderHalves(high);
  release(start);
}

function renderTile(cell: Cell): void {
  checkCell(cell);
  convertManhattan(cell);
  tile.x = cell.x0 >> FRACTION_BITS;
  tile.y = cell.y0 >> FRACTION_BITS;
  tile.width = (cell.x1 - cell.x0) >> FRACTION_BITS;
  tile.height = (cell.y1 - cell.y0) >> FRACTION_BITS;
  if (cell.rectCount + cell.polygonCount === 0) {
    took(Route.EmptyTile);
    fillTile(false);
  } else if (job.goal === Goal.Union && cell.rectCount <= FEW_RECTS && isSolid(cell)) {
    took(Route.SolidTile);
    fillTile(true);
  } else if (job.floats || cell.polygonCount > 0 || !renderInIntegers(cell)) renderInFloats(cell);
  finishTile();
}

/** Returns false if the pixels came out wrong, which only a sum of shapes four deep can cause. */
function renderInIntegers(cell: Cell): bool {
  tile.integers = true;
  let area: f64 = 0;
  if (job.goal === Goal.Sum) area = sumIntegerRects(cell.rects, cell.rectsEnd);
  else addUnion(cell);
  // The pixels add up to the area to within 1, unless one has wrapped around and lost 4.
  const fits = resolveIntegers() > area - 2 || job.goal !== Goal.Sum;
  took(fits ? Route.IntegerTile : Route.OverflowedTile);
  return fits;
}

function renderInFloats(cell: Cell): void {
  took(Route.FloatTile);
  tile.integers = false;
  startPatches(cell.rectCount + cell.polygonCount);
  if (job.goal === Goal.Sum) addFloatRects(cell.rects, cell.rectsEnd);
  else addUnion(cell);
  resolveFloats(false);
}

function addUnion(cell: Cell): void {
  const count = cell.rectCount;
  // Rectangles have a fast union, so looking for lone ones pays only if most are.
  if (cell.polygonCount > 0) addLoneShapes(cell);
  else if (loneRects.isDue()) loneRects.note(4 * addLoneShapes(cell) >= 3 * count);
  uniteShapes(cell);
}
