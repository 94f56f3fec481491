// Names for raw memory. The kernels have no heap and no garbage collector: a value of an @unmanaged class is just an
// address, and its fields are loads and stores at fixed offsets from it. All of this file compiles to nothing more.

/**
 * A record that lies in a list with others of its kind. A list is its first record and the address past its last:
 *
 *     for (let rect = first; rect < end; rect = rect.next) …
 */
@unmanaged
export class Item<T> {
  @inline get address(): usize {
    return changetype<usize>(this);
  }

  /** False for `none()`. */
  @inline get exists(): bool {
    return this.address !== 0;
  }

  @inline get next(): T {
    return changetype<T>(this.address + sizeOf<T>());
  }

  @inline get previous(): T {
    return changetype<T>(this.address - sizeOf<T>());
  }

  @inline plus(count: i32): T {
    return changetype<T>(this.address + usize(count) * sizeOf<T>());
  }

  /** Writing a record and then stepping by this keeps or drops it, with no branch for the processor to mispredict. */
  @inline nextIf(keep: bool): T {
    return this.plus(i32(keep));
  }

  @inline countTo(end: T): i32 {
    return i32((changetype<usize>(end) - this.address) / sizeOf<T>());
  }

  /** The first 16 bytes. */
  @inline get vector(): v128 {
    return v128.load(this.address);
  }

  @inline set vector(value: v128) {
    v128.store(this.address, value);
  }

  @inline @operator("<") isBefore(other: T): bool {
    return this.address < changetype<usize>(other);
  }

  @inline @operator(">") isAfter(other: T): bool {
    return this.address > changetype<usize>(other);
  }
}

/** An array of numbers, vectors or addresses, whose length is kept elsewhere. */
@unmanaged
export class Table<T> {
  @inline get address(): usize {
    return changetype<usize>(this);
  }

  @inline @operator("[]") get(index: i32): T {
    return load<T>(this.address + usize(index) * sizeof<T>());
  }

  @inline @operator("[]=") set(index: i32, value: T): void {
    store<T>(this.address + usize(index) * sizeof<T>(), value);
  }

  /** The same array from an index on. */
  @inline from(index: i32): Table<T> {
    return changetype<Table<T>>(this.address + usize(index) * sizeof<T>());
  }

  @inline clear(count: i32): void {
    memory.fill(this.address, 0, usize(count) * sizeof<T>());
  }
}

/** Bytes from one record to the next. Those of more than 8 are padded to whole vectors. */
// @inline
export function sizeOf<T>(): usize {
  return offsetof<T>() <= 8 ? offsetof<T>() : (offsetof<T>() + 15) & ~15;
}

/** The address 0, which no record has. */
// @inline
export function none<T>(): T {
  return changetype<T>(0);
}

// @inline
export function copy<T>(to: T, from: T, count: i32): void {
  memory.copy(changetype<usize>(to), changetype<usize>(from), usize(count) * sizeOf<T>());
}
