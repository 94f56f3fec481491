// A Zarr array in format 2, which readers of both current formats open. One chunk is one stamp.

import {bytesOf} from "../../../lib/base/image.js";
import {numpyType} from "../../../lib/output/npy.js";
import {blockCount, stampCut} from "../../../lib/raster/engine/blocks.js";
import type {Container} from "../container.js";
import {folder} from "../folder.js";
import {checkLimit, factsOf, type Job} from "../job.js";
import {DEFLATE, deflate} from "./deflate.js";

export function zarr(job: Job): Container {
  const {grid, tone} = job;
  const cut = stampCut(job);
  checkLimit(job, blockCount(grid, cut).total, 2 ** 22, "Zarr chunks", "a larger --stamp");
  const array = {
    zarr_format: 2,
    shape: [grid.height, grid.width],
    chunks: [cut.height, cut.width],
    dtype: numpyType(tone.bits),
    order: "C",
    fill_value: 0,
    compressor: {id: "zlib", level: DEFLATE.level},
    filters: null,
    dimension_separator: "/",
  };
  const attributes = {...factsOf(job), _ARRAY_DIMENSIONS: ["y", "x"]};
  const json = (value: object): string[] => [`${JSON.stringify(value, null, 2)}\n`];
  return {
    cut,
    encode: (image) => deflate(bytesOf(image.values)),
    open: () =>
      folder(job, {
        cut,
        nameOf: ({row, column}) => `${row}/${column}`,
        sparse: true,
        descriptions: [
          [".zattrs", json(attributes)],
          [".zarray", json(array)],
        ],
      }),
  };
}
