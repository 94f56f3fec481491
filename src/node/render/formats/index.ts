import type {FormatName} from "../../../lib/output/formats.js";
import {FORMATS} from "../../../lib/output/formats.js";
import type {Container} from "../container.js";
import {checkLimit, type Job} from "../job.js";

/** How each format of the registry streams a whole window. Only the one that a job needs is loaded. */
const STREAMS: Record<FormatName, () => Promise<(job: Job) => Container>> = {
  npy: async () => (await import("./raw.js")).raw,
  bmp: async () => (await import("./raw.js")).raw,
  png: async () => (await import("./png.js")).png,
  tif: async () => (await import("./tiff.js")).tiff,
  zarr: async () => (await import("./zarr.js")).zarr,
};

export async function containerOf(job: Job): Promise<Container> {
  const {format, grid} = job;
  checkLimit(job, grid.width * grid.height, 2 ** 42, "pixels");
  const {encode} = FORMATS[format];
  return job.tiles && encode ? (await import("./tiles.js")).tiles(job, encode) : (await STREAMS[format]())(job);
}
