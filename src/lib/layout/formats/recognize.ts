import {InputError} from "../../base/errors.js";
import {quote} from "../names.js";

export type Container = "gzip" | "xz" | "zip" | "tar" | "GDSII" | "OASIS" | "DXF" | "GLP" | "JSON";

export const HEAD_BYTES = 4096;
const EXTRACT = "Extract the layout from it first: only gzip, xz, Brotli, zip and tar are read directly.";
const EXPORT = "Export the layout as GDSII or OASIS.";
const DOWNLOAD = "Download the raw file, not the page that shows it.";

/** Leading bytes, in hexadecimal, of the binary formats that are read. */
const BINARY: readonly (readonly [start: RegExp, format: Container])[] = [
  [/^00060002/, "GDSII"],
  [/^1f8b(08|$)/, "gzip"],
  [/^fd377a585a/, "xz"],
  [/^504b0[357]0[468]/, "zip"],
  [/^.{514}7573746172(00|20)/, "tar"],
];

/** Leading bytes, in hexadecimal, of what people give in place of a layout. */
const SIGNATURES: readonly (readonly [start: RegExp, what: string, cure: string])[] = [
  [/^377abcaf/, "a 7-Zip archive", EXTRACT],
  [/^52617221/, "a RAR archive", EXTRACT],
  [/^425a68/, "compressed with bzip2", EXTRACT],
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
  [/^AutoCAD Binary DXF/, "a binary DXF drawing", "Save the drawing as ASCII DXF."],
  [/^AC10\d\d\0/, "a DWG drawing", "Save it as ASCII DXF."],
];

function headOf(bytes: Uint8Array): {hex: string; text: string} {
  return {
    hex: Array.from(bytes.subarray(0, 263), (byte) => byte.toString(16).padStart(2, "0")).join(""),
    text: new TextDecoder().decode(bytes.subarray(0, HEAD_BYTES)).trimStart(),
  };
}

/** The format of a file that begins with a mark of its own. */
function markedFormat(bytes: Uint8Array): Container | undefined {
  const {hex, text} = headOf(bytes);
  if (text.startsWith("%SEMI-OASIS")) return "OASIS";
  const binary = BINARY.find(([start]) => start.test(hex))?.[1];
  return binary ?? (/^(0\s+SECTION\b|999[ \t]*[\r\n])/.test(text) ? "DXF" : undefined);
}

const withoutComments = (text: string): string => text.replace(/\/\*.*?\*\/|\/\/[^\r\n]*/gs, "").trimStart();
const isBinary = (bytes: Uint8Array): boolean =>
  bytes.subarray(0, HEAD_BYTES).some((byte) => byte < 9 || (byte > 13 && byte < 26));

/** Brotli has no mark, and often begins with "[". It may be anything that has none either, and is not text. */
export function mayBeBrotli(bytes: Uint8Array): boolean {
  return !markedFormat(bytes) && (isBinary(bytes) || headOf(bytes).text.includes("\ufffd"));
}

/** Whether a file of an archive is a layout, by its first bytes. Other JSON, such as a list of settings, is not. */
export function looksLikeLayout(head: Uint8Array): boolean {
  const format = markedFormat(head);
  if (format) return format === "GDSII" || format === "OASIS" || format === "DXF";
  return /^([{[].*"(rect|polygon|path|circle)"\s*:\s*\[\s*[[\d-]|(BEGIN\s+)?EQUIV\s)/s.test(
    withoutComments(headOf(head).text),
  );
}

/** The format of a file, from its first bytes. Anything else is refused, by name where it is known. */
export function recognize(bytes: Uint8Array): Container {
  if (bytes.length === 0) throw new InputError("The file is empty (0 bytes). Export or download it again.");
  const marked = markedFormat(bytes);
  if (marked) return marked;
  const {hex, text} = headOf(bytes);
  if (/^(fffe|feff|(00)?(([2-7].|0[9ad])00){2})/.test(hex)) {
    throw new InputError("The file is UTF-16 text, from byte 0. Save a DXF, JSON or .glp layout as UTF-8.");
  }
  const known = SIGNATURES.find(([start]) => start.test(hex)) ?? TEXTS.find(([start]) => start.test(text));
  if (known) throw new InputError(`The file is ${known[1]}, not a layout. ${known[2]}`);
  const uncommented = withoutComments(text);
  if (/^[{[]/.test(uncommented) && !isBinary(bytes.subarray(0, 64))) return "JSON";
  if (/^\s*(BEGIN|EQUIV)\b/im.test(uncommented)) return "GLP";
  const start = /^[ -~\s]*$/.test(text.slice(0, 24)) ? quote(text.slice(0, 24)) : `0x${hex.slice(0, 16)}`;
  const brotli = isBinary(bytes) ? " If it is Brotli (.br), it is damaged or truncated." : "";
  throw new InputError(
    `The file is not a GDSII, OASIS, DXF, .glp or JSON layout: at byte 0 it has ${start}.${brotli} ${EXPORT}`,
  );
}
