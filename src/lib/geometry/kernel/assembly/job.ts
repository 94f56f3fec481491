// What the host has asked for. It is set once for each block, and only read after that.

export enum Goal {
  /** Pixels of the union. */
  Union,
  /** Pixels of the summed areas of rectangles. */
  Sum,
  /** Disjoint trapezoids. */
  Trapezoids,
}

@unmanaged
class Job {
  goal: Goal;
  /** A point counts as covered when its depth, the number of shapes over it, is within these. */
  leastDepth: i32;
  mostDepth: i32;
  /** Whether a pixel is float32 coverage. Otherwise it is a grey level, in a byte. */
  floats: bool;
  /** Whether a pixel is 1 less its coverage. That is taken before rounding, so that ties still round up. */
  inverted: bool;

  @inline get isUnion(): bool {
    return this.leastDepth === 1 && this.mostDepth === i32.MAX_VALUE;
  }

  /** From this depth on, all are alike to the job. */
  @inline get depthCap(): i32 {
    return this.mostDepth === i32.MAX_VALUE ? this.leastDepth : this.mostDepth + 1;
  }

  @inline isCovered(depth: i32): bool {
    return u32(depth - this.leastDepth) <= u32(this.mostDepth - this.leastDepth);
  }
}

export const job = changetype<Job>(memory.data(offsetof<Job>(), 16));
