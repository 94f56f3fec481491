// A matrix in the imaging kernel's memory. It lasts as long as the `borrowing` in which it is made.
import {type Address, floatsAt, imagingKernel} from "./kernel.js";

const inFours = (count: number): number => 4 * Math.ceil(count / 4);

/** Both of its sides are padded with zeros to a multiple of four. */
export class Matrix {
  readonly rows: number;
  readonly columns: number;
  readonly #at: Address;
  #values: Float32Array;

  constructor(rows: number, columns: number) {
    [this.rows, this.columns] = [inFours(rows), inFours(columns)];
    this.#at = imagingKernel().reserve(Float32Array.BYTES_PER_ELEMENT * this.rows * this.columns);
    this.#values = floatsAt(this.#at, this.rows * this.columns).fill(0);
  }

  /** In a row. */
  get vectors(): number {
    return this.columns / 4;
  }

  /** Row by row. They are valid until the kernel next takes memory. */
  get values(): Float32Array {
    if (this.#values.length === 0) this.#values = floatsAt(this.#at, this.rows * this.columns);
    return this.#values;
  }

  rowAt(row: number): Address {
    return this.#at + Float32Array.BYTES_PER_ELEMENT * row * this.columns;
  }

  row(row: number): Float32Array {
    return this.values.subarray(row * this.columns, (row + 1) * this.columns);
  }

  /** Writes the dot product of a vector with each of the first `count` rows. */
  times(vector: Address, products: Address, count: number): void {
    imagingKernel().dotProducts(vector, this.#at, count, this.vectors, products);
  }
}
