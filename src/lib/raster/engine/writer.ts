import {NATIVE_TONE, type Tone} from "../../base/tone.js";
import {STAMP_HEIGHT, STAMP_WIDTH} from "../../layout/grid.js";

export type StampSize = readonly [width: number, height: number];
export const STAMP_SIZE: StampSize = [STAMP_WIDTH, STAMP_HEIGHT];

/** The machine that pixels are made for. */
export interface Writer {
  /** The side of a pixel on the mask, in µm. Absent where stamps come in pixels, from no layout. */
  readonly pixel?: number;
  /** Its grey levels, and the numbers that stand for them. */
  readonly levels: Tone;
  /** The pixels that it exposes at once. */
  readonly stamp: StampSize;
  /** Exposures on offset pixel grids, which share the dose equally. */
  readonly passes: number;
}

export const THESIS_WRITER: Writer = {levels: NATIVE_TONE, stamp: STAMP_SIZE, passes: 1};
