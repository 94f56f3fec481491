// All working memory is one stack. A function takes a `mark`, and releases everything above it on the way out.
import {sizeOf, Table} from "./records";

let top: usize = 0;

/** Out of memory. The host throws. */
declare function exhausted(): void;

/** Takes bytes from the stack, rounded up to whole vectors. Successive calls give successive addresses. */
// @inline
export function take(bytes: u64): usize {
  const start = top;
  const end = (u64(start) + bytes + 15) & ~15;
  if (end >= u64(memory.size()) << 16) grow(end);
  top = usize(end);
  return start;
}

/** Room for a list of records. It is not cleared. */
// @inline
export function allocate<T>(count: i32 = 1): T {
  assert(count >= 0, "a list cannot have a negative length");
  return changetype<T>(take(u64(u32(count)) * u64(sizeOf<T>())));
}

// @inline
export function allocateTable<T>(count: i32): Table<T> {
  assert(count >= 0, "a table cannot have a negative length");
  return changetype<Table<T>>(take(u64(u32(count)) * u64(sizeof<T>())));
}

/** `take`, for the host. */
export function reserve(bytes: usize): usize {
  return take(u64(bytes));
}

// @inline
export function mark(): usize {
  return top;
}

export function release(to: usize): void {
  assert(to >= __heap_base && to <= top, "only memory that is on the stack can be released");
  top = to;
}

export function reset(): void {
  top = (__heap_base + 15) & ~15;
}

function grow(end: u64): void {
  const neededPages = i32(end >> 16) + 1 - memory.size();
  if (end >= 0x7fff0000 || memory.grow(max(neededPages, 64)) < 0) exhausted();
}
