import {InputError} from "../base/errors.js";
import {seededRandom} from "../base/random.js";
import {type Grid, stampAt, stampCount} from "../layout/grid.js";
import {formatCount} from "../layout/limits.js";
import type {LayerView} from "../layout/view.js";
import {render} from "../raster/engine/render.js";
import type {StampSize} from "../raster/engine/writer.js";
import {STAMP_SIZE} from "../raster/engine/writer.js";

export type StampPlace = readonly [column: number, row: number];

/** A whole 150 mm mask at 100 nm has about two million. */
const MOST_STAMPS = 16_000_000;

export interface Sample {
  /** The stamps taken, in rows from the bottom. */
  readonly stamps: readonly StampPlace[];
  /** How many stamps were looked at, empty ones included, and how many the window has. */
  readonly drawn: number;
  readonly total: number;
}

export interface SampleOptions {
  /** How many non-empty stamps to take. */
  readonly sample: number | "all";
  readonly seed: number;
  readonly stamp?: StampSize;
}

/**
 * A simple random sample of a window's non-empty stamps: the first ones in a seeded shuffle. A larger sample contains
 * every smaller one, so growing it reuses what was measured.
 */
export function sampleStamps(
  grid: Grid,
  view: Pick<LayerView, "count" | "query">,
  {sample, seed, stamp = STAMP_SIZE}: SampleOptions,
): Sample {
  const [columns, rows] = stampCount(grid, ...stamp);
  const total = columns * rows;
  const place = (index: number): StampPlace => [index % columns, Math.floor(index / columns)];
  if (total > MOST_STAMPS) {
    throw new InputError(
      `The window has ${formatCount(total)} stamps, and the limit is ${formatCount(MOST_STAMPS)}. Choose a larger pixel or a smaller window.`,
    );
  }
  const at = (index: number) => stampAt(grid, ...place(index), ...stamp);
  const chosen: number[] = [];
  if (sample === "all" || sample >= total) {
    for (let index = 0; index < total; index++) if (view.count(at(index)) > 0) chosen.push(index);
    return {stamps: chosen.map(place), drawn: total, total};
  }
  // A shape's box can reach a stamp that the shape does not, as a seal ring's does. That stamp must not take a place.
  const isEmpty = (cut: Grid) =>
    view.count(cut) === 0 || render(view.query(cut), {float: true}).values.every((coverage) => coverage === 0);
  // Fisher–Yates, storing only the entries that have moved.
  const random = seededRandom(seed);
  const moved = new Map<number, number>();
  let drawn = 0;
  for (; drawn < total && chosen.length < sample; drawn++) {
    const slot = drawn + Math.floor(random() * (total - drawn));
    const index = moved.get(slot) ?? slot;
    moved.set(slot, moved.get(drawn) ?? drawn);
    moved.delete(drawn);
    if (!isEmpty(at(index))) chosen.push(index);
  }
  return {stamps: chosen.sort((a, b) => a - b).map(place), drawn, total};
}
