// The tiles that the GPU gives up are drawn by the method's CPU kernel, from only the shapes that touch them.
import type {GreyMap} from "../../../../base/grey-map.js";
import type {PixelSource} from "../../../engine/pixel-source.js";
import {Stamp} from "../../../engine/stamp.js";
import {type Part, select, sizeOf, type Wanted} from "./parts.js";
import {TILE} from "./tiles.js";

/** Tells in constant time whether a box touches any of the tiles, by a table of how many lie left of and below a point. */
function touching(part: Part, tiles: readonly number[]): Wanted {
  const {columns, rows} = sizeOf(part);
  const stride = columns + 1;
  const sums = new Int32Array(stride * (rows + 1));
  for (const tile of tiles) sums[(Math.floor(tile / columns) + 1) * stride + (tile % columns) + 1] = 1;
  for (let at = 1; at < sums.length; at++) if (at % stride > 0) sums[at] += sums[at - 1];
  for (let at = stride; at < sums.length; at++) sums[at] += sums[at - stride];
  const [left, bottom] = part.corner;
  const column = (x: number): number => Math.min(Math.max((x - left) / TILE, 0), columns);
  const row = (y: number): number => Math.min(Math.max((y - bottom) / TILE, 0), rows);
  return (x0, y0, x1, y1) => {
    const [first, last] = [Math.floor(column(x0)), Math.ceil(column(x1))];
    const [low, high] = [stride * Math.floor(row(y0)), stride * Math.ceil(row(y1))];
    return sums[high + last] - sums[high + first] - sums[low + last] + sums[low + first] > 0;
  };
}

/** Sets some of a part's tiles in the stamp's target. Tiles are numbered in rows from the bottom. */
export function paintTiles(source: PixelSource, part: Part, tiles: readonly number[], target: GreyMap): void {
  const geometry = select(part.geometry, touching(part, tiles));
  const pixels = geometry.width * geometry.height;
  const values = target.values instanceof Float32Array ? new Float32Array(pixels) : new Uint8Array(pixels);
  source.paint(new Stamp(geometry), {width: geometry.width, height: geometry.height, values});
  const {width, height, columns} = sizeOf(part);
  for (const tile of tiles) {
    const [x, first] = [TILE * (tile % columns), TILE * Math.floor(tile / columns)];
    for (let y = first; y < Math.min(first + TILE, height); y++) {
      const from = (geometry.height - 1 - part.corner[1] - y) * geometry.width + part.corner[0] + x;
      const to = (target.height - 1 - part.box[1] - y) * target.width + part.box[0] + x;
      target.values.set(values.subarray(from, from + Math.min(TILE, width - x)), to);
    }
  }
}
