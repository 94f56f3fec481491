/** Runs the contenders in turn, round after round, so that a busy machine slows all alike. Gives median milliseconds. */
export function race(contenders: readonly (() => unknown)[], rounds = 15, warmUp = 3): number[] {
  const times: number[][] = contenders.map(() => []);
  for (let round = -warmUp; round < rounds; round++) {
    for (const [i, run] of contenders.entries()) {
      const start = performance.now();
      run();
      if (round >= 0) times[i].push(performance.now() - start);
    }
  }
  return times.map((list) => list.sort((a, b) => a - b)[list.length >> 1]);
}
