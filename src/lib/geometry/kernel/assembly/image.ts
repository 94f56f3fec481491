// The pixels of one band: a row of tiles. The host takes each band as it is finished, so that they stay in the cache.
import {HALF} from "./intake";
import {job} from "./job";
import {take} from "./stack";
import {TILE, tile} from "./tile";

/** Hands the host the block's rows from y up, which lie at an address, top row first and `stride` bytes apart. */
declare function deliver(y: i32, rows: i32, at: usize, stride: usize): void;

const CACHE_LINE: usize = 64;

@unmanaged
class Image {
  /** The address of the band's lowest row. Higher rows lie at lower addresses. */
  bottom: usize;
  /** Bytes in a row. Rows are padded to a multiple of 16 pixels, so that whole vectors can be stored. */
  stride: usize;
  /** The block's width in pixels. */
  width: i32;

  /** For a pixel of the block, counted from its centre. */
  @inline pixelAddress(x: i32, y: i32): usize {
    return this.bottom - usize(y & (TILE - 1)) * this.stride + (usize(x + HALF) << (job.floats ? 2 : 0));
  }
}

export const image = changetype<Image>(memory.data(offsetof<Image>(), 16));

export function newImage(width: i32): void {
  image.width = width;
  image.stride = usize((width + 15) & ~15) << (job.floats ? 2 : 0);
  const top = (take(u64(image.stride) * TILE + CACHE_LINE) + CACHE_LINE - 1) & ~(CACHE_LINE - 1);
  image.bottom = top + usize(TILE - 1) * image.stride;
}

/** Says that the tile in hand is written. The tiles of a band must come together, from left to right. */
export function finishTile(): void {
  if (tile.x + HALF + tile.width < image.width) return;
  deliver(tile.y + HALF, tile.height, image.pixelAddress(-HALF, tile.y + tile.height - 1), image.stride);
}
