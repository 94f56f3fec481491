import {type Grid, STAMP_HEIGHT, STAMP_WIDTH, stampAt} from "../../layout/grid.js";
import {shapeCount} from "../../layout/shapes.js";
import type {LayerView} from "../../layout/view.js";
import {render} from "../../raster/engine/render.js";

/** A block of stamps from afar. */
export interface Survey {
  readonly columns: number;
  readonly rows: number;
  /** Of each stamp, in rows from the bottom. */
  readonly shapes: readonly number[];
  /** Mean grey levels of squares of pixels, row 0 on top. */
  readonly picture: {readonly width: number; readonly height: number; readonly levels: readonly number[]};
}

/** Renders the lower-left stamps of a grid, and shrinks them `shrink` times. */
export function survey(view: LayerView, grid: Grid, columns: number, rows: number, shrink: number): Survey {
  const [across, up] = [STAMP_WIDTH / shrink, STAMP_HEIGHT / shrink];
  const [width, height] = [columns * across, rows * up];
  const sums = new Float64Array(width * height);
  const shapes: number[] = [];
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const stamp = view.query(stampAt(grid, column, row));
      const {values} = render(stamp);
      shapes.push(shapeCount(stamp));
      for (let y = 0; y < STAMP_HEIGHT; y++) {
        const first = ((rows - 1 - row) * up + Math.floor(y / shrink)) * width + column * across;
        for (let x = 0; x < STAMP_WIDTH; x++) sums[first + Math.floor(x / shrink)] += values[y * STAMP_WIDTH + x];
      }
    }
  }
  return {
    columns,
    rows,
    shapes,
    picture: {width, height, levels: Array.from(sums, (s) => Math.round(s / shrink ** 2))},
  };
}
