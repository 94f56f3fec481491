import {InputError} from "../../base/errors.js";
import {seededRandom} from "../../base/random.js";
import {type Grid, STAMP_HEIGHT, STAMP_WIDTH} from "../grid.js";
import type {Layout} from "../model.js";
import {LAYER} from "./drawing.js";
import {logicLayout} from "./logic.js";
import {mixedLayout} from "./mixed.js";
import {stressLayout} from "./stress.js";

/** Stand-ins for the thesis's patterns #1, #2 and #3, which were never published. */
export const PATTERN_NAMES = ["logic", "stress", "mixed"] as const;
export type PatternName = (typeof PATTERN_NAMES)[number];

export interface Pattern {
  readonly name: PatternName;
  readonly description: string;
  /** No two of its shapes overlap, and every coordinate is a whole nanometre. */
  readonly layout: Layout;
  readonly layer: string;
  /** The whole pattern, in pixels of 100 nm. */
  readonly grid: Grid;
}

const patterns = {
  logic: {
    description: "FPGA-like gates, memory bits and wiring: 16×16 stamps of about 30,500 rectangles",
    stamps: [16, 16],
    build: logicLayout,
  },
  stress: {
    description: "Acute triangles, slivers, fans, abutments and every sub-pixel phase: 2×2 stamps",
    stamps: [2, 2],
    build: stressLayout,
  },
  mixed: {
    description: "A memory with slanted and chamfered wiring: 2×8 stamps of about 61,500 rectangles and trapezoids",
    stamps: [2, 8],
    build: mixedLayout,
  },
};

/** Generates a pattern. One seed always gives the same shapes. */
export function pattern(name: string, {seed = 1}: {seed?: number} = {}): Pattern {
  const known = PATTERN_NAMES.find((candidate) => candidate === name);
  if (!known) throw new InputError(`There is no pattern "${name}". Choose one of ${PATTERN_NAMES.join(", ")}.`);
  const {description, stamps, build} = patterns[known];
  const [width, height] = [stamps[0] * STAMP_WIDTH, stamps[1] * STAMP_HEIGHT];
  const grid = {x: 0, y: 0, pixel: 0.1, left: 0, bottom: 0, width, height};
  return {name: known, description, layout: build(seededRandom(seed)), layer: LAYER, grid};
}
