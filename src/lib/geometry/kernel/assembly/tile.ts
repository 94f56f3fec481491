// The tile in hand. Its shapes are drawn into one of two accumulators, each small enough to stay in the cache: that of
// integers.ts for grey levels of axis-aligned shapes, and that of floats.ts for everything else.
import {PIXEL} from "./fixed";
import {Item} from "./records";

/** A tile's side in pixels. */
export const TILE = 128;

/** In pixels. One at the block's border may be smaller than `TILE`. */
@unmanaged
class Tile {
  x: i32;
  y: i32;
  width: i32;
  height: i32;
  /** Which accumulator it is drawn in. */
  integers: bool;

  /** Whether a point in fixed point is inside the tile or on its border. */
  @inline holds(x: i32, y: i32): bool {
    return u32(x - this.x * PIXEL) <= u32(this.width * PIXEL) && u32(y - this.y * PIXEL) <= u32(this.height * PIXEL);
  }
}

export const tile = changetype<Tile>(memory.data(offsetof<Tile>(), 16));

/**
 * A horizontal edge of the covered region, in fixed point. It adds everything above the stretch from x0 to x1, and if
 * x1 < x0 it takes that away. The height is held twice, so that the record is the xs and the ys of its two corners.
 */
@unmanaged
export class Shelf extends Item<Shelf> {
  x0: i32;
  x1: i32;
  y: i32;
  yAgain: i32;
}
