// A PNG is one zlib stream over whole rows. Bands of rows are deflated apart, each ending on a byte, so that threads can
// share the work and the results join into one stream.
import {writeFileSync} from "node:fs";
import {constants, crc32, deflateRawSync, deflateSync} from "node:zlib";
import {STAMP_HEIGHT} from "../../../lib/layout/grid.js";
import {pixelsPerMetre} from "../../../lib/output/bmp.js";
import type {Image} from "../../../lib/output/npy.js";
import {packRows, rowBytes} from "../../../lib/output/rows.js";
import {configure} from "../../../lib/raster/engine/render.js";
import type {Container} from "../container.js";
import {checkLimit, factsOf, type Job} from "../job.js";
import {singleFile} from "../single-file.js";
import {DEFLATE, deflate} from "./deflate.js";

const SIGNATURE = Uint8Array.of(0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a);
const ZLIB_HEADER = Uint8Array.of(0x78, 0x01);
const LAST_BLOCK = Uint8Array.of(0x03, 0x00);
const FILTER_UP = 2;
const ADLER_BASE = 65521;
/** libpng, and so most programs, refuse a longer side. */
const PNG_SIDE = 1_000_000;

function word(value: number): Uint8Array {
  return Uint8Array.of(value >>> 24, value >>> 16, value >>> 8, value);
}

function chunk(type: string, ...parts: Uint8Array[]): Buffer {
  const body = Buffer.concat([Buffer.from(type), ...parts]);
  return Buffer.concat([word(body.length - 4), body, word(crc32(body))]);
}

function header({width, height}: {width: number; height: number}, {tone, grid}: Job): Buffer {
  const density = pixelsPerMetre(grid.pixel);
  return Buffer.concat([
    SIGNATURE,
    chunk("IHDR", word(width), word(height), Uint8Array.of(tone.bits, 0, 0, 0, 0)),
    ...(density ? [chunk("pHYs", word(density), word(density), Uint8Array.of(1))] : []),
  ]);
}

/** Each row after the first is stored as its difference from the one above, which is zero along upright edges. */
function filtered(image: Image, bits: number): Uint8Array {
  const rows = packRows(image, bits, {lead: 1, bigEndian: true});
  const stride = rows.length / image.height;
  for (let i = rows.length - 1; i >= stride; i--) rows[i] -= rows[i - stride];
  for (let i = stride; i < rows.length; i += stride) rows[i] = FILTER_UP;
  return rows;
}

export function encodePng(image: Image, job: Job): Uint8Array {
  return Buffer.concat([header(image, job), chunk("IDAT", deflate(filtered(image, job.tone.bits))), chunk("IEND")]);
}

/** The Adler-32 of two runs of bytes, from that of each and the length of the second. */
function joinAdler(first: number, second: number, length: number): number {
  const carried = (first & 0xffff) + ADLER_BASE - 1;
  const low = (carried + (second & 0xffff)) % ADLER_BASE;
  const high = ((first >>> 16) + (second >>> 16) + length * carried) % ADLER_BASE;
  return high * 0x10000 + low;
}

export function png(job: Job): Container {
  const {grid, tone} = job;
  checkLimit(job, Math.max(grid.width, grid.height), PNG_SIDE, "pixels along a side of a PNG", "write .tif or .zarr");
  checkLimit(job, grid.width * grid.height, 2 ** 35, "pixels of PNG", "write .tif or .zarr");
  // Methods that render whole standard stamps render each again for every band that crosses it.
  const pixels = configure(job.render).method.direct ? 2 ** 22 : 2 ** 26;
  const height = Math.min(STAMP_HEIGHT, Math.max(16, 2 ** Math.floor(Math.log2(pixels / grid.width))));
  return {
    cut: {kind: "bands", width: grid.width, height},
    /** The band's Adler-32, then its chunk. */
    encode(image) {
      const rows = filtered(image, tone.bits);
      // Node offers that checksum only as the end of a zlib stream. At level 0 the stream is a plain copy.
      const adler = deflateSync(rows, {level: 0, chunkSize: 2 ** 16 + rows.length}).subarray(-4);
      return Buffer.concat([
        adler,
        chunk("IDAT", deflateRawSync(rows, {...DEFLATE, finishFlush: constants.Z_SYNC_FLUSH})),
      ]);
    },
    open: () =>
      singleFile(job.path, (fd) => {
        const facts = chunk("tEXt", Buffer.from(`Description\0${JSON.stringify(factsOf(job))}`));
        writeFileSync(fd, Buffer.concat([header(grid, job), facts, chunk("IDAT", ZLIB_HEADER)]));
        let adler = 1;
        return {
          put(band, bytes) {
            const own = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0);
            adler = joinAdler(adler, own, (1 + rowBytes(grid.width, tone.bits)) * band.height);
            writeFileSync(fd, bytes.subarray(4));
          },
          end: () => writeFileSync(fd, Buffer.concat([chunk("IDAT", LAST_BLOCK, word(adler)), chunk("IEND")])),
        };
      }),
  };
}
