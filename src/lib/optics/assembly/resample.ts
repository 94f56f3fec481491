// A spline at every point of a grid, for which rows and columns share their weights.
import {Item, Table} from "../../geometry/kernel/assembly/records";
import {allocate, allocateTable} from "../../geometry/kernel/assembly/stack";
import {firstWeights, lastWeights, Spline, sumOfColumns, sumOfRows} from "./spline";

@unmanaged
class Column extends Item<Column> {
  first: v128;
  last: v128;
  /** The sums of rows that the weights apply to. */
  sums: usize;
}

/** The values at (x + i · step, y + j · step), in rows from the bottom. */
export function resample(spline: Spline, x: f64, y: f64, step: f64, width: i32, height: i32): Table<f32> {
  const values = allocateTable<f32>(width * height);
  const vectors = (spline.columns >> 2) + 2;
  const sums = allocateTable<v128>(vectors);
  const columns = allocate<Column>(width);
  for (let i = 0; i < width; i++) {
    const position = (x + i * step) * spline.scaleX;
    const t = f32x4.splat(f32(position - floor(position)));
    const column = columns.plus(i);
    column.first = firstWeights(t, false);
    column.last = lastWeights(t, false);
    column.sums = sums.address + sizeof<f32>() * ((i32(floor(position)) - 2) & (spline.columns - 1));
  }
  for (let j = 0; j < height; j++) {
    const position = (y + j * step) * spline.scaleY;
    const t = f32x4.splat(f32(position - floor(position)));
    const first = firstWeights(t, false);
    const last = lastWeights(t, false);
    const bottom = i32(floor(position)) - 2;
    for (let vector = 0; vector < vectors; vector++) sums[vector] = sumOfRows(spline, 4 * vector, bottom, first, last);
    const row = values.from(j * width);
    for (let i = 0; i < width; i++) {
      const column = columns.plus(i);
      row[i] = sumOfColumns(v128.load(column.sums), v128.load(column.sums, sizeof<v128>()), column.first, column.last);
    }
  }
  return values;
}
