// Sorts polygons into the tiles of a cell. Most lie in one tile, and are only linked into its list. The others are halved
// until each piece does.
import {Cell} from "./cell";
import {spend} from "./debug";
import {ROUNDER, toPixels} from "./fixed";
import {clip, Point, Polygon} from "./polygons";
import {Item, none} from "./records";
import {Axis, half, highCorner, lowCorner, Side} from "./rect";
import {allocate} from "./stack";
import {TILE} from "./tile";

/** A tile's polygons, linked in their order. */
@unmanaged
export class PolygonBin extends Item<PolygonBin> {
  first: Polygon;
  last: Polygon;
  count: i32;
}

@unmanaged
class Bins {
  /** The cell's low corner, in pixels. */
  corner: v128;
  /** The last column and row, twice. */
  last: v128;
  /** Row by row. */
  all: PolygonBin;
  columns: i32;
  /** How many more edges the pieces may have. */
  spare: i32;
}

/** 8 MB of vertices. Halving the whole cell takes less, as it frees each half's pieces once they are drawn. */
const SPARE_EDGES = 1 << 19;

const bins = changetype<Bins>(memory.data(offsetof<Bins>(), 16));

/** Returns a bin for each tile, or none if the pieces would take too much memory. */
export function binPolygons(cell: Cell, columns: i32, rows: i32): PolygonBin {
  bins.corner = f64x2(toPixels(cell.x0), toPixels(cell.y0));
  bins.last = i32x4(columns - 1, rows - 1, columns - 1, rows - 1);
  bins.all = allocate<PolygonBin>(columns * rows);
  bins.columns = columns;
  bins.spare = SPARE_EDGES;
  for (let i = 0; i < columns * rows; i++) bins.all.plus(i).count = 0;
  spend(cell.polygonCount);
  for (let polygon = cell.polygons, end = cell.polygonsEnd; polygon < end; polygon = polygon.next) {
    const range = tilesOf(polygon, i32x4.splat(0), bins.last);
    if (isOneTile(range)) link(polygon, range);
    else if (!deal(polygon, range)) return none<PolygonBin>();
  }
  return bins.all;
}

/** The first and last column and row of the tiles that a polygon touches, held between two such vectors. */
// @inline
function tilesOf(polygon: Polygon, least: v128, most: v128): v128 {
  const perTile = f64x2.splat(1.0 / TILE);
  const low = f64x2.floor(f64x2.mul(f64x2.sub(polygon.low.vector, bins.corner), perTile));
  const high = f64x2.ceil(f64x2.mul(f64x2.sub(polygon.high.vector, bins.corner), perTile));
  const range = i32x4.shuffle(
    f64x2.add(low, f64x2.splat(ROUNDER)),
    f64x2.add(high, f64x2.splat(ROUNDER - 1)),
    0,
    2,
    4,
    6,
  );
  return i32x4.min_s(i32x4.max_s(range, least), most);
}

// @inline
function isOneTile(range: v128): bool {
  return i64x2.extract_lane(range, 0) === i64x2.extract_lane(range, 1);
}

// @inline
function link(polygon: Polygon, range: v128): void {
  const bin = bins.all.plus(i32x4.extract_lane(range, 0) + i32x4.extract_lane(range, 1) * bins.columns);
  if (bin.count++ === 0) bin.first = polygon;
  else bin.last.link = polygon;
  bin.last = polygon;
}

/** Halves a polygon across the longer side of its range of tiles, and so on. Returns false once nothing is spare. */
function deal(polygon: Polygon, range: v128): bool {
  const wide = i32x4.extract_lane(range, 2) - i32x4.extract_lane(range, 0);
  const high = i32x4.extract_lane(range, 3) - i32x4.extract_lane(range, 1);
  // A sliver thinner than rounding can end before it starts.
  if (wide <= 0 && high <= 0) {
    link(polygon, range);
    return true;
  }
  const axis = high >= wide ? Axis.Y : Axis.X;
  const first = axis === Axis.Y ? i32x4.extract_lane(range, 1) : i32x4.extract_lane(range, 0);
  const middle = first + ((max(wide, high) + 1) >> 1);
  const cut = changetype<Point>(bins).along(axis) + f64(middle * TILE);
  for (let side = Side.Low; side <= Side.High; side++) {
    const piece = allocate<Polygon>();
    if (!clip(polygon, axis, cut, side, piece)) continue;
    const within = half(range, axis, middle - 1 + side, side);
    bins.spare -= piece.edgeCount + 4;
    if (bins.spare < 0 || !deal(piece, tilesOf(piece, lowCorner(within), highCorner(within)))) return false;
  }
  return true;
}

/** Puts a bin's polygons on the stack, as the list of a tile's cell. */
export function takePolygonBin(bin: PolygonBin, tile: Cell): void {
  const count = bin.count;
  tile.polygons = allocate<Polygon>(count);
  tile.polygonsEnd = tile.polygons.plus(count);
  for (let to = tile.polygons, from = bin.first; to < tile.polygonsEnd; to = to.next, from = from.link)
    to.copyFrom(from);
}
