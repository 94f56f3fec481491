// Holds a PLY file's data against its header, and reads the rows of the points that are wanted.
import {InputError} from "../../base/errors.js";
import {checkSize, type Element, faultAt, type Header, isFloat, PLY_LIMITS, quoted, sizeOf} from "./ply-header.js";

/** Asked once for each point, in order. */
export type Keep = () => boolean;

/** A number for each property. A list stands as its length. */
export type Row = number[];

const NUMBER = /^[+-]?(?:(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?|nan|inf(?:inity)?)$/i;

function cutShort({name, count}: Element, found: number): InputError {
  return new InputError(
    `The PLY file ends after ${found} of the ${count} ${quoted(name)} rows that its header promises. Copy or save it again.`,
  );
}

function textRow(text: string, {name, properties}: Element, line: number): Row {
  const words = text.split(/\s+/);
  const odd = words.find((word) => !NUMBER.test(word));
  if (odd) throw faultAt(line, `${quoted(odd)} is not a number. Use a decimal point, and spaces between numbers`);
  const row: Row = [];
  let wanted = 0;
  for (const {name, type, lengthType} of properties) {
    const value = Number(words[wanted]?.replace(/inf(inity)?/i, "Infinity") ?? 0);
    if (!isFloat(lengthType ?? type) && !Number.isInteger(value)) {
      throw faultAt(line, `${quoted(name)} is ${quoted(words[wanted])}, but the header declares a whole number`);
    }
    row.push(value);
    wanted += lengthType ? 1 + Math.abs(value) : 1;
  }
  if (words.length === wanted) return row;
  throw faultAt(line, `it has ${words.length} numbers, and by the header a ${quoted(name)} row there has ${wanted}`);
}

export function textRows(bytes: Uint8Array, header: Header, keep: Keep): Row[] {
  checkSize(bytes.length, PLY_LIMITS.textBytes);
  const lines = new TextDecoder().decode(bytes.subarray(header.bytes)).matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g);
  let line = header.lines;
  function nextRow(): string | undefined {
    for (let next = lines.next(); !next.done; next = lines.next()) {
      line++;
      const text = next.value[1].trim();
      if (text) return text;
    }
    return undefined;
  }
  const rows: Row[] = [];
  for (const element of header.elements.filter(({properties}) => properties.length > 0)) {
    for (let i = 0; i < element.count; i++) {
      const text = nextRow();
      if (text === undefined) throw cutShort(element, i);
      const row = textRow(text, element, line);
      if (element === header.vertex && keep()) rows.push(row);
    }
  }
  if (nextRow()) throw faultAt(line, "there are more rows than the header counts. Correct its counts, or remove them");
  return rows;
}

export function binaryRows(bytes: Uint8Array, header: Header, keep: Keep): Row[] {
  const bigEndian = header.format === "binary_big_endian";
  function unsignedAt(at: number, size: number): number {
    let value = 0;
    for (let k = 0; k < size; k++) value = 256 * value + bytes[at + (bigEndian ? k : size - 1 - k)];
    return value;
  }
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  function numberAt(at: number, type: string): number {
    const size = sizeOf(type);
    if (isFloat(type)) return size === 4 ? view.getFloat32(at, !bigEndian) : view.getFloat64(at, !bigEndian);
    const [unsigned, span] = [unsignedAt(at, size), 2 ** (8 * size)];
    return type.startsWith("u") || 2 * unsigned < span ? unsigned : unsigned - span;
  }
  const rows: Row[] = [];
  let at = header.bytes;
  for (const element of header.elements.filter(({properties}) => properties.length > 0)) {
    const sizes = element.properties.map(({type, lengthType = ""}) => ({
      item: sizeOf(type),
      length: sizeOf(lengthType),
      type: lengthType || type,
    }));
    for (let i = 0; i < element.count; i++) {
      const row: Row | undefined = element === header.vertex && keep() ? [] : undefined;
      for (const {item, length, type} of sizes) {
        const start = at;
        at += length ? length + item * unsignedAt(at, length) : item;
        if (!(at <= bytes.length)) throw cutShort(element, i);
        row?.push(numberAt(start, type));
      }
      if (row) rows.push(row);
    }
  }
  // Some writers end with a line break.
  if (bytes.length - at > 2 || bytes.subarray(at).some((byte) => byte !== 10 && byte !== 13)) {
    throw new InputError(
      `The PLY file has ${bytes.length - at} bytes more than its header describes. Its counts, types or format are wrong, or it was copied as text: save it again.`,
    );
  }
  return rows;
}
