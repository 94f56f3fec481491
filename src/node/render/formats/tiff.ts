import {InputError} from "../../../lib/base/errors.js";
import {packRows} from "../../../lib/output/rows.js";
import {TIFF_HEADER_BYTES, tiffEnds} from "../../../lib/output/tiff.js";
import {blockCount, stampCut} from "../../../lib/raster/engine/blocks.js";
import type {Container} from "../container.js";
import {writeAt} from "../disk.js";
import {checkLimit, factsOf, type Job} from "../job.js";
import {singleFile} from "../single-file.js";
import {deflate} from "./deflate.js";

const TILE_STEP = 16;

export function tiff(job: Job): Container {
  const {grid, tone} = job;
  const cut = stampCut(job, TILE_STEP);
  if (cut.width % TILE_STEP || cut.height % TILE_STEP) {
    throw new InputError(
      `The sides of a TIFF's tiles must be multiples of ${TILE_STEP}, not ${cut.width}x${cut.height}. Change --stamp, or write one file a stamp with --tiles tif.`,
    );
  }
  const {total} = blockCount(grid, cut);
  checkLimit(job, total, 2 ** 22, "TIFF tiles", "write .zarr");
  return {
    cut,
    encode: (image) => deflate(packRows(image, tone.bits)),
    open: () =>
      singleFile(job.path, (fd) => {
        const [offsets, lengths] = [new Float64Array(total), new Uint32Array(total)];
        /** Uniform tiles that look alike are stored once, and all point there. */
        const uniform = new Map<Uint8Array, number>();
        let end = TIFF_HEADER_BYTES;
        return {
          put({index, fill}, bytes) {
            offsets[index] = uniform.get(bytes) ?? end;
            if (fill !== undefined) uniform.set(bytes, offsets[index]);
            lengths[index] = bytes.length;
            if (offsets[index] < end) return;
            writeAt(fd, bytes, end);
            end += bytes.length;
          },
          end() {
            const description = JSON.stringify(factsOf(job));
            const tile = [cut.width, cut.height] as const;
            const image = {...grid, bits: tone.bits, description, tile, offsets, lengths};
            const {header, directory} = tiffEnds(image, end, job.bigtiff);
            writeAt(fd, directory, end);
            writeAt(fd, header, 0);
          },
        };
      }),
  };
}
