import {InputError} from "../../../lib/base/errors.js";
import {type Image, newSamples} from "../../../lib/base/image.js";
import {packRows} from "../../../lib/output/rows.js";
import {TIFF_HEADER_BYTES, tiffEnds} from "../../../lib/output/tiff.js";
import {type Block, blockCount, type Cut, stampCut} from "../../../lib/raster/engine/blocks.js";
import type {Container} from "../container.js";
import {writeAt} from "../disk.js";
import {checkLimit, factsOf, type Job} from "../job.js";
import {singleFile} from "../single-file.js";
import {bandHeight} from "./bands.js";
import {deflate} from "./deflate.js";

const TILE_STEP = 16;
const WIDEST_STRIP = 1_000_000;

export function tiff(job: Job): Container {
  const {grid, tone, strips} = job;
  const cut: Cut = strips ? {kind: "stamps", width: grid.width, height: bandHeight(job)} : stampCut(job, TILE_STEP);
  if (strips) checkLimit(job, grid.width, WIDEST_STRIP, "pixels along a strip", "leave out --strips");
  else if (cut.width % TILE_STEP || cut.height % TILE_STEP) {
    throw new InputError(
      `The sides of a TIFF's tiles must be multiples of ${TILE_STEP}, not ${cut.width}x${cut.height}. Change --stamp, or write one file a stamp with --tiles tif.`,
    );
  }
  const {total} = blockCount(grid, cut);
  checkLimit(job, total, 2 ** 22, "TIFF tiles", "write .zarr");
  /** Unlike a tile, the last strip ends with the image. */
  const rowsOf = ({y, height}: Block): number => (strips ? Math.min(height, grid.height - y) : height);
  const encode = ({width, values}: Image, block: Block): Uint8Array =>
    deflate(packRows({width, height: rowsOf(block), values: values.subarray(0, width * rowsOf(block))}, tone.bits));
  const blank = ({width, height}: Block): Image => ({width, height, values: newSamples(tone.bits, width * height)});
  return {
    cut,
    encode,
    open: () =>
      singleFile(job.path, (fd) => {
        const [offsets, lengths] = [new Float64Array(total), new Uint32Array(total)];
        /** Uniform tiles that look alike are stored once, and all point there. Simple readers take strips in order. */
        const uniform = new Map<Uint8Array, number>();
        let end = TIFF_HEADER_BYTES;
        return {
          put(block, encoded) {
            const {index, fill} = block;
            // Empty blocks all come as the first was encoded, whatever their height.
            const bytes = fill === 0 && rowsOf(block) < block.height ? encode(blank(block), block) : encoded;
            offsets[index] = uniform.get(bytes) ?? end;
            if (fill !== undefined && !strips) uniform.set(bytes, offsets[index]);
            lengths[index] = bytes.length;
            if (offsets[index] < end) return;
            writeAt(fd, bytes, end);
            end += bytes.length;
          },
          end() {
            const description = JSON.stringify(factsOf(job));
            const parts = strips ? {rowsPerStrip: cut.height} : {tile: [cut.width, cut.height] as const};
            const image = {...grid, bits: tone.bits, description, ...parts, offsets, lengths};
            const {header, directory} = tiffEnds(image, end, job.bigtiff);
            writeAt(fd, directory, end);
            writeAt(fd, header, 0);
          },
        };
      }),
  };
}
