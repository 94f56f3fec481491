import CRC32 from "crc-32";
import type {Cursor} from "./cursor.js";

export const MAGIC = "%SEMI-OASIS\r\n";

/** The record types of SEMI P39. A name is numbered by its order, or states its number in the `_NUMBERED` form. */
export const Type = {
  PAD: 0,
  START: 1,
  END: 2,
  CELLNAME: 3,
  CELLNAME_NUMBERED: 4,
  TEXTSTRING: 5,
  PROPSTRING_NUMBERED: 10,
  LAYERNAME: 11,
  TEXT_LAYERNAME: 12,
  CELL_BY_NUMBER: 13,
  CELL_BY_NAME: 14,
  XYABSOLUTE: 15,
  XYRELATIVE: 16,
  PLACEMENT: 17,
  PLACEMENT_SCALED: 18,
  TEXT: 19,
  RECTANGLE: 20,
  POLYGON: 21,
  PATH: 22,
  TRAPEZOID: 23,
  TRAPEZOID_A: 24,
  TRAPEZOID_B: 25,
  CTRAPEZOID: 26,
  CIRCLE: 27,
  PROPERTY: 28,
  PROPERTY_AGAIN: 29,
  XNAME: 30,
  XNAME_NUMBERED: 31,
  XELEMENT: 32,
  XGEOMETRY: 33,
  CBLOCK: 34,
} as const;

/** The six name tables each have a flag and an offset. Reading the whole file in order needs neither. */
export function skipTableOffsets(cursor: Cursor): void {
  for (let i = 0; i < 12; i++) cursor.wide();
}

/** Skips the name of a text or a property: absent, a number, or a string. */
export function skipName(cursor: Cursor, present: number, byNumber: number): void {
  if (present && byNumber) cursor.wide();
  else if (present) cursor.string();
}

/** Skips a PROPERTY, whose flags are UUUUVCNS. */
export function skipProperty(cursor: Cursor): void {
  const flags = cursor.byte();
  skipName(cursor, flags & 0x04, flags & 0x02);
  if (flags & 0x08) return;
  for (let count = flags >> 4 === 15 ? cursor.unsigned() : flags >> 4; count > 0; count--) {
    const type = cursor.unsigned();
    if (type > 15) throw cursor.damaged(`a property value has the unknown type ${type}`);
    if (type < 8) cursor.real(type);
    else if (type >= 10 && type <= 12) cursor.string();
    else cursor.wide();
  }
}

/** Reads the rest of the END record, and checks the file against its signature if it has one. */
export function validate(cursor: Cursor): void {
  cursor.string();
  const scheme = cursor.unsigned();
  if (scheme === 0) return;
  if (scheme > 2) throw cursor.damaged(`it names the unknown validation scheme ${scheme}`);
  const signed = cursor.file.subarray(0, cursor.at);
  const signature = cursor.take(4).reduceRight((value, byte) => (value << 8) | byte, 0);
  const sign = (bytes: Uint8Array) => (scheme === 1 ? CRC32.buf(bytes) : bytes.reduce((sum, b) => (sum + b) | 0, 0));
  // Writers differ on whether the signature covers the magic bytes.
  if (sign(signed) !== signature && sign(signed.subarray(MAGIC.length)) !== signature) {
    throw cursor.damaged(`the ${scheme === 1 ? "CRC" : "checksum"} there does not match the bytes before it`);
  }
}
