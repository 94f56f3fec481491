import {FlateErrorCode, Gunzip} from "fflate";
import {InputError} from "../../errors.js";
import {LIMITS, layoutTooLarge} from "../limits.js";
import {crc32} from "./crc32.js";
import {damaged, truncated} from "./reading.js";

/** Deflate expands at most this many times. */
export const MOST_INFLATION = 1032;
/** Input is inflated in steps, so that a limit can stop it. */
export const INFLATE_STEP = 1 << 15;
const TRAILER = 8;

export interface GunzipOptions {
  /** Sees the first output, and may throw to spare the rest. */
  readonly onStart: (head: Uint8Array) => void;
  readonly onProgress?: (fraction: number) => void;
}

/** Inflates all members of a gzip file, and checks each one's length and CRC. Zero padding may follow the last. */
export function gunzip(bytes: Uint8Array, {onStart, onProgress}: GunzipOptions): Uint8Array {
  if (bytes.length < 10 + TRAILER) throw truncated("gzip", bytes.length, "inside its header");
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  // The last four bytes give the size of a sound one-member file. They are only a hint until the CRC agrees.
  const hint = view.getUint32(bytes.length - 4, true);
  let out = new Uint8Array(hint <= Math.min(LIMITS.fileBytes, 64 * bytes.length) ? hint : 0);
  let [length, memberStart, started] = [0, 0, false];

  const stream = new Gunzip((chunk) => {
    const needed = length + chunk.length;
    if (needed > LIMITS.fileBytes) throw layoutTooLarge(LIMITS.fileBytes, "bytes once decompressed");
    if (needed > out.length) {
      const grown = new Uint8Array(Math.min(LIMITS.fileBytes, Math.max(needed, 2 * out.length)));
      grown.set(out.subarray(0, length));
      out = grown;
    }
    out.set(chunk, length);
    length = needed;
    if (!started && length >= 1 << 20) {
      started = true;
      onStart(out.subarray(0, length));
    }
  });
  const endsMember = (end: number) =>
    end >= TRAILER &&
    end <= bytes.length &&
    view.getUint32(end - 4, true) === length - memberStart &&
    view.getUint32(end - TRAILER, true) === crc32(out.subarray(memberStart, length));
  stream.onmember = (offset) => {
    if (!endsMember(offset)) throw damaged("gzip", `byte ${Math.max(0, offset - TRAILER)}`, "its checksum is wrong");
    memberStart = length;
  };

  let at = 0;
  let failure: number | undefined;
  try {
    for (; at < bytes.length; at += INFLATE_STEP) {
      stream.push(bytes.subarray(at, at + INFLATE_STEP), at + INFLATE_STEP >= bytes.length);
      if (at % (8 * INFLATE_STEP) === 0) onProgress?.(at / bytes.length);
    }
  } catch (error) {
    failure = (error as {code?: number}).code;
    if (error instanceof InputError || typeof failure !== "number") throw error;
  }
  // A trailer may itself end in zeros, so it is looked for at each place where the padding could begin.
  const unpadded = bytes.findLastIndex((byte) => byte !== 0) + 1;
  for (let end = unpadded; end <= unpadded + TRAILER + 1; end++) {
    if (endsMember(end) && (failure === undefined || length > 0)) return out.subarray(0, length);
  }
  if (failure === FlateErrorCode.UnexpectedEOF) throw truncated("gzip", bytes.length, "inside the compressed data");
  if (failure === undefined)
    throw damaged("gzip", `byte ${bytes.length - TRAILER}`, "its checksum is wrong or cut short");
  throw damaged("gzip", `byte ${at} or within ${INFLATE_STEP} bytes after it`, "its data cannot be decompressed");
}
