import {deflateSync, type ZlibOptions} from "node:zlib";

/** Higher levels take several times as long as rendering does, for files that are little smaller. */
export const DEFLATE: ZlibOptions = {level: 3, chunkSize: 2 ** 18};

export function deflate(bytes: Uint8Array): Uint8Array {
  return deflateSync(bytes, DEFLATE);
}
