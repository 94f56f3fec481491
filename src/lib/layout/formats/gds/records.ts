import {damaged, truncated} from "../reading.js";

/** The names of GDSII's record types, by number. */
const NAMES =
  `HEADER BGNLIB LIBNAME UNITS ENDLIB BGNSTR STRNAME ENDSTR BOUNDARY PATH SREF AREF TEXT LAYER DATATYPE WIDTH
  XY ENDEL SNAME COLROW TEXTNODE NODE TEXTTYPE PRESENTATION SPACING STRING STRANS MAG ANGLE UINTEGER USTRING REFLIBS
  FONTS PATHTYPE GENERATIONS ATTRTABLE STYPTABLE STRTYPE ELFLAGS ELKEY LINKTYPE LINKKEYS NODETYPE PROPATTR PROPVALUE BOX
  BOXTYPE PLEX BGNEXTN ENDEXTN TAPENUM TAPECODE STRCLASS RESERVED FORMAT MASK ENDMASKS LIBDIRSIZE SRFNAME LIBSECUR`.split(
    /\s+/,
  );

export const Type = {
  HEADER: 0x00,
  BGNLIB: 0x01,
  LIBNAME: 0x02,
  UNITS: 0x03,
  ENDLIB: 0x04,
  BGNSTR: 0x05,
  STRNAME: 0x06,
  ENDSTR: 0x07,
  BOUNDARY: 0x08,
  PATH: 0x09,
  SREF: 0x0a,
  AREF: 0x0b,
  TEXT: 0x0c,
  LAYER: 0x0d,
  DATATYPE: 0x0e,
  WIDTH: 0x0f,
  XY: 0x10,
  ENDEL: 0x11,
  SNAME: 0x12,
  COLROW: 0x13,
  TEXTNODE: 0x14,
  NODE: 0x15,
  STRANS: 0x1a,
  MAG: 0x1b,
  ANGLE: 0x1c,
  PATHTYPE: 0x21,
  BOX: 0x2d,
  BOXTYPE: 0x2e,
  BGNEXTN: 0x30,
  ENDEXTN: 0x31,
  RAITH_CURVE: 0x56,
  RAITH_FIXED_BEAM_PATH: 0x58,
  RAITH_MODULATED_BEAM_PATH: 0x5a,
  RAITH_BEAM_SETTINGS: 0x62,
} as const;

const STRING_DATA = 6;

/** The bits of STRANS. */
export const MIRROR = 0x8000;
export const ABSOLUTE_MAGNIFICATION = 0x0004;
export const ABSOLUTE_ANGLE = 0x0002;

const RAITH_NAMES: Readonly<Record<number, string>> = {
  [Type.RAITH_CURVE]: "Raith curved element",
  [Type.RAITH_FIXED_BEAM_PATH]: "Raith fixed-beam path",
  [Type.RAITH_MODULATED_BEAM_PATH]: "Raith modulated-beam path",
};

export function typeName(type: number): string {
  return NAMES[type] ?? RAITH_NAMES[type] ?? `0x${type.toString(16)}`;
}

export function typeSet(names: string): ReadonlySet<number> {
  return new Set(names.split(/\s+/).map((name) => NAMES.indexOf(name)));
}

/** What the fraction of a real number is multiplied by, for each exponent. */
const SCALES = Float64Array.from({length: 128}, (_, exponent) => 2 ** (4 * (exponent - 64) - 56));

/** A cursor over records. Each has two bytes of length, one of type, one of data type, and then big-endian data. */
export class Records {
  readonly view: DataView;
  type = -1;
  /** Where the current record begins and ends. Its data begins four bytes in. */
  start = 0;
  end = 0;

  constructor(readonly bytes: Uint8Array) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Moves to the next record and returns its type. */
  next(): number {
    const {bytes} = this;
    const start = this.end;
    if (start + 4 > bytes.length) throw truncated("GDSII", bytes.length, "before its ENDLIB record");
    const length = (bytes[start] << 8) | bytes[start + 1];
    this.start = start;
    this.end = start + length;
    this.type = bytes[start + 2];
    // Some writers do not pad a string to an even length.
    if (length < 4 || (length & 1 && bytes[start + 3] !== STRING_DATA)) {
      throw this.damaged(`a record claims the impossible length ${length}`);
    }
    if (this.end > bytes.length) {
      throw truncated("GDSII", bytes.length, `inside the ${typeName(this.type)} record that starts at byte ${start}`);
    }
    return this.type;
  }

  /** Where the next record of a type begins, if that is within so many bytes, and otherwise −1. It checks nothing. */
  find(type: number, within: number): number {
    const {bytes} = this;
    const last = Math.min(this.end + within, bytes.length - 4);
    for (let at = this.end; at <= last; at += Math.max(4, (bytes[at] << 8) | bytes[at + 1])) {
      if (bytes[at + 2] === type) return at;
    }
    return -1;
  }

  damaged(cause: string, offset = this.start): Error {
    return damaged("GDSII", `byte ${offset}`, cause);
  }

  misplaced(place: string): Error {
    return this.damaged(`a record of type ${typeName(this.type)} cannot stand ${place}`);
  }

  /** Where the record's data begins, which must be `size` bytes long. */
  data(size: number): number {
    const found = this.end - this.start - 4;
    if (found !== size) throw this.damaged(`its ${typeName(this.type)} record has ${found} bytes of data, not ${size}`);
    return this.start + 4;
  }

  /** Unsigned, as today's tools take layers and counts above 32767. */
  word(): number {
    return this.view.getUint16(this.data(2));
  }

  /** A layer or a datatype, which gdstk writes in four bytes where two would not hold it. */
  layerNumber(): number {
    return this.end - this.start === 8 ? this.view.getUint32(this.start + 4) : this.word();
  }

  integer(): number {
    return this.view.getInt32(this.data(4));
  }

  /** A sign, a 7-bit power of 16 in excess 64, and a 56-bit fraction. */
  real(at = this.data(8)): number {
    const high = this.view.getUint32(at);
    const fraction = (high & 0xffffff) * 2 ** 32 + this.view.getUint32(at + 4);
    return (high >>> 31 ? -fraction : fraction) * SCALES[(high >>> 24) & 0x7f];
  }

  /** Where the record's string ends: at the first byte of zero padding. */
  stringEnd(): number {
    let end = this.start + 4;
    while (end < this.end && this.bytes[end] !== 0) end++;
    return end;
  }
}
