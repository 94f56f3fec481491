// Cuts a block in two again and again: first into tiles, and then for as long as a cell is too busy to sweep.
// Each cell keeps only the shapes that touch it, and a shape that fills a cell hides all the others.
import {BIN, bin} from "./bins";
import {crowding} from "./crowding";
import {addIntegerRects, placeIntegerTile, resolveIntegers} from "./integers";
import {isManhattan, toRects} from "./manhattan";
import {clipPolygons, copyPolygon, POLYGON, Polygon} from "./polygons";
import {addCell, covers, half, highEnd, lowEnd, partition, uniteRects} from "./rects";
import {fill, floats, resolve} from "./resolve";
import {addSpans, emitSpans, trapezoid} from "./spans";
import {release, reserve, top} from "./stack";
import {isUnion, reached, sweep} from "./sweep";
import {addRects, FRACTION_BITS, ONE, placeTile, TILE} from "./tile";

export enum Goal {
  /** Pixels of the union. */
  Union,
  /** Pixels of the summed areas of rectangles. */
  Sum,
  /** Disjoint trapezoids. */
  Trapezoids,
  /** The part of `Union` below the size of a tile. */
  Area,
}

/** Looks a chain that a sweep may take. Trapezoids get more, as each cut shows in them. */
const AREA_BUDGET: f64 = 40;
const TRAPEZOID_BUDGET: f64 = 512;
/** A cell with more `crowding` than this is cut without a try. */
const CROWDED: f64 = 10;
/** Cuts that follow a failed sweep before the next try, at most. */
const MOST_SKIPPED = 3;
/** A cell of 2⁻¹⁰ pixel is not cut again. Its whole area is 0.00006 grey level. */
const SMALLEST: u32 = 1 << (FRACTION_BITS - 10);

/** Works through the shapes inside a cell, and uses up both lists. */
export function divide(
  goal: Goal,
  cell: v128,
  rects: usize,
  rectsEnd: usize,
  polygons: usize,
  polygonsEnd: usize,
): void {
  const mark = top;
  let room: usize = 0;
  for (let at = polygons; at < polygonsEnd; at += POLYGON) {
    const polygon = changetype<Polygon>(at);
    if (isManhattan(polygon)) room += polygon.last - polygon.first;
  }
  if (room) {
    const size = rectsEnd - rects;
    const moved = reserve(size + room);
    memory.copy(moved, rects, size);
    rects = moved;
    rectsEnd = moved + size;
    let kept = polygons;
    for (let at = polygons; at < polygonsEnd; at += POLYGON) {
      const polygon = changetype<Polygon>(at);
      const end = isManhattan(polygon) ? toRects(polygon, rectsEnd, moved + size + room) : 0;
      if (end) rectsEnd = end;
      else {
        copyPolygon(kept, at);
        kept += POLYGON;
      }
    }
    polygonsEnd = kept;
    release(rectsEnd);
  }
  if (goal === Goal.Union || goal === Goal.Sum) toTiles(goal, cell, rects, rectsEnd, polygons, polygonsEnd);
  else toSpans(goal, cell, rects, rectsEnd, polygons, polygonsEnd);
  release(mark);
}

function toTiles(goal: Goal, cell: v128, rects: usize, rectsEnd: usize, polygons: usize, polygonsEnd: usize): void {
  const pixels = i32x4.shr_s(cell, FRACTION_BITS);
  const x = i32x4.extract_lane(pixels, 0);
  const y = i32x4.extract_lane(pixels, 1);
  const width = i32x4.extract_lane(pixels, 2) - x;
  const height = i32x4.extract_lane(pixels, 3) - y;
  const upright = polygons === polygonsEnd;
  if (upright && rects === rectsEnd) fill(x, y, width, height, false);
  else if (width > TILE || height > TILE) {
    if (upright && binTiles(goal, cell, rects, rectsEnd)) return;
    const axis = i32(height >= width);
    const cut = (axis ? y : x) + ((max(width, height) + TILE - 1) / TILE / 2) * TILE;
    split(goal, cell, axis, cut << FRACTION_BITS, rects, rectsEnd, polygons, polygonsEnd);
  } else if (goal === Goal.Union && covers(rects, rectsEnd, cell)) fill(x, y, width, height, true);
  else {
    if (upright && !floats) {
      placeIntegerTile(x, y);
      let area: f64 = 0;
      if (goal === Goal.Sum) area = addIntegerRects(rects, rectsEnd);
      else uniteRects(rects, rectsEnd, cell, true);
      // Shapes that are summed four deep are left to float64.
      if (resolveIntegers(x, y, width, height) > area - 2) return;
    }
    placeTile(x, y);
    if (goal === Goal.Sum) addRects(rects, rectsEnd);
    else toSpans(Goal.Area, cell, rects, rectsEnd, polygons, polygonsEnd);
    resolve(x, y, width, height);
  }
}

/** Sorts rectangles straight into their tiles and renders those, unless too many of them span too many. */
function binTiles(goal: Goal, cell: v128, rects: usize, rectsEnd: usize): bool {
  const mark = top;
  const bins = bin(cell, rects, rectsEnd);
  for (let at = bins; bins && load<usize>(at, 16); at += BIN) {
    toTiles(goal, v128.load(at), load<usize>(at, 16), load<usize>(at, 20), 0, 0);
  }
  release(mark);
  return bins !== 0;
}

/** Cuts still to be made before a sweep is tried again. */
let skipped = 0;

function toSpans(goal: Goal, cell: v128, rects: usize, rectsEnd: usize, polygons: usize, polygonsEnd: usize): void {
  const area = goal === Goal.Area;
  const x0 = i32x4.extract_lane(cell, 0);
  const y0 = i32x4.extract_lane(cell, 1);
  const x1 = i32x4.extract_lane(cell, 2);
  const y1 = i32x4.extract_lane(cell, 3);
  if (area && polygons === polygonsEnd) {
    uniteRects(rects, rectsEnd, cell, false);
    return;
  }
  if (isUnion() && covers(rects, rectsEnd, cell)) {
    if (area) addCell(cell, false);
    else trapezoid(f64(y0) / ONE, f64(y1) / ONE, f64(x0) / ONE, f64(x1) / ONE, f64(x0) / ONE, f64(x1) / ONE);
    return;
  }
  const side = max(u32(x1 - x0), u32(y1 - y0));
  const smallest = side <= SMALLEST;
  const choosy = area && !smallest && (rectsEnd - rects) / 16 + (polygonsEnd - polygons) / POLYGON > 6;
  const crowded = choosy && crowding(cell, rects, rectsEnd, polygons, polygonsEnd) > CROWDED;
  const inherited = skipped;
  if (crowded) skipped = 0;
  else if (choosy && skipped > 0) skipped--;
  else {
    const mark = top;
    const budget = smallest ? Infinity : area ? AREA_BUDGET : TRAPEZOID_BUDGET;
    const spans = sweep(rects, rectsEnd, polygons, polygonsEnd, budget, smallest ? 4 / ONE : 0);
    if (spans) {
      if (area) addSpans(spans, top);
      else emitSpans(spans, top);
      return;
    }
    release(mark);
    // Each cut about halves the looks a chain, so the earlier the sweep gave up, the more cuts are needed.
    const climbed = u32(reached * ONE - f64(y0)) | 1;
    skipped = min(MOST_SKIPPED, 31 - i32(clz(u32(y1 - y0) / climbed)));
  }
  // A narrower cell has fewer chains to look at, while a lower one has as many, so cuts across x are preferred. But
  // where crossings are the trouble, shapes lie deep, and a square cell is the likeliest to be filled by one of them.
  const axis = i32(u32(x1 - x0) < (area && !crowded ? side : side >> 2));
  const length = axis ? side : u32(x1 - x0);
  // Cuts at a power of two fall between pixels while they can.
  const cut = (axis ? y0 : x0) + (1 << (31 - clz(length - 1)));
  split(goal, cell, axis, cut, rects, rectsEnd, polygons, polygonsEnd);
  skipped = inherited;
}

function split(
  goal: Goal,
  cell: v128,
  axis: i32,
  cut: i32,
  rects: usize,
  rectsEnd: usize,
  polygons: usize,
  polygonsEnd: usize,
): void {
  const high = reserve(rectsEnd - rects);
  partition(rects, rectsEnd, axis, cut, high);
  const low = lowEnd;
  const end = highEnd;
  for (let side = 1; side >= 0; side--) {
    release(side ? end : high);
    const clipped = reserve(polygonsEnd - polygons);
    const clippedEnd = clipPolygons(polygons, polygonsEnd, axis, f64(cut) / ONE, side, clipped);
    divide(goal, half(cell, axis, cut, side), side ? high : rects, side ? end : low, clipped, clippedEnd);
  }
}
