// A pixel node, and the virtual nodes that it plays in turn.
import {Processor} from "./processor.js";

/** Which columns of the screen a node owns, or which rows: `count` of them, `step` apart, starting at `offset`. */
export class Axis {
  constructor(
    readonly step: number,
    readonly offset: number,
    readonly count: number,
  ) {}

  // #region mapping
  /** Where the node's own pixel i is on the screen: x = m i + p. */
  at(i: number): number {
    return this.step * i + this.offset;
  }

  /** The paper's ilo and jlo: the node's first pixel at or after x. */
  lo(x: number): number {
    return Math.max(0, Math.ceil((x - this.offset - 0.5) / this.step));
  }

  /** The paper's ihi and jhi: its last pixel at or before x. */
  hi(x: number): number {
    return Math.min(this.count - 1, Math.floor((x - this.offset + 0.5) / this.step));
  }
  // #endregion

  /** For whole x. Half-way between two pixels, both of their nodes would say yes. */
  owns(x: number): boolean {
    return this.lo(x) === this.hi(x);
  }

  get places(): number[] {
    return Array.from({length: this.count}, (_, i) => this.at(i));
  }
}

/** Every `step`-th of `length` pixels. */
export function interleavedAxis(step: number, offset: number, length: number): Axis {
  return new Axis(step, offset, Math.max(0, Math.ceil((length - offset) / step)));
}

/** One of `parts` runs of `length` pixels, as equal as they can be. */
export function blockAxis(parts: number, part: number, length: number): Axis {
  const [from, to] = [part, part + 1].map((k) => Math.floor((k * length) / parts));
  return new Axis(1, from, to - from);
}

/** All that a drawing program sees. It has no way to any pixel but its own. */
export class VirtualNode {
  /** Pixel (i, j) is at j × x.count + i, with j up. */
  readonly frame: Uint32Array;
  /** Larger is nearer, and 0 is empty. */
  readonly depth: Float32Array;
  /** Counted by the program, and collected by the physical node. */
  cycles = 0;
  /** Turns of a program's pixel loop, and how many of them found a pixel to work on. */
  tries = 0;
  hits = 0;

  constructor(
    readonly x: Axis,
    readonly y: Axis,
  ) {
    this.frame = new Uint32Array(x.count * y.count);
    this.depth = new Float32Array(x.count * y.count);
  }
}

export class PixelNode extends Processor {
  constructor(
    readonly p: number,
    readonly q: number,
    readonly virtual: readonly VirtualNode[],
  ) {
    super();
  }
}
