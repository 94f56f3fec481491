// Many small windows of one source, as one .npy array of the shape (clips, height, width).
import {InputError} from "../../lib/base/errors.js";
import {bytesOf} from "../../lib/base/image.js";
import type {Source} from "../../lib/geometry/source.js";
import type {Grid} from "../../lib/layout/grid.js";
import {formatCount} from "../../lib/layout/limits.js";
import type {ListedWindow} from "../../lib/layout/window-list.js";
import {npyHeader} from "../../lib/output/npy.js";
import {planner} from "../../lib/raster/engine/blocks.js";
import {painter} from "../../lib/raster/engine/paint.js";
import {type Job, renderingOf} from "./job.js";

const MOST_CLIP_PIXELS = 2 ** 26;
const MOST_BYTES = 2 ** 36;
/** A list rounds its numbers, so a side may exceed whole pixels by this much of one without gaining another. */
const ROUNDING = 0.01;

/** The pixels of each window, which must all be of one size. */
export function clipGrids(windows: readonly ListedWindow[], source: Source, pixel: number, name: string): Grid[] {
  const slack = (ROUNDING * pixel) / source.index.magnify;
  const trimmed = (from: number, to: number): number => Math.max(to - slack, (from + to) / 2);
  const grids = windows.map(({window: [x0, y0, x1, y1]}) =>
    source.grid(pixel, [x0, y0, trimmed(x0, x1), trimmed(y0, y1)]),
  );
  const size = ({width, height}: Grid): string => `${width} × ${height} pixels`;
  const odd = grids.findIndex((grid) => size(grid) !== size(grids[0]));
  if (odd >= 0) {
    throw new InputError(
      `${name}, row ${windows[odd].row}: the window has ${size(grids[odd])}, and the first has ${size(grids[0])}. One array holds clips of one size.`,
    );
  }
  return grids;
}

/** The bytes of the file, a clip at a time. `onClip` hears whether each held any shapes. */
export async function clipFile(job: Job, source: Source, grids: readonly Grid[], onClip: (empty: boolean) => void) {
  const {width, height} = grids[0];
  const size = grids.length * width * height * Math.ceil(job.tone.bits / 8);
  if (width * height > MOST_CLIP_PIXELS || size > MOST_BYTES) {
    throw new InputError(
      `${formatCount(grids.length)} clips of ${width} × ${height} pixels are past the limit of ${formatCount(MOST_CLIP_PIXELS)} pixels a clip and ${formatCount(MOST_BYTES)} bytes in all. Choose a larger --pixel, or fewer or smaller windows.`,
    );
  }
  const rendering = await renderingOf(job, source);
  function* chunks(): Generator<Uint8Array> {
    yield npyHeader(width, height, job.tone.bits, grids.length);
    for (const grid of grids) {
      const clip = {...rendering, grid};
      const block = planner(clip)({x: 0, y: 0, width, height, index: 0, row: 0, column: 0});
      yield bytesOf(painter(clip)(block).values);
      onClip(block.pieces.length === 0);
    }
  }
  return chunks();
}
