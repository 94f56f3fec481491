import {InputError} from "../../base/errors.js";

const MOST_BYTES = 2 ** 20;

/** The text of a study or its notes, without its byte-order mark and with Unix line ends. */
export function studyText(bytes: Uint8Array, file: string, what = "a study"): string {
  if (bytes.length > MOST_BYTES)
    throw new InputError(`${file} is over 1 MiB, the limit for ${what}. Is it the right file?`);
  const text = new TextDecoder().decode(bytes);
  if (/[\0\ufffd]/.test(text)) throw new InputError(`${file} is not UTF-8 text. If it is ${what}, save it as UTF-8.`);
  return text.replace(/\r\n?/g, "\n");
}
