import {BrotliStreamResultCode, DecompressStream, initSync} from "brotli-dec-wasm/web";
import {InputError} from "../../../base/errors.js";
import {BINARY} from "./binary.js";
import {Collector} from "./collector.js";

initSync({module: Uint8Array.from(atob(BINARY), (letter) => letter.charCodeAt(0))});

const INPUT_CHUNK = 1 << 16;
const OUTPUT_CHUNK = 1 << 20;

/** Brotli has no signature, so a file is known to be Brotli only by decoding it. Undefined if it is not. */
export function unbrotli(bytes: Uint8Array, fileBytes: number): Uint8Array | undefined {
  const output = new Collector(fileBytes);
  const stream = new DecompressStream();
  try {
    for (let at = 0; ; ) {
      const result = stream.decompress(bytes.subarray(at, at + INPUT_CHUNK), OUTPUT_CHUNK);
      const {buf, code, input_offset: used} = result;
      result.free();
      output.add(buf);
      at += used;
      if (code === BrotliStreamResultCode.ResultSuccess) return at === bytes.length ? output.bytes() : undefined;
      if (code === BrotliStreamResultCode.NeedsMoreInput && at === bytes.length) return undefined;
    }
  } catch (error) {
    if (error instanceof InputError) throw error;
    return undefined;
  } finally {
    stream.free();
  }
}
