// A Zarr array in format 2, which readers of both current formats open. One chunk is one stamp.

import {bytesOf} from "../../../lib/base/image.js";
import type {Box} from "../../../lib/layout/grid.js";
import {tidy} from "../../../lib/layout/window.js";
import {numpyType} from "../../../lib/output/npy.js";
import {blockCount, stampCut} from "../../../lib/raster/engine/blocks.js";
import type {Container} from "../container.js";
import {folder} from "../folder.js";
import {checkLimit, factsOf, type Job} from "../job.js";
import {DEFLATE, deflate} from "./deflate.js";

/**
 * The pixel's size, as OME-NGFF 0.4 has it and as Fiji's N5 readers do. The array is the store's root, so its path is
 * empty. OME places the centre of the first pixel, and its y points down.
 */
function scaleForViewers(pixel: number, [left, , , top]: Box) {
  const axes = ["y", "x"].map((name) => ({name, type: "space", unit: "micrometer"}));
  const coordinateTransformations = [
    {type: "scale", scale: [pixel, pixel]},
    {type: "translation", translation: [pixel / 2 - top, left + pixel / 2].map(tidy)},
  ];
  return {
    multiscales: [{version: "0.4", axes, datasets: [{path: "", coordinateTransformations}]}],
    pixelResolution: {dimensions: [pixel, pixel], unit: "um"},
  };
}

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
  const facts = factsOf(job);
  const attributes = {...facts, _ARRAY_DIMENSIONS: ["y", "x"], ...scaleForViewers(facts.pixel as number, facts.window)};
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
