import {cyclesOf} from "./costs.js";

export type Page = Float32Array | Uint32Array | Uint8Array;

const LOOK_UP = cyclesOf({integers: 3});

/** The pages in one node's memory. The one that was used longest ago makes way for a new one. */
export class PageTable {
  /** Counted by the program that reads the pages, and collected by the node. */
  cycles = 0;
  private readonly pages: (Page | undefined)[];
  private readonly usedAt: Float64Array;
  private readonly frames: number[] = [];
  private uses = 0;

  constructor(
    pageCount: number,
    private readonly frameCount: number,
  ) {
    this.pages = new Array(pageCount).fill(undefined);
    this.usedAt = new Float64Array(pageCount);
  }

  has(id: number): boolean {
    return this.pages[id] !== undefined;
  }

  get(id: number): Page | undefined {
    this.cycles += LOOK_UP;
    this.usedAt[id] = ++this.uses;
    return this.pages[id];
  }

  put(id: number, page: Page): void {
    const {frames, usedAt} = this;
    if (!this.has(id)) {
      let frame = frames.length;
      if (frame === this.frameCount) {
        frame = 0;
        for (let k = 1; k < frames.length; k++) if (usedAt[frames[k]] < usedAt[frames[frame]]) frame = k;
        this.pages[frames[frame]] = undefined;
      }
      frames[frame] = id;
    }
    this.pages[id] = page;
    usedAt[id] = ++this.uses;
  }
}
