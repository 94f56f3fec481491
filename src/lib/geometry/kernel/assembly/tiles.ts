// Cuts a block into tiles, and turns each into pixels by the cheapest route that its shapes allow.

import {Cell, checkCell, isSolid, split} from "./cell";
import {took} from "./debug";
import {FRACTION_BITS} from "./fixed";
import {addFloatRects} from "./floats";
import {sumIntegerRects, resolveIntegers} from "./integers";
import {finishBox} from "./image";
import {Goal, job} from "./job";
import {addLoneShapes} from "./lone";
import {convertManhattan} from "./manhattan";
import {Bin, binPolygons, takeBin} from "./polygon-bins";
import {none} from "./records";
import {startPatches} from "./patches";
import {Axis} from "./rect";
import {binRects} from "./rect-bins";
import {fillTile, resolveFloats} from "./resolve";
import {Route} from "./routes";
import {mark, release} from "./stack";
import {TILE, tile} from "./tile";
import {uniteShapes} from "./unite-shapes";

export function renderBlock(block: Cell): void {
  backoff.tilesToSkip = backoff.pause = 0;
  renderCell(block);
}

/** Writes the pixels of a cell whose sides lie between pixels. */
function renderCell(cell: Cell): void {
  checkCell(cell);
  const start = mark();
  convertManhattan(cell);
  const x = cell.x0 >> FRACTION_BITS;
  const y = cell.y0 >> FRACTION_BITS;
  const width = (cell.x1 >> FRACTION_BITS) - x;
  const height = (cell.y1 >> FRACTION_BITS) - y;
  if (width <= TILE && height <= TILE) {
    tile.x = x;
    tile.y = y;
    tile.width = width;
    tile.height = height;
    renderTile(cell);
    finishBox(x, y, width, height);
  } else if (!renderBinned(cell, tilesIn(width), tilesIn(height))) {
    // Bands are finished one at a time, so they are cut apart first.
    if (height > TILE) renderHalves(cell, Axis.Y, height);
    else renderHalves(cell, Axis.X, width);
  }
  release(start);
}

function renderTile(cell: Cell): void {
  if (cell.rectCount + cell.polygonCount === 0) {
    took(Route.EmptyTile);
    fillTile(false);
  } else if (job.goal === Goal.Union && isSolid(cell)) {
    took(Route.SolidTile);
    fillTile(true);
  } else if (job.floats || cell.polygonCount > 0 || !renderInIntegers(cell)) renderInFloats(cell);
}

function renderBinned(cell: Cell, columns: i32, rows: i32): bool {
  const start = mark();
  const tiles = binRects(cell, columns, rows);
  const bins = tiles.exists ? binPolygons(cell, columns, rows) : none<Bin>();
  if (!bins.exists) {
    release(start);
    return false;
  }
  took(Route.Binned);
  for (let i = 0, binned = mark(); i < columns * rows; i++) {
    takeBin(bins.plus(i), tiles.plus(i));
    renderCell(tiles.plus(i));
    release(binned);
  }
  return true;
}

// @inline
function tilesIn(length: i32): i32 {
  return (length + TILE - 1) / TILE;
}

/** `length` is the cell's side along the axis, in pixels. */
function renderHalves(cell: Cell, axis: Axis, length: i32): void {
  took(Route.Halved);
  const high = split(cell, axis, cell.box.low(axis) + (((tilesIn(length) / 2) * TILE) << FRACTION_BITS));
  renderCell(cell);
  renderCell(high);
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
  resolveFloats();
}

/** Tiles of one stamp tend to be alike. So where few rectangles were lone, the next tiles are not searched for any. */
@unmanaged
class Backoff {
  tilesToSkip: i32;
  /** This doubles with each search in a row that did not pay. */
  pause: i32;
}

const backoff = changetype<Backoff>(memory.data(offsetof<Backoff>(), 8));

function addUnion(cell: Cell): void {
  const count = cell.rectCount;
  if (cell.polygonCount > 0) addLoneShapes(cell);
  else if (backoff.tilesToSkip > 0) backoff.tilesToSkip--;
  else if (4 * addLoneShapes(cell) >= 3 * count) backoff.pause = 0;
  else backoff.tilesToSkip = backoff.pause = 2 * backoff.pause + 3;
  uniteShapes(cell);
}
