/** Takes one turn, and gives its milliseconds. */
export type Contender = () => number;

function time(run: () => unknown): number {
  const start = performance.now();
  run();
  return performance.now() - start;
}

/** A turn as agg.cpp takes it: one run to fill the caches, and the better of the next two. */
export function timed(run: () => unknown): Contender {
  return () => {
    run();
    return Math.min(time(run), time(run));
  };
}

/** Gives the contenders turns, round after round, and then the best turn of each: a busy machine only ever adds time. */
export function race(contenders: readonly Contender[], rounds = 7): number[] {
  const times: number[][] = contenders.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, turn] of contenders.entries()) times[i].push(turn());
  }
  return times.map((list) => Math.min(...list));
}
