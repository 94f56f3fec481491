// All working memory is one stack. A caller notes `top`, and releases everything above it on the way out.

export let top: usize = 0;

/** Out of memory. The host throws. */
declare function exhausted(): void;

/** Takes bytes from the stack. Sizes that are multiples of 16 keep it aligned, and follow one another. */
export function reserve(bytes: usize): usize {
  const start = top;
  const end = (u64(start) + u64(bytes) + 15) & ~15;
  if (end >= u64(memory.size()) << 16) grow(end);
  top = usize(end);
  return start;
}

export function release(mark: usize): void {
  top = mark;
}

export function reset(): void {
  top = (__heap_base + 15) & ~15;
}

function grow(end: u64): void {
  const needed = i32(end >> 16) + 1 - memory.size();
  if (end >= 0x7fff0000 || memory.grow(max(needed, 64)) < 0) exhausted();
}
