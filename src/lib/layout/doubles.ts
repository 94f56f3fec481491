const NONE = new Float64Array(0);

/** A growing list of numbers, outside the JavaScript heap. Hot loops reserve room and then write `values` directly. */
export class Doubles {
  values: Float64Array = NONE;
  length = 0;

  /** Makes room for `count` more numbers, and returns the array that has it. */
  reserve(count: number): Float64Array {
    if (this.length + count > this.values.length) {
      const grown = new Float64Array(Math.max(this.length + count, 2 * this.values.length, 8));
      grown.set(this.view());
      this.values = grown;
    }
    return this.values;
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
