import {InputError} from "../../base/errors.js";
import {LIMITS, layoutTooLarge} from "../limits.js";

export interface TextFile {
  readonly text: string;
  /** The refusal of what stands at an index of the text. `cause` includes the cure. */
  fault(index: number, cause: string): InputError;
}

export function textFile(bytes: Uint8Array, format: string): TextFile {
  if (bytes.length > LIMITS.textBytes) throw layoutTooLarge(LIMITS.textBytes, `bytes of ${format} text`);
  // A byte order mark is kept as white space, so that offsets count it.
  const original = new TextDecoder("utf-8", {ignoreBOM: true}).decode(bytes);
  return {
    text: original.replace(/^\ufeff/, " "),
    fault(index, cause) {
      const before = original.slice(0, index);
      const line = 1 + (before.match(/\r\n?|\n/g)?.length ?? 0);
      const offset = Math.min(new TextEncoder().encode(before).length, bytes.length);
      return new InputError(`The ${format} layout has a fault on line ${line}, at byte ${offset}: ${cause}.`);
    },
  };
}
