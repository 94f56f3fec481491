// Most shapes of a fractured layer overlap no other. Such a lone shape needs no union: its area can simply be added.
//
// To find them, the cell is divided into vertical strips, and the boxes in each strip are sorted by the row in which they
// start. A box can then overlap only those after it that start below its top, which are a handful, and are compared with
// it four at a time. Boxes that merely abut pass that test. Two convex shapes whose boxes overlap get a closer look.
import {Cell} from "./cell";
import {ABUTTING, areApart, CLEAR, convexTurn, isOutsideAnEdge} from "./convex";
import {spend, took} from "./debug";
import {ONE, ROUNDER} from "./fixed";
import {addFloatRects, addPath} from "./floats";
import {addIntegerRects} from "./integers";
import {Polygon} from "./polygons";
import {Item, none, Table} from "./records";
import {highCorner, lowCorner, Rect} from "./rect";
import {Route} from "./routes";
import {allocate, allocateTable, mark, release} from "./stack";
import {tile} from "./tile";

/** If the boxes cover the cell more often than this, too few shapes are lone to be worth finding. */
const DEEPEST: f32 = 16;
/** The search is given up after this many closer looks for each shape. */
const LOOKS_PER_SHAPE = 24;
/** And after this many turns for each shape, which happens when they crowd into a small part of the cell. */
const TURNS_PER_SHAPE = 48;
/** Boxes that one turn of the search compares. */
const WINDOW = 8;
/** Sorting a box into one more strip costs about as much as comparing it with this many. */
const COMPARISONS_PER_ENTRY: f32 = 48;

/** A shape in one of the strips that it touches. Shapes are numbered with the rectangles first. */
@unmanaged
class Entry extends Item<Entry> {
  shape: i32;
  /** strip × rows + row. */
  bucket: i32;
}

@unmanaged
class Search {
  cell: Cell;
  count: i32;
  /** Whether shapes that abut side by side count as tangled. */
  joinsNeighbours: bool;
  /** The cell's size in fixed point. That of a whole block is 1 more than fits, and is held to what does. */
  width: i32;
  height: i32;
  /** For each shape: its box, counted from the cell's corner; its `convexTurn`; and whether it needs the union. */
  boxes: Rect;
  turns: Table<i8>;
  tangled: Table<bool>;
  /** A strip is 2 to the `stripBits` wide, and a row 2 to the `rowBits` high, in fixed point. */
  stripBits: i32;
  rowBits: i32;
  strips: i32;
  rows: i32;
  /** The sorted entries, with a table for each field so that four can be loaded at once. */
  x0: Table<i32>;
  y0: Table<i32>;
  x1: Table<i32>;
  y1: Table<i32>;
  shapes: Table<i32>;
  /** Where each bucket ends. */
  ends: Table<i32>;
  looksLeft: i32;
}

const search = changetype<Search>(memory.data(offsetof<Search>(), 16));

/** Adds the area of a tile's lone shapes, and takes them out of its cell. Returns how many there were. */
export function addLoneShapes(cell: Cell): i32 {
  const start = mark();
  const count = cell.rectCount + cell.polygonCount;
  // Any two rectangles whose boxes overlap are tangled.
  if (searchCell(cell, false, cell.polygonCount > 0 ? LOOKS_PER_SHAPE * count : count / 2)) addUntangled(cell);
  release(start);
  return count - cell.rectCount - cell.polygonCount;
}

/**
 * For each shape, rectangles first: whether it may overlap another, or abut one side by side. Leaves that and its working
 * memory on the stack. Gives none if too few shapes are lone.
 */
export function findJoined(cell: Cell): Table<bool> {
  const count = cell.rectCount + cell.polygonCount;
  return searchCell(cell, true, cell.polygonCount > 0 ? 4 * count : count) ? search.tangled : none<Table<bool>>();
}

// @inline
function searchCell(cell: Cell, joinsNeighbours: bool, looks: i32): bool {
  search.cell = cell;
  search.count = cell.rectCount + cell.polygonCount;
  search.joinsNeighbours = joinsNeighbours;
  search.looksLeft = looks;
  takeBoxes(cell);
  if (!chooseStrips()) return false;
  sortEntries();
  return findTangled();
}

function takeBoxes(cell: Cell): void {
  spend(search.count);
  search.boxes = allocate<Rect>(search.count);
  search.turns = allocateTable<i8>(cell.polygonCount);
  search.tangled = allocateTable<bool>(search.count);
  search.tangled.clear(search.count);
  const corner = lowCorner(cell.vector);
  const last = i32x4.min_u(i32x4.sub(highCorner(cell.vector), corner), i32x4.splat(i32.MAX_VALUE));
  search.width = i32x4.extract_lane(last, 0);
  search.height = i32x4.extract_lane(last, 1);
  let box = search.boxes;
  for (let rect = cell.rects, end = cell.rectsEnd; rect < end; rect = rect.next, box = box.next) {
    box.vector = i32x4.sub(rect.vector, corner);
  }
  let turn = search.turns;
  for (let polygon = cell.polygons, end = cell.polygonsEnd; polygon < end; polygon = polygon.next, box = box.next) {
    // A point where the polygon was clipped is not on the grid, so the box is rounded outwards.
    const low = f64x2.add(f64x2.floor(f64x2.mul(polygon.low.vector, f64x2.splat(ONE))), f64x2.splat(ROUNDER));
    const high = f64x2.add(f64x2.ceil(f64x2.mul(polygon.high.vector, f64x2.splat(ONE))), f64x2.splat(ROUNDER));
    const rounded = i32x4.sub(i32x4.max_s(i32x4.shuffle(low, high, 0, 2, 4, 6), corner), corner);
    box.vector = i32x4.min_u(i32x4.max_u(rounded, i32x4(0, 0, 1, 1)), i32x4.sub(last, i32x4(1, 1, 0, 0)));
    turn[0] = i8(convexTurn(polygon));
    turn = turn.from(1);
  }
  if (!search.joinsNeighbours) return;
  // A box that is one step wider overlaps its neighbour on the right.
  for (let grown = search.boxes; grown < box; grown = grown.next) {
    grown.vector = i32x4.min_u(i32x4.add(grown.vector, i32x4(0, 0, 1, 0)), last);
  }
}

/**
 * In strips of width s, a box of width w has 1 + w / s entries. Each is compared with d × s others, where d is the summed
 * height of all boxes over the cell's area. If an entry costs c comparisons, (1 + w / s)(c + d s) is least at
 * s = √(c w / d). Returns false if the boxes lie too deep.
 */
function chooseStrips(): bool {
  let sizes = f32x4.splat(0);
  let areas = f32x4.splat(0);
  // Every fourth box is enough to go by.
  const step = search.count < 64 ? 1 : 4;
  for (let box = search.boxes, end = box.plus(search.count); box < end; box = box.plus(step)) {
    const size = f32x4.convert_i32x4_s(i32x4.sub(i32x4.shuffle(box.vector, box.vector, 2, 3, 2, 3), box.vector));
    sizes = f32x4.add(sizes, size);
    areas = f32x4.add(areas, f32x4.mul(size, i32x4.shuffle(size, size, 1, 0, 2, 3)));
  }
  const width = search.width;
  const height = search.height;
  const area = f32(width) * f32(height);
  if (f32x4.extract_lane(areas, 0) * f32(step) > DEEPEST * area) return false;
  const aspect = f32x4.extract_lane(sizes, 0) / f32x4.extract_lane(sizes, 1);
  const best = sqrt((COMPARISONS_PER_ENTRY * aspect * area) / f32(search.count));
  // There are never more strips than shapes, and about as many buckets.
  const strip = max(min(best, 2 * f32(width)), f32(width) / f32(search.count) + 1);
  search.stripBits = 31 - clz(i32(min(strip * 1.4, f32(1 << 30))));
  search.strips = ((width - 1) >> search.stripBits) + 1;
  search.rowBits = min(31 - clz(height / (search.count / search.strips + 1) + 1), 30);
  search.rows = ((height - 1) >> search.rowBits) + 1;
  return true;
}

/** A counting sort. */
function sortEntries(): void {
  const boxes = search.boxes;
  const rows = search.rows;
  const stripBits = search.stripBits;
  const rowBits = search.rowBits;
  const buckets = search.strips * rows;
  // This holds each bucket's size, then where its next entry goes, and so in the end where it ends.
  const places = allocateTable<i32>(buckets);
  places.clear(buckets);
  const entries = changetype<Entry>(mark());
  let end = entries;
  for (let first = 0; first < search.count; first += 256) {
    release(entries.address);
    allocate<Entry>(entries.countTo(end) + 256 * search.strips);
    for (let shape = first, last = min(first + 256, search.count); shape < last; shape++) {
      const box = boxes.plus(shape);
      const row = box.y0 >> rowBits;
      const lastBucket = ((box.x1 - 1) >> stripBits) * rows + row;
      let bucket = (box.x0 >> stripBits) * rows + row;
      do {
        places[bucket] = places[bucket] + 1;
        end.shape = shape;
        end.bucket = bucket;
        end = end.next;
        bucket += rows;
      } while (bucket <= lastBucket);
    }
  }
  for (let bucket = 0, place = 0; bucket < buckets; bucket++) {
    const size = places[bucket];
    places[bucket] = place;
    place += size;
  }
  const count = entries.countTo(end);
  spend(2 * count);
  const x0 = allocateTable<i32>(count + WINDOW);
  const y0 = allocateTable<i32>(count + WINDOW);
  const x1 = allocateTable<i32>(count + WINDOW);
  const y1 = allocateTable<i32>(count + WINDOW);
  const shapes = allocateTable<i32>(count);
  for (let entry = entries; entry < end; entry = entry.next) {
    const shape = entry.shape;
    const box = boxes.plus(shape);
    const place = places[entry.bucket];
    places[entry.bucket] = place + 1;
    x0[place] = box.x0;
    y0[place] = box.y0;
    x1[place] = box.x1;
    y1[place] = box.y1;
    shapes[place] = shape;
  }
  // What a window sees past the last entry overlaps nothing.
  x1.from(count).clear(WINDOW);
  search.x0 = x0;
  search.y0 = y0;
  search.x1 = x1;
  search.y1 = y1;
  search.shapes = shapes;
  search.ends = places;
}

/** Marks every shape that may overlap another. Returns false if that takes too long. */
function findTangled(): bool {
  const x0 = search.x0;
  const y0 = search.y0;
  const x1 = search.x1;
  const y1 = search.y1;
  const rowBits = search.rowBits;
  let turnsLeft = i64(TURNS_PER_SHAPE) * search.count;
  for (let strip = 0, i = 0; strip < search.strips; strip++) {
    const ends = search.ends.from(strip * search.rows);
    for (const stripEnd = ends[search.rows - 1]; i < stripEnd; i++) {
      const left = v128.load32_splat(x0.from(i).address);
      const bottom = v128.load32_splat(y0.from(i).address);
      const right = v128.load32_splat(x1.from(i).address);
      const top = v128.load32_splat(y1.from(i).address);
      const end = ends[(y1[i] - 1) >> rowBits];
      turnsLeft -= (end - i) >> ctz(WINDOW);
      if (turnsLeft < 0) return false;
      let j = i + 1;
      do {
        spend(1);
        const low = overlaps(left, bottom, right, top, x0.from(j), y0.from(j), x1.from(j), y1.from(j));
        const k = j + 4;
        const high = overlaps(left, bottom, right, top, x0.from(k), y0.from(k), x1.from(k), y1.from(k));
        const hits = i16x8.bitmask(i16x8.narrow_i32x4_s(low, high));
        if (hits !== 0 && !lookCloser(i, j, hits, strip, end)) return false;
        j += WINDOW;
      } while (j < end);
    }
  }
  return true;
}

/** For four entries, whether each shares any area with a box. */
// @inline
function overlaps(
  left: v128,
  bottom: v128,
  right: v128,
  top: v128,
  x0: Table<i32>,
  y0: Table<i32>,
  x1: Table<i32>,
  y1: Table<i32>,
): v128 {
  const across = v128.and(i32x4.gt_s(right, v128.load(x0.address)), i32x4.gt_s(v128.load(x1.address), left));
  const up = v128.and(i32x4.gt_s(top, v128.load(y0.address)), i32x4.gt_s(v128.load(y1.address), bottom));
  return v128.and(across, up);
}

/** Entry i has met those from j on whose bits are set. Returns false once there have been too many such meetings. */
function lookCloser(i: i32, j: i32, hits: i32, strip: i32, end: i32): bool {
  const tangled = search.tangled;
  const a = search.shapes[i];
  search.looksLeft -= popcnt(hits);
  for (; hits !== 0; hits &= hits - 1) {
    spend(1);
    const other = j + ctz(hits);
    // A window may run on into the next strip. A pair that shares several strips is looked at in the first.
    if (other >= end || max(search.x0[i], search.x0[other]) >> search.stripBits !== strip) continue;
    const b = search.shapes[other];
    if (!(tangled[a] && tangled[b]) && mayOverlap(min(a, b), max(a, b))) tangled[a] = tangled[b] = true;
  }
  return search.looksLeft >= 0;
}

/** For two shapes whose boxes overlap, with a < b. */
// @inline
function mayOverlap(a: i32, b: i32): bool {
  const cell = search.cell;
  const rects = cell.rectCount;
  if (b < rects) return true;
  const polygon = cell.polygons.plus(b - rects);
  const turn = search.turns[b - rects];
  const leeway = search.joinsNeighbours ? CLEAR : ABUTTING;
  if (a < rects) return !isOutsideAnEdge(cell.rects.plus(a), polygon, turn, leeway);
  return !areApart(cell.polygons.plus(a - rects), search.turns[a - rects], polygon, turn, leeway);
}

function addUntangled(cell: Cell): void {
  took(Route.LoneShapes);
  let tangled = search.tangled;
  const lone = search.boxes;
  let loneEnd = lone;
  let kept = cell.rects;
  for (let rect = cell.rects, end = cell.rectsEnd; rect < end; rect = rect.next, tangled = tangled.from(1)) {
    const box = rect.vector;
    const keep = tangled[0];
    kept.vector = loneEnd.vector = box;
    kept = kept.nextIf(keep);
    loneEnd = loneEnd.nextIf(!keep);
  }
  cell.rectsEnd = kept;
  if (tile.integers) addIntegerRects(lone, loneEnd);
  else addFloatRects(lone, loneEnd);

  let keptPolygons: Polygon = cell.polygons;
  for (let i = 0, count = cell.polygonCount; i < count; i++) {
    const polygon = cell.polygons.plus(i);
    const turn = search.turns[i];
    // A polygon that is not convex may overlap itself.
    if (turn !== 0 && !tangled[i]) addPath(polygon.first, polygon.last, f64(turn));
    else {
      keptPolygons.copyFrom(polygon);
      keptPolygons = keptPolygons.next;
    }
  }
  cell.polygonsEnd = keptPolygons;
}
