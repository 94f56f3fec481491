import {InputError} from "../../lib/base/errors.js";
import {LIMITS, layoutTooLarge} from "../../lib/layout/limits.js";

/** The bytes of a file that the user chose, under the limit of a layout. */
export async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > LIMITS.fileBytes) throw layoutTooLarge(LIMITS.fileBytes, "bytes");
  try {
    return new Uint8Array(await file.arrayBuffer());
  } catch {
    throw new InputError(
      "The file cannot be read: it is a folder, or has changed since it was chosen. Choose it again.",
    );
  }
}
