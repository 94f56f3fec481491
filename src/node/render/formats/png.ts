// A PNG is one zlib stream over whole rows. Bands of rows are deflated apart, each ending on a byte, so that threads can
// share the work and the results join into one stream.

import {writeFileSync} from "node:fs";
import {constants, deflateRawSync, deflateSync} from "node:zlib";
import {bigEndianWord, filteredRows, pngChunk, pngHeader} from "../../../lib/output/png.js";
import {rowBytes} from "../../../lib/output/rows.js";
import type {Container} from "../container.js";
import {checkLimit, factsOf, fileOptionsOf, type Job} from "../job.js";
import {singleFile} from "../single-file.js";
import {bandHeight} from "./bands.js";
import {DEFLATE, ZLIB} from "./deflate.js";

const ZLIB_HEADER = Uint8Array.of(0x78, 0x01);
const LAST_BLOCK = Uint8Array.of(0x03, 0x00);
const ADLER_BASE = 65521;
/** libpng, and so most programs, refuse a longer side. */
const PNG_SIDE = 1_000_000;

const chunk = (type: string, ...parts: Uint8Array[]): Uint8Array => pngChunk(ZLIB, type, ...parts);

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
  return {
    cut: {kind: "bands", width: grid.width, height: bandHeight(job)},
    /** The band's Adler-32, then its chunk. */
    encode(image) {
      const rows = filteredRows(image, tone.bits);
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
        writeFileSync(
          fd,
          Buffer.concat([pngHeader(grid, fileOptionsOf(job), ZLIB), facts, chunk("IDAT", ZLIB_HEADER)]),
        );
        let adler = 1;
        return {
          put(band, bytes) {
            const own = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0);
            adler = joinAdler(adler, own, (1 + rowBytes(grid.width, tone.bits)) * band.height);
            writeFileSync(fd, bytes.subarray(4));
          },
          end: () => writeFileSync(fd, Buffer.concat([chunk("IDAT", LAST_BLOCK, bigEndianWord(adler)), chunk("IEND")])),
        };
      }),
  };
}
