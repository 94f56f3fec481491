import {InputError} from "../errors.js";
import {readGds} from "./formats/gds/read.js";
import {gunzip} from "./formats/gzip.js";
import type {ReadOptions} from "./formats/reading.js";
import {recognize} from "./formats/recognize.js";
import {LIMITS, layoutTooLarge} from "./limits.js";
import type {Layout} from "./model.js";

export type {ReadOptions};

const READERS = {GDSII: readGds};

/** Reads a layout file, plain or gzipped. Its format is recognised by content. Throws InputError if it is refused. */
export function readLayout(bytes: Uint8Array, options: ReadOptions = {}): Layout {
  if (bytes.length > LIMITS.fileBytes) throw layoutTooLarge(LIMITS.fileBytes, "bytes");
  const layout = readWrapped(bytes, options, 0);
  options.onProgress?.(1);
  return layout;
}

function readWrapped(bytes: Uint8Array, options: ReadOptions, depth: number): Layout {
  const format = recognize(bytes);
  if (format !== "gzip" && format !== "GDSII") throw new InputError(`${format} is not read yet.`);
  if (format !== "gzip") return READERS[format](bytes, options);
  if (depth === LIMITS.gzipDepth) throw layoutTooLarge(LIMITS.gzipDepth, "layers of gzip around it");
  const {onProgress} = options;
  const inner = gunzip(bytes, {onStart: recognize, onProgress: (share) => onProgress?.(share / 2)});
  try {
    return readWrapped(inner, {...options, onProgress: (share) => onProgress?.((1 + share) / 2)}, depth + 1);
  } catch (error) {
    if (!(error instanceof InputError && depth === 0 && /byte \d/.test(error.message))) throw error;
    throw new InputError(`${error.message} (Bytes are counted after decompression.)`);
  }
}
