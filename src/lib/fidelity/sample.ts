import {type Grid, STAMP_HEIGHT, STAMP_WIDTH, stampAt, stampCount} from "../layout/grid.js";
import {seededRandom} from "../random.js";

export type StampPlace = readonly [column: number, row: number];
export type StampSize = readonly [width: number, height: number];
export const STAMP_SIZE: StampSize = [STAMP_WIDTH, STAMP_HEIGHT];

export interface Sample {
  /** In reading order from the bottom row. Unless every stamp is taken, none of them is empty. */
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
  isEmpty: (stamp: Grid) => boolean,
  {sample, seed, stamp = STAMP_SIZE}: SampleOptions,
): Sample {
  const [columns, rows] = stampCount(grid, ...stamp);
  const total = columns * rows;
  const place = (index: number): StampPlace => [index % columns, Math.floor(index / columns)];
  if (sample === "all" || sample >= total) {
    return {stamps: Array.from({length: total}, (_, index) => place(index)), drawn: total, total};
  }
  // Fisher–Yates, storing only the entries that have moved.
  const random = seededRandom(seed);
  const moved = new Map<number, number>();
  const chosen: number[] = [];
  let drawn = 0;
  for (; drawn < total && chosen.length < sample; drawn++) {
    const slot = drawn + Math.floor(random() * (total - drawn));
    const index = moved.get(slot) ?? slot;
    moved.set(slot, moved.get(drawn) ?? drawn);
    moved.delete(drawn);
    if (!isEmpty(stampAt(grid, ...place(index), ...stamp))) chosen.push(index);
  }
  return {stamps: chosen.sort((a, b) => a - b).map(place), drawn, total};
}
