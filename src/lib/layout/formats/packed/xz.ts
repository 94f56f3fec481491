import xzDecompress from "xz-decompress";
import {InputError} from "../../../base/errors.js";
import {Collector} from "./collector.js";

/** The low bits of this byte name the checksum. The decoder knows CRC-32 and CRC-64. */
const CHECK_BYTE = 7;
const SHA_256 = 0x0a;

export async function unxz(bytes: Uint8Array, fileBytes: number): Promise<Uint8Array> {
  const output = new Collector(fileBytes);
  const reader = new xzDecompress.XzReadableStream(new Blob([bytes as BlobPart]).stream()).getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) output.add(next.value);
  } catch (error) {
    if (error instanceof InputError) {
      await reader.cancel();
      throw error;
    }
    throw new InputError(
      bytes[CHECK_BYTE] === SHA_256
        ? "The xz file has a SHA-256 check, which is not read. Decompress it first."
        : "The xz file is truncated or damaged, or uses a filter that is not read. Download it again, or decompress it first.",
    );
  }
  return output.bytes();
}
