import {type Coverage, type GreyMap, LEVELS, storeCoverage} from "../../base/grey-map.js";
import {type Box, type Grid, stampAt, stampCount} from "../../layout/grid.js";
import type {Shapes} from "../../layout/shapes.js";
import {cpuSteps} from "../stages/cpu.js";
import {checkStages, hasStages, reachOf, runStages, type Stages} from "../stages/stages.js";
import {type RenderOptions, render} from "./render.js";

/** The shapes that touch a block of pixels, as from `Source.query`. */
export type Query = (grid: Grid) => Shapes;

export interface StagedOptions extends RenderOptions {
  readonly stages?: Stages;
  /** The stamp that the distortion belongs to, in pixels of the window. Default: the grid itself. */
  readonly stamp?: Box;
}

/** Larger blocks are rendered in parts, which every method can take with their margins. */
const PART = 2048;

/** Runs stages on a grey map, as one stamp. The result is coverage. Beyond the map, its outermost pixels go on. */
export function applyStages(map: GreyMap, stages: Stages): Coverage {
  const {width, height} = map;
  const full = map.values instanceof Uint8Array ? LEVELS : 1;
  const values = Float32Array.from(map.values).map((value) => value / full);
  return runStages(cpuSteps, {width, height, values}, stages, [0, 0, width, height]);
}

/** Renders a block with a margin, runs the stages, and cuts the margin off, so that blocks fit together. */
export function renderStaged(query: Query, grid: Grid, options: StagedOptions = {}): GreyMap {
  const {left, bottom, width, height} = grid;
  const {stages = {}, stamp = [left, bottom, left + width, bottom + height]} = options;
  checkStages(stages, stamp);
  if (!hasStages(stages) && Math.max(width, height) <= PART) return render(query(grid), options);
  const margin = reachOf(stages);
  const coverage = new Float32Array(width * height);
  const [columns, rows] = stampCount(grid, PART, PART);
  for (let i = 0; i < columns * rows; i++) {
    const part = stampAt(grid, i % columns, Math.floor(i / columns), PART, PART);
    const block = widen(part, margin);
    const frame: Box = [stamp[0] - block.left, stamp[1] - block.bottom, stamp[2] - block.left, stamp[3] - block.bottom];
    const {values} = runStages(cpuSteps, render(query(block), {...options, float: true}), stages, frame);
    const top = bottom + height - part.bottom - part.height;
    for (let row = 0; row < part.height; row++) {
      const start = (row + margin) * block.width + margin;
      coverage.set(values.subarray(start, start + part.width), (top + row) * width + part.left - left);
    }
  }
  const map = {width, height, values: options.float ? coverage : new Uint8Array(width * height)};
  storeCoverage(coverage, map);
  return map;
}

export function widen(grid: Grid, margin: number): Grid {
  const {left, bottom, width, height} = grid;
  return {
    ...grid,
    left: left - margin,
    bottom: bottom - margin,
    width: width + 2 * margin,
    height: height + 2 * margin,
  };
}
