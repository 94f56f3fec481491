const NONE = new Float64Array(0);
/** Making an array costs more than filling one of this length, so shorter lists grow in larger steps. */
const SHORT = 512;

/** A growing list of numbers, outside the JavaScript heap. Hot loops reserve room and then write `values` directly. */
export class Doubles {
  values: Float64Array = NONE;
  length = 0;

  /** Makes room for `count` more numbers, and returns the array that has it. */
  reserve(count: number): Float64Array {
    if (this.length + count > this.values.length) this.grow(this.length + count);
    return this.values;
  }

  private grow(needed: number): void {
    const room = this.values.length;
    const grown = new Float64Array(Math.max(needed, room < SHORT ? 8 * room : 2 * room, 8));
    grown.set(this.values);
    this.values = grown;
  }

  push(value: number): void {
    this.reserve(1)[this.length++] = value;
  }

  pushPair(x: number, y: number): void {
    const values = this.reserve(2);
    values[this.length++] = x;
    values[this.length++] = y;
  }

  append(source: ArrayLike<number>): void {
    const values = this.reserve(source.length);
    for (let i = 0; i < source.length; i++) values[this.length++] = source[i];
  }

  /** The numbers so far, valid until the next write. */
  view(): Float64Array {
    return this.values.subarray(0, this.length);
  }

  copy(): Float64Array {
    return this.values.slice(0, this.length);
  }
}
