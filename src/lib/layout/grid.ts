/** An axis-aligned box: lower-left corner, then upper-right. */
export type Box = readonly [x0: number, y0: number, x1: number, y1: number];

/**
 * A block of pixels laid over a layout. y points up.
 *
 * A stamp keeps its window's origin and differs only in `left` and `bottom`. Those are whole pixels and are subtracted
 * last, so a coordinate does not depend on where the stamps are cut.
 */
export interface Grid {
  /** The window's lower-left corner, in µm. */
  readonly x: number;
  readonly y: number;
  /** The side of a pixel, in µm. */
  readonly pixel: number;
  /** Pixels from the window's corner to this block's. */
  readonly left: number;
  readonly bottom: number;
  /** The block's size in pixels. */
  readonly width: number;
  readonly height: number;
}

/** The mirror array of the thesis's writer. */
export const STAMP_WIDTH = 512;
export const STAMP_HEIGHT = 2048;

/** How many stamps cover a grid, across and up. */
export function stampCount(grid: Grid, width = STAMP_WIDTH, height = STAMP_HEIGHT): [columns: number, rows: number] {
  return [Math.ceil(grid.width / width), Math.ceil(grid.height / height)];
}

/** One stamp of a grid, counted from the lower left. Those on the top and right borders are cut to fit. */
export function stampAt(grid: Grid, column: number, row: number, width = STAMP_WIDTH, height = STAMP_HEIGHT): Grid {
  return {
    ...grid,
    left: grid.left + column * width,
    bottom: grid.bottom + row * height,
    width: Math.min(width, grid.width - column * width),
    height: Math.min(height, grid.height - row * height),
  };
}

/** What a grid covers, in µm. */
export function gridBox({x, y, pixel, left, bottom, width, height}: Grid): Box {
  return [x + left * pixel, y + bottom * pixel, x + (left + width) * pixel, y + (bottom + height) * pixel];
}
