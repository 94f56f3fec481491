// .npy and BMP: every pixel has a fixed place in the file, so each thread writes its own blocks there.
import {STAMP_HEIGHT} from "../../../lib/layout/grid.js";
import {bmpHeader, bmpStride} from "../../../lib/output/bmp.js";
import {npyHeader} from "../../../lib/output/npy.js";
import {packRows, rowBytes} from "../../../lib/output/rows.js";
import type {Cut, Rect} from "../../../lib/raster/engine/blocks.js";
import {hasStages} from "../../../lib/raster/stages/stages.js";
import type {Container} from "../container.js";
import {writeAt} from "../disk.js";
import {checkLimit, type Job} from "../job.js";
import {singleFile} from "../single-file.js";

/** The samples of one block take at most this many bytes. */
const BLOCK_BYTES = 2 ** 24;
/** A lower band would cut through too many of the layout's cells. */
const LOWEST_BAND = 256;
/** Empty pixels between two pieces are written too, up to this many. */
const WIDEST_GAP = 4096;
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

/**
 * A band as wide as the image is one write, which costs the system a third as much as a write for each row. To be that
 * wide it may have to be lower than a stamp, which suits only `exact` without stages: all else renders whole stamps, or
 * margins around each block.
 */
function cutOf({grid, render, module, stages}: Job, bits: number): Cut {
  const pixels = BLOCK_BYTES / Math.ceil(bits / 8);
  const height = Math.min(STAMP_HEIGHT, 2 ** Math.floor(Math.log2(pixels / grid.width)));
  const plainExact = (render.method ?? "exact") === "exact" && !render.recording && !module && !hasStages(stages);
  if (plainExact && height >= LOWEST_BAND) return {kind: "bands", width: grid.width, height};
  return {kind: "bands", width: pixels / STAMP_HEIGHT, height: STAMP_HEIGHT};
}

/** The stretches of columns that hold the pieces, counted from the block's left side. */
function columnsOf(pieces: readonly Rect[], blockX: number): {left: number; right: number}[] {
  const stretches: {left: number; right: number}[] = [];
  for (const {x, width} of [...pieces].sort((a, b) => a.x - b.x)) {
    const [left, right, last] = [x - blockX, x + width - blockX, stretches.at(-1)];
    if (last && left - last.right <= WIDEST_GAP) last.right = Math.max(last.right, right);
    else stretches.push({left, right});
  }
  return stretches;
}

export function raw(job: Job): Container {
  const {grid} = job;
  const {header, bits, stride, upward} = layoutOf(job, grid);
  const size = header.length + stride * grid.height;
  if (job.format === "bmp") checkLimit(job, size, 2 ** 32 - 1, "bytes of BMP", INSTEAD);
  else checkLimit(job, size, 2 ** 36, "bytes of .npy", INSTEAD);
  return {
    cut: cutOf(job, bits),
    inPlace: true,
    encode(image, {x, y, height, pieces, fill}, fd) {
      const first = header.length + (upward ? grid.height - y - height : y) * stride + (x * bits) / 8;
      // Only the columns that hold anything are written.
      const stretches = fill ? [{left: 0, right: image.width}] : columnsOf(pieces, x);
      const columns = stretches.reduce((sum, {left, right}) => sum + right - left, 0);
      if (image.width === grid.width && 2 * columns > image.width) {
        writeAt(fd, packRows(image, bits, {stride, upward}), first);
      } else {
        const rows = packRows(image, bits, {upward});
        const length = rowBytes(image.width, bits);
        for (const {left, right} of stretches) {
          const [start, end] = [Math.floor((left * bits) / 8), rowBytes(right, bits)];
          for (let row = 0; row < height; row++) {
            writeAt(fd, rows, first + row * stride + start, row * length + start, row * length + end);
          }
        }
      }
      return new Uint8Array(0);
    },
    open: () => singleFile(job.path, (fd) => ({put() {}, end: () => writeAt(fd, header, 0)}), size),
  };
}
