import {InputError} from "../../base/errors.js";
import {quote} from "../names.js";

export type Container = "gzip" | "GDSII" | "OASIS" | "GLP" | "JSON";

const HEAD_BYTES = 4096;
const EXTRACT = "Extract the layout from it first: gzip is the only compression that is read directly.";
const EXPORT = "Export the layout as GDSII or OASIS.";
const DOWNLOAD = "Download the raw file, not the page that shows it.";

/** Leading bytes, in hexadecimal, of what people give in place of a layout. */
const SIGNATURES: readonly (readonly [start: RegExp, what: string, cure: string])[] = [
  [/^504b0[357]/, "a zip archive", EXTRACT],
  [/^377abcaf/, "a 7-Zip archive", EXTRACT],
  [/^52617221/, "a RAR archive", EXTRACT],
  [/^.{514}7573746172/, "a tar archive", EXTRACT],
  [/^425a68/, "compressed with bzip2", EXTRACT],
  [/^fd377a58/, "compressed with xz", EXTRACT],
  [/^28b52ffd/, "compressed with Zstandard", EXTRACT],
  [/^04224d18/, "compressed with LZ4", EXTRACT],
  [/^1f9d/, "compressed with Unix compress", EXTRACT],
  [/^(89504e47|ffd8ff|47494638|49492a00|4d4d002a)/, "a bitmap image", EXPORT],
  [/^25504446/, "a PDF document", EXPORT],
  [/^00051607/, "macOS metadata about another file", 'Use the file whose name lacks the leading "._".'],
];

const TEXTS: readonly (readonly [start: RegExp, what: string, cure: string])[] = [
  [/^version https:\/\/git-lfs/, "a Git LFS pointer", 'Fetch the real file with "git lfs pull".'],
  [/^(\.\.\/|\.git)*\/?annex\/objects\//, "a git-annex pointer", 'Fetch the real file with "git annex get".'],
  [/^<(?:.|\s)*?(?:!doctype html|html|head|body)\b/i, "an HTML page", DOWNLOAD],
  [/^</, "an XML document", EXPORT],
  [/^HEADER\s+\d/, "a text dump of GDSII", "Export the layout as binary GDSII."],
  [/^0\s+SECTION\b/, "a DXF drawing", EXPORT],
];

/** The format of a file, from its first bytes. Anything else is refused, by name where it is known. */
export function recognize(bytes: Uint8Array): Container {
  if (bytes.length === 0) throw new InputError("The file is empty (0 bytes). Export or download it again.");
  const hex = Array.from(bytes.subarray(0, 262), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const text = new TextDecoder().decode(bytes.subarray(0, HEAD_BYTES)).trimStart();
  if (hex.startsWith("1f8b")) return "gzip";
  if (hex.startsWith("00060002")) return "GDSII";
  if (text.startsWith("%SEMI-OASIS")) return "OASIS";
  if (/^(fffe|feff|(00)?(([2-7].|0[9ad])00){2})/.test(hex)) {
    throw new InputError("The file is UTF-16 text, from byte 0. Save a JSON or .glp layout as UTF-8.");
  }
  const known = SIGNATURES.find(([start]) => start.test(hex)) ?? TEXTS.find(([start]) => start.test(text));
  if (known) throw new InputError(`The file is ${known[1]}, not a layout. ${known[2]}`);
  const uncommented = text.replace(/\/\*.*?\*\/|\/\/[^\r\n]*/gs, "").trimStart();
  if (/^[{[]/.test(uncommented)) return "JSON";
  if (/^\s*(BEGIN|EQUIV)\b/im.test(uncommented)) return "GLP";
  const start = /^[ -~\s]*$/.test(text.slice(0, 24)) ? quote(text.slice(0, 24)) : `0x${hex.slice(0, 16)}`;
  throw new InputError(`The file is not a GDSII, OASIS, .glp or JSON layout: at byte 0 it has ${start}. ${EXPORT}`);
}
