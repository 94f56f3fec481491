// The band of rows in hand. Each sub-pixel has a mask of 8×8 micropixels in 64 bits, as in ../bits.ts:
//
//   bit 8 × row + column, with row 0 at the bottom and column 0 on the left
import {Item} from "../../../../../geometry/kernel/assembly/records";

@unmanaged
export class Subpixel extends Item<Subpixel> {
  mask: u64;

  @inline light(mask: u64): void {
    assert(band.holds(this), "only sub-pixels of the band can be lit");
    this.mask |= mask;
  }

  /** The sub-pixel that lies this many bytes on. One stride is one row up. */
  @inline offset(bytes: usize): Subpixel {
    return changetype<Subpixel>(this.address + bytes);
  }
}

export const ALL_LIT: u64 = -1;

/** Rows have room for a vector past their end, and do not all fall into the same sets of the cache. */
export const ROW_PADDING: usize = 80;

@unmanaged
class Band {
  /** The first sub-pixel of its first row. All masks are clear between bands. */
  masks: Subpixel;
  /** Bytes in a row. */
  stride: usize;
  /** Its rows are from `start` up to `end`. */
  start: i32;
  end: i32;

  @inline row(y: i32): Subpixel {
    return this.masks.offset(usize(y - this.start) * this.stride);
  }

  @inline holds(subpixel: Subpixel): bool {
    return !(subpixel < this.masks) && subpixel < this.row(this.end);
  }
}

export const band = changetype<Band>(memory.data(offsetof<Band>(), 16));

/** ORs one mask into a run of sub-pixels, two at a time. */
// @inline
export function lightRun(first: Subpixel, end: Subpixel, mask: u64): void {
  if (!(first < end)) return;
  const pair = i64x2.splat(mask);
  for (let two = first; two.next < end; two = two.plus(2)) two.vector = v128.or(two.vector, pair);
  end.previous.light(mask);
}
