// Turns a finished band into output, and clears it for the next.
import {bandEnd, bandStart, origin, stride} from "./band";

/** As `Output` in ../kernel.ts. */
const GREY = 0;
const COVERAGE = 1;
const MASKS = 2;

export function resolve(width: i32, height: i32, shift: i32, out: usize, kind: i32, empty: bool): void {
  if (kind === MASKS) {
    const bytes = usize(width) << 3;
    for (let y = bandStart; y < bandEnd; y++) memory.copy(out + usize(y) * bytes, origin + usize(y) * stride, bytes);
  } else {
    const bytes = usize(width >> shift) << (kind === COVERAGE ? 2 : 0);
    for (let y = bandStart; y < bandEnd; y += 1 << shift) {
      const row = origin + usize(y) * stride;
      const to = out + usize((height - 1 - y) >> shift) * bytes;
      if (empty) memory.fill(to, 0, bytes);
      else if (kind === GREY && shift === 0) countRow(row, to, to + bytes);
      else sumRow(row, shift, to, to + bytes, kind);
    }
  }
  if (!empty) memory.fill(origin + usize(bandStart) * stride, 0, usize(bandEnd - bandStart) * stride);
}

function countRow(at: usize, to: usize, end: usize): void {
  for (; to + 4 <= end; to += 4, at += 32) {
    store<u8>(to, u8(popcnt(load<u64>(at))));
    store<u8>(to, u8(popcnt(load<u64>(at, 8))), 1);
    store<u8>(to, u8(popcnt(load<u64>(at, 16))), 2);
    store<u8>(to, u8(popcnt(load<u64>(at, 24))), 3);
  }
  for (; to < end; to++, at += 8) store<u8>(to, u8(popcnt(load<u64>(at))));
}

function countTwo(at: usize): u64 {
  return popcnt(load<u64>(at)) + popcnt(load<u64>(at, 8));
}

function countSquare(at: usize, step: usize): u64 {
  return countTwo(at) + countTwo(at + step);
}

function sumRow(at: usize, shift: i32, to: usize, end: usize, kind: i32): void {
  const step = stride;
  const share = f32(1) / f32(64 << (2 * shift));
  const half = (1 << (2 * shift)) >> 1;
  for (; to < end; at += 8 << shift) {
    let lit = shift === 0 ? popcnt(load<u64>(at)) : countSquare(at, step);
    if (shift === 2) {
      lit += countSquare(at + 16, step) + countSquare(at + 2 * step, step) + countSquare(at + 2 * step + 16, step);
    }
    if (kind === GREY) store<u8>(to++, u8((i32(lit) + half) >> (2 * shift)));
    else {
      store<f32>(to, f32(i32(lit)) * share);
      to += 4;
    }
  }
}
