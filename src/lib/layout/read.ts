import {InputError} from "../base/errors.js";
import {readGds} from "./formats/gds/read.js";
import {readGlp} from "./formats/glp.js";
import {gunzip} from "./formats/inflate.js";
import {readJson} from "./formats/json/read.js";
import {readOasis} from "./formats/oasis/read.js";
import type {ReadOptions} from "./formats/reading.js";
import {recognize} from "./formats/recognize.js";
import {LIMITS, layoutTooLarge} from "./limits.js";
import type {Layout} from "./model.js";

export type {ReadOptions};

const READERS = {GDSII: readGds, OASIS: readOasis, GLP: readGlp, JSON: readJson};

/** Reads a layout file, plain or gzipped. Its format is recognised by content. Throws InputError if it is refused. */
export function readLayout(content: Uint8Array | ArrayBuffer, options: ReadOptions = {}): Layout {
  const bytes = content instanceof ArrayBuffer ? new Uint8Array(content) : content;
  if (!ArrayBuffer.isView(bytes)) {
    throw new InputError("readLayout takes a file's bytes, as a Uint8Array or an ArrayBuffer. Read the file first.");
  }
  if (bytes.length > LIMITS.fileBytes) throw layoutTooLarge(LIMITS.fileBytes, "bytes");
  // Node's Buffer is a subclass whose views are slow to make.
  const plain = new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  const layout = readWrapped(plain, options, bytes.length, 0);
  options.onProgress?.(1);
  return layout;
}

function readWrapped(bytes: Uint8Array, options: ReadOptions, fileBytes: number, depth: number): Layout {
  const format = recognize(bytes);
  if (format !== "gzip") return READERS[format](bytes, options, fileBytes);
  if (depth === LIMITS.gzipDepth) throw layoutTooLarge(LIMITS.gzipDepth, "layers of gzip around it");
  const {onProgress} = options;
  const inner = gunzip(bytes, {fileBytes, onStart: recognize, onProgress: (share) => onProgress?.(share / 2)});
  try {
    return readWrapped(inner, {...options, onProgress: (share) => onProgress?.((1 + share) / 2)}, fileBytes, depth + 1);
  } catch (error) {
    if (!(error instanceof InputError && depth === 0 && /byte \d/.test(error.message))) throw error;
    throw new InputError(`${error.message} (Bytes are counted after decompression.)`);
  }
}
