import {STAMP_HEIGHT} from "../../../lib/layout/grid.js";
import {pixelSource} from "../../../lib/raster/engine/sources.js";
import type {Job} from "../job.js";

/** The rows of a block that is as wide as the image. */
export function bandHeight(job: Job): number {
  // Methods that render whole standard stamps render each again for every band that crosses it.
  const pixels = !job.module && pixelSource(job.render).isExact ? 2 ** 22 : 2 ** 26;
  return Math.min(STAMP_HEIGHT, Math.max(16, 2 ** Math.floor(Math.log2(pixels / job.grid.width))));
}
