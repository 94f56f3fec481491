import {damaged, truncated} from "../reading.js";

/** Reads OASIS's numbers and strings from the file itself, or from the content of the CBLOCK that is open. */
export class Cursor {
  bytes: Uint8Array;
  at = 0;
  /** Where the current record begins in `bytes`. */
  record = 0;
  /** Where the open CBLOCK begins and ends in the file. */
  block: readonly [start: number, end: number] | undefined;

  constructor(readonly file: Uint8Array) {
    this.bytes = file;
  }

  /** Where the current record, or the CBLOCK that holds it, begins in the file. */
  get offset(): number {
    return this.block ? this.block[0] : this.record;
  }

  /** Moves to the next record, leaving a CBLOCK that is used up, and returns its type. */
  nextRecord(): number {
    if (this.block && this.at === this.bytes.length) {
      [this.bytes, this.at, this.block] = [this.file, this.block[1], undefined];
    }
    this.record = this.at;
    if (this.at === this.bytes.length) throw truncated("OASIS", this.at, "before its END record");
    return this.unsigned();
  }

  openBlock(content: Uint8Array): void {
    [this.block, this.bytes, this.at] = [[this.record, this.at], content, 0];
  }

  damaged(cause: string): Error {
    const where = this.block ? `byte ${this.block[0]} (a CBLOCK, ${this.record} bytes into its content)` : undefined;
    return damaged("OASIS", where ?? `byte ${this.record}`, cause);
  }

  /** Checks that `count` more bytes exist. A list checks its length here before anything is allocated for it. */
  need(count: number): void {
    if (this.at + count <= this.bytes.length) return;
    if (this.block) throw this.damaged("a record runs past the end of the CBLOCK");
    throw truncated("OASIS", this.bytes.length, `inside the record that starts at byte ${this.record}`);
  }

  byte(): number {
    this.need(1);
    return this.bytes[this.at++];
  }

  take(count: number): Uint8Array {
    this.need(count);
    this.at += count;
    return this.bytes.subarray(this.at - count, this.at);
  }

  string(): Uint8Array {
    return this.take(this.unsigned());
  }

  /** Seven bits a byte, lowest first. Leading zeros are allowed. Beyond 2⁵³ the value is rounded. */
  wide(): number {
    let byte = this.byte();
    let value = byte & 127;
    for (let scale = 128; byte & 128; scale *= 128) {
      byte = this.byte();
      if (byte & 127) value += (byte & 127) * scale;
    }
    return value;
  }

  unsigned(): number {
    const value = this.wide();
    if (value > Number.MAX_SAFE_INTEGER) throw this.damaged("an integer has more than 53 bits");
    return value;
  }

  /** The lowest bit is the sign. */
  signed(): number {
    const value = this.unsigned();
    return value & 1 ? (1 - value) / 2 : value / 2;
  }

  real(type = this.unsigned()): number {
    if (type > 7) throw this.damaged(`a real number has the unknown type ${type}`);
    if (type >= 6) {
      const {buffer, byteOffset} = this.take(type === 6 ? 4 : 8);
      const view = new DataView(buffer, byteOffset);
      return type === 6 ? view.getFloat32(0, true) : view.getFloat64(0, true);
    }
    const first = this.wide();
    const size = type < 2 ? first : type < 4 ? 1 / first : first / this.wide();
    return type & 1 ? -size : size;
  }
}
