import {crc32, deflateSync, type ZlibOptions} from "node:zlib";
import {type Codec, DEFLATE_LEVEL} from "../../../lib/output/file.js";

export const DEFLATE: ZlibOptions = {level: DEFLATE_LEVEL, chunkSize: 2 ** 18};

export function deflate(bytes: Uint8Array): Uint8Array {
  return deflateSync(bytes, DEFLATE);
}

export const ZLIB: Codec = {deflate, crc32};
