// .npy and BMP: every pixel has a fixed place in the file, so each thread writes its own blocks there.
import {STAMP_HEIGHT} from "../../../lib/layout/grid.js";
import {bmpHeader, bmpStride} from "../../../lib/output/bmp.js";
import {npyHeader} from "../../../lib/output/npy.js";
import {packRows, rowBytes} from "../../../lib/output/rows.js";
import type {Container} from "../container.js";
import {writeAt} from "../disk.js";
import {checkLimit, type Job} from "../job.js";
import {singleFile} from "../single-file.js";

/** Bytes of samples across a block. A wider image takes one system call for each row of each block. */
const BLOCK_BYTES = 8192;
const INSTEAD = "write .tif or .zarr";

interface RawLayout {
  readonly header: Uint8Array;
  readonly bits: number;
  readonly stride: number;
  readonly upward: boolean;
}

function layoutOf({format, tone, grid}: Job, {width, height}: {width: number; height: number}): RawLayout {
  if (format === "bmp") {
    const {bits} = tone;
    return {header: bmpHeader(width, height, bits, grid.pixel), bits, stride: bmpStride(width, bits), upward: true};
  }
  const bits = Math.max(8, tone.bits);
  return {header: npyHeader(width, height, bits), bits, stride: rowBytes(width, bits), upward: false};
}

export function raw(job: Job): Container {
  const {grid} = job;
  const {header, bits, stride, upward} = layoutOf(job, grid);
  const size = header.length + stride * grid.height;
  if (job.format === "bmp") checkLimit(job, size, 2 ** 32 - 1, "bytes of BMP", INSTEAD);
  else checkLimit(job, size, 2 ** 36, "bytes of .npy", INSTEAD);
  const width = BLOCK_BYTES / Math.ceil(bits / 8);
  return {
    cut: {kind: "bands", width, height: STAMP_HEIGHT},
    inPlace: true,
    encode(image, {x, y, height, pieces, fill}, fd) {
      const first = header.length + (upward ? grid.height - y - height : y) * stride + (x * bits) / 8;
      // Only the columns that hold anything are written.
      const left = fill ? 0 : Math.min(...pieces.map((piece) => piece.x - x));
      const right = fill ? image.width : Math.max(...pieces.map((piece) => piece.x + piece.width - x));
      if (image.width === grid.width && 2 * (right - left) > image.width) {
        writeAt(fd, packRows(image, bits, {stride, upward}), first);
      } else {
        const rows = packRows(image, bits, {upward});
        const [length, start, end] = [
          rowBytes(image.width, bits),
          Math.floor((left * bits) / 8),
          rowBytes(right, bits),
        ];
        for (let row = 0; row < height; row++) {
          writeAt(fd, rows, first + row * stride + start, row * length + start, row * length + end);
        }
      }
      return new Uint8Array(0);
    },
    open: () => singleFile(job.path, (fd) => ({put() {}, end: () => writeAt(fd, header, 0)}), size),
  };
}
