// WebGL has no logic op to OR one shape's masks into another's. So each fragment gathers instead: it walks the list of
// the shapes that reach its tile, and ORs their masks itself.
import {type Primitives, primitiveCount} from "../../../../geometry/primitives.js";
import {STEPS} from "./bits.js";
import {type Frame, SIDES, writeBoxes} from "./boxes.js";
import type {MaskSettings} from "./model.js";

/** A tile's side in sub-pixels. */
export const TILE = 8;
const TILE_STEPS = TILE * STEPS;

/** Calls back for each row of tiles that a primitive may light, with the tiles from `start` up to `end`. */
type Visit = (index: number, row: number, start: number, end: number) => void;

/** The column at which a side comes within reach, in a row of tiles: the least for `way` −1, and the most for 1. */
function bound(sides: Float64Array, at: number, row: number, way: number): number {
  const [nx, ny, offset] = [sides[at], sides[at + 1], sides[at + 2]];
  if (nx === 0) return way * Infinity;
  const y = row * TILE + (way * ny < 0 ? TILE - 1 : 0);
  return ((way * (nx + Math.abs(ny))) / 2 - offset - ny * y) / nx;
}

function forEachRun(boxes: Int32Array, sides: Float64Array, visit: Visit): void {
  const rects = boxes.length / 4 - sides.length / SIDES;
  for (let i = 0; i < boxes.length; i += 4) {
    if (boxes[i] >= boxes[i + 2] || boxes[i + 1] >= boxes[i + 3]) continue;
    const at = (i / 4 - rects) * SIDES;
    for (let row = Math.floor(boxes[i + 1] / TILE_STEPS); row * TILE_STEPS < boxes[i + 3]; row++) {
      let start = Math.floor(boxes[i] / TILE_STEPS);
      let end = Math.ceil(boxes[i + 2] / TILE_STEPS);
      if (at >= 0) {
        start = Math.max(start, Math.floor(bound(sides, at, row, -1) / TILE));
        end = Math.min(end, Math.floor(bound(sides, at + SIDES / 2, row, 1) / TILE) + 1);
      }
      visit(i / 4, row, start, end);
    }
  }
}

/**
 * One array: first an offset for each tile, then the tiles' lists of primitives. Tile t's list runs from offset t to
 * offset t + 1.
 */
export function tileLists(primitives: Primitives, settings: MaskSettings, frame: Frame): Int32Array {
  const boxes = new Int32Array(4 * primitiveCount(primitives));
  const sides = new Float64Array((SIDES * primitives.traps.length) / 6);
  writeBoxes(primitives, settings, frame, boxes, sides);
  const columns = Math.ceil(frame.width / TILE);
  const tiles = columns * Math.ceil(frame.height / TILE);
  const rects = primitives.rects.length / 4;
  // A rectangle that fills a tile is the last on its list, which keeps heavy overlap from making long ones.
  const filledBy = new Int32Array(tiles).fill(boxes.length);
  const ends = new Int32Array(tiles + 1);
  forEachRun(boxes, sides, (index, row, start, end) => {
    const at = 4 * index;
    const tall = index < rects && boxes[at + 1] <= row * TILE_STEPS && boxes[at + 3] >= (row + 1) * TILE_STEPS;
    for (let column = start, tile = row * columns + start; column < end; column++, tile++) {
      if (filledBy[tile] < index) continue;
      ends[tile]++;
      if (tall && boxes[at] <= column * TILE_STEPS && boxes[at + 2] >= (column + 1) * TILE_STEPS)
        filledBy[tile] = index;
    }
  });
  for (let tile = 0, sum = tiles + 1; tile <= tiles; tile++) ends[tile] = sum += ends[tile];
  const lists = new Int32Array(ends[tiles]);
  lists.set(ends);
  forEachRun(boxes, sides, (index, row, start, end) => {
    for (let tile = row * columns + start; tile < row * columns + end; tile++) {
      if (index <= filledBy[tile]) lists[--lists[tile]] = index;
    }
  });
  return lists;
}
