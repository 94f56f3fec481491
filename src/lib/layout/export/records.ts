import {InputError} from "../../base/errors.js";
import {ABSOLUTE_ANGLE, ABSOLUTE_MAGNIFICATION, MIRROR, Type} from "../formats/gds/records.js";
import {layerNumbers, quote} from "../names.js";
import type {Element} from "./elements.js";

const Data = {NONE: 0, BITS: 1, WORD: 2, INTEGER: 3, REAL: 5, STRING: 6} as const;
/** The times of change and of access. They are fixed, so that one input gives the same bytes. */
const DATES = [2000, 1, 1, 0, 0, 0, 2000, 1, 1, 0, 0, 0];
const CHUNK = 1 << 20;

/** Encodes a GDSII library, which is collected in chunks with `take`. */
export class GdsWriter {
  private view = new DataView(new ArrayBuffer(2 * CHUNK));
  private length = 0;
  private readonly layers = new Map<string, [layer: number, datatype: number]>();

  /** `unit` is the database unit in µm. Lengths are multiplied by `scale` and rounded to give database units. */
  constructor(
    unit: number,
    private readonly scale: number,
  ) {
    this.words(Type.HEADER, [600]);
    this.words(Type.BGNLIB, DATES);
    this.string(Type.LIBNAME, "MICROPIXEL");
    this.reals(Type.UNITS, [unit, Number((unit / 1e6).toPrecision(15))]);
  }

  get full(): boolean {
    return this.length >= CHUNK;
  }

  /** The bytes since the last call. */
  take(): Uint8Array {
    const bytes = new Uint8Array(this.view.buffer.slice(0, this.length));
    this.length = 0;
    return bytes;
  }

  beginCell(name: string): void {
    this.words(Type.BGNSTR, DATES);
    this.string(Type.STRNAME, name);
  }

  /** Writes a record that has no data, such as ENDSTR. */
  mark(type: number): void {
    this.record(type, Data.NONE, 0);
  }

  element(element: Element): void {
    if ("placement" in element) {
      const {cell, mirror, magnification, angle, absoluteMagnification, absoluteAngle} = element.placement;
      const flags =
        (mirror ? MIRROR : 0) |
        (absoluteMagnification ? ABSOLUTE_MAGNIFICATION : 0) |
        (absoluteAngle ? ABSOLUTE_ANGLE : 0);
      this.mark(element.counts ? Type.AREF : Type.SREF);
      this.string(Type.SNAME, cell);
      if (flags || magnification !== 1 || angle !== 0) this.words(Type.STRANS, [flags], Data.BITS);
      if (magnification !== 1) this.reals(Type.MAG, [magnification]);
      if (angle !== 0) this.reals(Type.ANGLE, [angle % 360]);
      if (element.counts) this.words(Type.COLROW, element.counts);
    } else {
      const [layer, datatype] = this.numbersOf(element.layer);
      this.mark(element.path ? Type.PATH : Type.BOUNDARY);
      this.words(Type.LAYER, [layer]);
      this.words(Type.DATATYPE, [datatype]);
      if (element.path) {
        this.words(Type.PATHTYPE, [element.path.type]);
        for (const [i, length] of element.path.lengths.entries()) {
          this.lengths([Type.WIDTH, Type.BGNEXTN, Type.ENDEXTN][i], [length]);
        }
      }
    }
    this.lengths(Type.XY, element.points);
    this.mark(Type.ENDEL);
  }

  private numbersOf(key: string): [layer: number, datatype: number] {
    const numbers = this.layers.get(key) ?? layerNumbers(key);
    if (Math.max(numbers[0], numbers[1]) > 0xffff) {
      throw new InputError(`GDSII cannot hold layer ${key}: its numbers end at 65535. Renumber the layer first.`);
    }
    this.layers.set(key, numbers);
    return numbers;
  }

  /** Writes a record's header, and returns where its `size` bytes of data go. */
  private record(type: number, data: number, size: number): number {
    const at = this.length;
    this.length += 4 + size;
    if (this.length > this.view.byteLength) {
      const grown = new Uint8Array(2 * this.length);
      grown.set(new Uint8Array(this.view.buffer));
      this.view = new DataView(grown.buffer);
    }
    this.view.setUint16(at, 4 + size);
    this.view.setUint16(at + 2, (type << 8) | data);
    return at + 4;
  }

  private words(type: number, values: readonly number[], data: number = Data.WORD): void {
    const at = this.record(type, data, 2 * values.length);
    for (let i = 0; i < values.length; i++) this.view.setUint16(at + 2 * i, values[i]);
  }

  private lengths(type: number, values: ArrayLike<number>): void {
    const at = this.record(type, Data.INTEGER, 4 * values.length);
    for (let i = 0; i < values.length; i++) this.view.setInt32(at + 4 * i, Math.round(values[i] * this.scale));
  }

  private string(type: number, text: string): void {
    const bytes = new TextEncoder().encode(text);
    const size = bytes.length + (bytes.length & 1);
    if (size > 0xffff - 5 || text.includes("\0")) {
      throw new InputError(`GDSII cannot hold the cell name ${quote(text)}. Rename the cell first.`);
    }
    const at = this.record(type, Data.STRING, size);
    new Uint8Array(this.view.buffer, at, size).fill(0).set(bytes);
  }

  /** A sign, a power of 16 in excess 64, and a 56-bit fraction of at least 1/16, which holds any float64 exactly. */
  private reals(type: number, values: readonly number[]): void {
    const at = this.record(type, Data.REAL, 8 * values.length);
    for (const [i, value] of values.entries()) {
      let [fraction, exponent] = [Math.abs(value), 64];
      for (; fraction >= 1; fraction /= 16) exponent++;
      for (; fraction < 1 / 16 && exponent > 0; fraction *= 16) exponent--;
      this.view.setBigUint64(at + 8 * i, BigInt(Math.floor(fraction * 2 ** 56)));
      this.view.setUint8(at + 8 * i, (value < 0 ? 0x80 : 0) | exponent);
    }
  }
}
