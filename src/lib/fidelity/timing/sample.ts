// Timing in batches. Browsers blur their clocks to a tenth of a millisecond or more, which is longer than a stamp may take.

export interface Spread {
  readonly min: number;
  readonly median: number;
  readonly max: number;
}

export interface Plan {
  readonly samples: number;
  /** A batch is made to last this many milliseconds. */
  readonly batch: number;
  /** Whole stamps in one round of the work. */
  readonly stamps: number;
}

const MOST_ROUNDS = 200;

/** Does so many rounds of some work, and gives the milliseconds that they took. */
export type Batch = (rounds: number) => Promise<number>;

// #region sample
/**
 * Milliseconds a stamp. A batch that is too short warms the work up, and the count starts again with more rounds. That
 * holds for later batches too, as a hiccup can make the first seem long enough.
 */
export async function sample(batch: Batch, plan: Plan, least = 1): Promise<Spread> {
  let rounds = least;
  let batches: number[] = [];
  while (batches.length < plan.samples) {
    const took = await batch(rounds);
    const enough = batches.length === 0 ? plan.batch : 0.7 * plan.batch;
    if (took >= enough || rounds >= MOST_ROUNDS) batches.push(took);
    else {
      rounds = Math.min(Math.ceil(rounds * Math.min(Math.max(plan.batch / took, 2), 16)), MOST_ROUNDS);
      batches = [];
    }
  }
  const times = batches.map((time) => Number((time / rounds / plan.stamps).toPrecision(4))).sort((a, b) => a - b);
  return {min: times[0], median: times[times.length >> 1], max: times[times.length - 1]};
}
// #endregion

/** A batch that visits each item once a round. */
export function inTurn<Item>(items: readonly Item[], visit: (item: Item) => unknown): (rounds: number) => void {
  return (rounds) => {
    for (let round = 0; round < rounds; round++) for (const item of items) visit(item);
  };
}

/** Times by the wall clock, until `finish` says that all the work has been done. */
export function byWall(work: (rounds: number) => unknown, finish?: () => unknown): Batch {
  return async (rounds) => {
    const start = performance.now();
    await work(rounds);
    await finish?.();
    return performance.now() - start;
  };
}
