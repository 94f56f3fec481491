import {Inflate, Z_BUF_ERROR, type ZStream} from "pako";
import {InputError} from "../../base/errors.js";
import {formatCount, LIMITS, layoutTooLarge} from "../limits.js";
import {damaged, truncated} from "./reading.js";

const CHUNK = 1 << 16;

/** Refuses data past a limit. `size` is what `packed` bytes of the given file have become by that offset. */
export function checkInflation(size: number, packed: number, offset: number): void {
  if (size > LIMITS.fileBytes) throw layoutTooLarge(LIMITS.fileBytes, `bytes once decompressed (at byte ${offset})`);
  if (size > LIMITS.freeInflation && size > LIMITS.inflation * packed) {
    throw new InputError(
      `By byte ${offset} the file decompresses to more than ${formatCount(LIMITS.freeInflation)} bytes and more than ${LIMITS.inflation} times its size, which is the limit. If it is a real layout, save it without compression.`,
    );
  }
}

export interface GunzipOptions {
  /** The size of the file as it was given, outside all compression. */
  readonly fileBytes: number;
  /** Sees the first output, and may throw to spare the rest. */
  readonly onStart: (head: Uint8Array) => void;
  readonly onProgress?: (fraction: number) => void;
}

/** Inflates all members of a gzip file, and checks each one's length and CRC. Zero padding may follow the last. */
export function gunzip(bytes: Uint8Array, {fileBytes, onStart, onProgress}: GunzipOptions): Uint8Array {
  // The last four bytes give the size of a sound one-member file. They are only a hint until the end is reached.
  const hint = bytes.length < 4 ? 0 : new DataView(bytes.buffer, bytes.byteOffset).getUint32(bytes.length - 4, true);
  let out = new Uint8Array(Math.min(hint, LIMITS.fileBytes, LIMITS.inflation * fileBytes));
  let length = 0;
  let stream: ZStream | undefined;
  const inflater = new Inflate({chunkSize: CHUNK});
  inflater.onStart = (started) => {
    stream = started;
  };
  inflater.onData = (chunk) => {
    const [at, needed] = [stream?.next_in ?? 0, length + chunk.length];
    if (length === 0 && needed === CHUNK) onStart(chunk);
    checkInflation(needed, (fileBytes * at) / bytes.length, at);
    if (needed > out.length) {
      const grown = new Uint8Array(Math.min(LIMITS.fileBytes, 2 * needed));
      grown.set(out.subarray(0, length));
      out = grown;
    }
    out.set(chunk, length);
    length = needed;
    if (length % (16 * CHUNK) === 0) onProgress?.(at / bytes.length);
  };
  if (inflater.push(bytes, true)) return out.subarray(0, length);
  if (inflater.err === Z_BUF_ERROR) throw truncated("gzip", bytes.length, "inside the compressed data");
  throw damaged("gzip", `byte ${stream?.next_in} or before`, `decompression fails (${inflater.msg})`);
}

/** Inflates bare deflate data. Gives undefined unless that makes exactly `size` bytes. */
export function inflateExactly(bytes: Uint8Array, size: number): Uint8Array | undefined {
  const out = new Uint8Array(size);
  const tooLong = new RangeError();
  let length = 0;
  const inflater = new Inflate({raw: true, chunkSize: Math.min(CHUNK, size + 1)});
  inflater.onData = (chunk) => {
    if (length + chunk.length > size) throw tooLong;
    out.set(chunk, length);
    length += chunk.length;
  };
  try {
    return inflater.push(bytes, true) && length === size ? out : undefined;
  } catch (error) {
    if (error === tooLong) return undefined;
    throw error;
  }
}
