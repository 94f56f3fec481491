// Cuts a block into tiles, and turns each into pixels by the cheapest route that its shapes allow.
import {binIntoTiles, tileCount} from "./bins";
import {Cell, checkCell, isSolid, split} from "./cell";
import {took} from "./debug";
import {FRACTION_BITS} from "./fixed";
import {addIntegerRects, resolveIntegers} from "./integers";
import {Goal, job} from "./job";
import {convertManhattan} from "./manhattan";
import {Axis} from "./rect";
import {fill, resolveFloats} from "./resolve";
import {Route} from "./routes";
import {mark, release} from "./stack";
import {addFloatRects, TILE, tile} from "./tile";
import {uniteRects} from "./unite-rects";
import {uniteShapes} from "./unite-shapes";

/** Writes the pixels of a cell whose sides lie between pixels. */
export function renderCell(cell: Cell): void {
  checkCell(cell);
  const start = mark();
  convertManhattan(cell);
  const x = cell.x0 >> FRACTION_BITS;
  const y = cell.y0 >> FRACTION_BITS;
  const width = (cell.x1 >> FRACTION_BITS) - x;
  const height = (cell.y1 >> FRACTION_BITS) - y;
  if (cell.rectCount + cell.polygonCount === 0) {
    took(Route.EmptyTile);
    fill(x, y, width, height, false);
  } else if (width > TILE || height > TILE) {
    if (!renderBinned(cell)) renderHalves(cell, height >= width ? Axis.Y : Axis.X, max(width, height));
  } else if (job.goal === Goal.Union && isSolid(cell)) {
    took(Route.SolidTile);
    fill(x, y, width, height, true);
  } else {
    tile.x = x;
    tile.y = y;
    tile.width = width;
    tile.height = height;
    if (job.floats || cell.polygonCount > 0 || !renderInIntegers(cell)) renderInFloats(cell);
  }
  release(start);
}

function renderBinned(cell: Cell): bool {
  if (cell.polygonCount > 0) return false;
  const tiles = binIntoTiles(cell);
  if (!tiles.exists) return false;
  took(Route.Binned);
  for (let i = 0, count = tileCount(cell); i < count; i++) renderCell(tiles.plus(i));
  return true;
}

/** `length` is the cell's side along the axis, in pixels. */
function renderHalves(cell: Cell, axis: Axis, length: i32): void {
  took(Route.Halved);
  const tiles = (length + TILE - 1) / TILE;
  const high = split(cell, axis, cell.box.low(axis) + (((tiles / 2) * TILE) << FRACTION_BITS));
  renderCell(high);
  renderCell(cell);
}

/** Returns false if the pixels came out wrong, which only a sum of shapes four deep can cause. */
function renderInIntegers(cell: Cell): bool {
  tile.integers = true;
  let area: f64 = 0;
  if (job.goal === Goal.Sum) area = addIntegerRects(cell.rects, cell.rectsEnd);
  else uniteRects(cell);
  // The pixels add up to the area to within 1, unless one has wrapped around and lost 4.
  const fits = resolveIntegers() > area - 2;
  took(fits ? Route.IntegerTile : Route.OverflowedTile);
  return fits;
}

function renderInFloats(cell: Cell): void {
  took(Route.FloatTile);
  tile.integers = false;
  if (job.goal === Goal.Sum) addFloatRects(cell.rects, cell.rectsEnd);
  else uniteShapes(cell, 0);
  resolveFloats();
}
