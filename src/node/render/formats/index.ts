import type {Container} from "../container.js";
import {checkLimit, type Job} from "../job.js";

/** Loads only the format that the job needs. */
export async function containerOf(job: Job): Promise<Container> {
  const {format, grid} = job;
  checkLimit(job, grid.width * grid.height, 2 ** 42, "pixels");
  if (format === "zarr") return (await import("./zarr.js")).zarr(job);
  const [whole, encodeFile] =
    format === "png"
      ? await import("./png.js").then(({png, encodePng}) => [png, encodePng] as const)
      : format === "tif"
        ? await import("./tiff.js").then(({tiff, encodeTiff}) => [tiff, encodeTiff] as const)
        : await import("./raw.js").then(({raw, encodeRaw}) => [raw, encodeRaw] as const);
  return job.tiles ? (await import("./tiles.js")).tiles(job, encodeFile) : whole(job);
}
