/** Takes one turn, and gives its milliseconds. */
export type Contender = () => number;

/** In milliseconds of CPU time. By the clock, a busy machine would favour whoever is done within one time slice. */
function cpuTime(run: () => unknown): number {
  const start = process.cpuUsage();
  run();
  const {user, system} = process.cpuUsage(start);
  return (user + system) / 1000;
}

/** A turn as agg.cpp takes it: one run to fill the caches, and the better of the next two. */
export function timed(run: () => unknown): Contender {
  return () => {
    run();
    return Math.min(cpuTime(run), cpuTime(run));
  };
}

/** Gives the contenders turns, round after round, and then the best turn of each: a busy machine only ever adds time. */
export function race(contenders: readonly Contender[], rounds = 15): number[] {
  const times: number[][] = contenders.map(() => []);
  for (let round = 0; round < rounds; round++) {
    for (const [i, turn] of contenders.entries()) times[i].push(turn());
  }
  return times.map((list) => Math.min(...list));
}
