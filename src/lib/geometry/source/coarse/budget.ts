// Measuring does not pay on every layer. Its work is counted in steps, each of which takes about as long as flattening and
// rendering one shape would, and it is given up once the steps outrun the shapes that it has spared.

export const STEPS_TO_MERGE = 8;
const FREE_STEPS = 1_000_000;
/** Past this, a block is better cut in two, so that progress shows and a hopeless pixel is refused. */
const MOST_STEPS = 32_000_000;
/** Bounds the memory of one region. */
const MOST_PARTS = 100_000;

export class GaveUp extends Error {
  /** Whether measuring was sparing work, and so may succeed on a smaller block. */
  constructor(readonly wasGaining: boolean) {
    super();
  }
}

export class Budget {
  private steps = 0;
  private spared = 0;

  /** So many shapes are accounted for without being flattened. */
  spare(shapes: number): void {
    this.spared += shapes;
  }

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > FREE_STEPS + this.spared) throw new GaveUp(false);
    if (this.steps > MOST_STEPS) throw new GaveUp(true);
  }
}

export function checkRoom(parts: number): void {
  if (parts > MOST_PARTS) throw new GaveUp(false);
}
