/** Points that the board can hold between the bus and the pipeline, each way. */
const QUEUE = 4;

/** One channel for both directions, which moves a point at a time. Reading a result comes before writing a point. */
export class Bus {
  /** The beat from which each point is on offer to the pipeline. */
  readonly offered: number[] = [];
  /** The beat from which there is room for each result. */
  readonly room: number[] = Array(QUEUE).fill(0);
  /** The cycle at which the transfer under way ends, or at which the last one did. */
  freeAt = 0;
  read = 0;
  private moving: "point" | "result" | undefined;

  /** The costs are in cycles, for a whole point. */
  constructor(
    private readonly points: number,
    private readonly writeCost: number,
    private readonly readCost: number,
  ) {}

  /** Works up to the cycle `now`, which ends a beat, given how many points have entered and left the pipeline. */
  advance(beat: number, now: number, entered: number, left: number): void {
    if (!this.moving && this.read < this.points) this.freeAt = beat === 0 ? 0 : now;
    while (this.freeAt <= now) {
      if (this.moving === "point") this.offered.push(beat);
      if (this.moving === "result") this.room[this.read++ + QUEUE] = beat;
      const canWrite = this.offered.length < Math.min(this.points, entered + QUEUE);
      this.moving = this.read < left ? "result" : canWrite ? "point" : undefined;
      if (!this.moving) return;
      this.freeAt += this.moving === "result" ? this.readCost : this.writeCost;
    }
  }
}
