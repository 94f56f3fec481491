// A PLY file's header, parsed and checked. ply-rows.ts reads the data that follows it.
import {InputError} from "../../base/errors.js";

export const PLY_LIMITS = {
  fileBytes: 2e9,
  /** A text file is held as one string. */
  textBytes: 5e8,
  headerBytes: 2 ** 20,
  /** A larger cloud is thinned to this. */
  splats: 200_000,
} as const;

const SIZES = {char: 1, uchar: 1, short: 2, ushort: 2, int: 4, uint: 4, float: 4, double: 8};
const SIZED = {int8: 1, uint8: 1, int16: 2, uint16: 2, int32: 4, uint32: 4, float32: 4, float64: 8};
const TYPES = new Map(Object.entries({...SIZES, ...SIZED}));
const FORMATS = ["ascii", "binary_little_endian", "binary_big_endian"];

export interface Property {
  readonly name: string;
  readonly type: string;
  /** For a list, the type of its length. */
  readonly lengthType?: string;
}

export interface Element {
  readonly name: string;
  readonly count: number;
  readonly properties: Property[];
}

export interface Header {
  readonly format: string;
  readonly elements: readonly Element[];
  readonly vertex: Element;
  readonly lines: number;
  readonly bytes: number;
}

export const sizeOf = (type: string): number => TYPES.get(type) ?? 0;
export const isFloat = (type: string): boolean => /^(float|double)/.test(type);
export const quoted = (text: string): string => JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);

export function faultAt(line: number, cause: string): InputError {
  return new InputError(`The PLY file has a fault on line ${line}: ${cause}.`);
}

export function checkSize(size: number, limit: number = PLY_LIMITS.fileBytes): void {
  if (size <= limit) return;
  const cure = limit === PLY_LIMITS.textBytes ? "Save it as binary PLY" : "Thin the cloud first";
  throw new InputError(`The file has ${Math.ceil(size / 1e6)} MB, and the limit is ${limit / 1e6} MB. ${cure}.`);
}

function propertyOf(words: string[], line: number): Property {
  const list = words[0] === "list";
  const types = words.slice(list ? 1 : 0, -1);
  if (types.length !== (list ? 2 : 1))
    throw faultAt(line, 'a property needs a type and a name, as in "property float x"');
  const unknown = types.find((type) => !TYPES.has(type));
  if (unknown) throw faultAt(line, `${quoted(unknown)} is not a PLY type. Use one of ${Object.keys(SIZES).join(", ")}`);
  if (list && isFloat(types[0])) throw faultAt(line, "the length of a list needs a whole-number type, such as uchar");
  return {name: words[words.length - 1], type: types[types.length - 1], lengthType: list ? types[0] : undefined};
}

export function readHeader(bytes: Uint8Array): Header {
  // One character a byte, so that an index is an offset into binary data too. ï»¿ is then a byte order mark.
  const start = new TextDecoder("latin1").decode(bytes.subarray(0, PLY_LIMITS.headerBytes));
  const opening = /^(?:ï»¿)?\s*ply[ \t]*(\r\n?|\n)/i.exec(start);
  if (!opening) {
    throw new InputError(
      'This is not a PLY file: its first line is not "ply". Save it as binary PLY, or as ASCII or UTF-8 text.',
    );
  }
  // After a lone CR, a byte that looks like LF is data.
  const end = new RegExp(`^[ \\t]*end_header[ \\t]*(?:${opening[1] === "\r" ? "\\r" : "\\r?\\n"}|$)`, "im").exec(start);
  if (!end) throw new InputError('The PLY header has no line "end_header". The file may be cut short: save it again.');
  const lines = new TextDecoder().decode(bytes.subarray(0, end.index)).split(/\r\n?|\n/);
  const first = opening[0].split(/\r\n?|\n/).length - 1;
  const elements: Element[] = [];
  let format: string | undefined;
  for (let i = first; i < lines.length; i++) {
    const [keyword, ...words] = lines[i].trim().toLowerCase().split(/\s+/);
    const element = elements.at(-1);
    if (keyword === "format") {
      format = words[0];
      if (!FORMATS.includes(format)) throw faultAt(i + 1, `the format must be one of ${FORMATS.join(", ")}`);
    } else if (keyword === "element") {
      if (words.length !== 2 || !/^\d{1,15}$/.test(words[1])) {
        throw faultAt(i + 1, 'an element needs a name and a count, as in "element vertex 100"');
      }
      elements.push({name: words[0], count: Number(words[1]), properties: []});
    } else if (keyword === "property" && element) {
      element.properties.push(propertyOf(words, i + 1));
    } else if (!["", "comment", "obj_info"].includes(keyword)) {
      throw faultAt(i + 1, `${quoted(lines[i])} does not belong here. Remove it, or put "comment" before it`);
    }
  }
  if (!format) throw new InputError('The PLY header names no format. Add a line such as "format ascii 1.0".');
  const [vertex, second] = elements.filter(({name}) => name === "vertex");
  if (!vertex?.count)
    throw new InputError('The PLY file has no points: it needs an "element vertex" with a count above 0.');
  if (second) throw new InputError('The PLY header has two elements called "vertex". Keep one.');
  return {format, elements, vertex, lines: lines.length, bytes: end.index + end[0].length};
}
