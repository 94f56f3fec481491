// The engine on the CPU, as plain functions.
import {InputError} from "../../base/errors.js";
import {type Coverage, type GreyMap, LEVELS} from "../../base/grey-map.js";
import {NATIVE_TONE, UNROUNDED} from "../../base/tone.js";
import type {Primitives} from "../../geometry/primitives.js";
import type {Grid} from "../../layout/grid.js";
import type {Shapes} from "../../layout/shapes.js";
import {cpuSteps} from "../stages/cpu.js";
import {runStages, type Stages} from "../stages/stages.js";
import {type BlockOptions, Engine} from "./engine.js";
import type {Query, RenderOptions} from "./pixel-source.js";
import {pixelSource} from "./sources.js";
import {Stamp} from "./stamp.js";

export interface StagedOptions extends RenderOptions, BlockOptions {}

/** The levels that the option `float` asks for. */
export const levelsOf = (float?: boolean) => (float ? UNROUNDED : NATIVE_TONE);

/** Fractures shapes as the method needs them. The result can be cloned to another thread, and rendered many times. */
export function prepare(shapes: Shapes, options: RenderOptions = {}): Primitives {
  const [source, stamp] = [pixelSource(options), new Stamp(shapes)];
  const refusal = source.refusal(stamp);
  if (refusal) throw new InputError(refusal);
  return stamp.primitives(source.merge);
}

/** Renders one stamp, from its shapes or from what `prepare` made of them. */
export function render(stamp: Shapes | Primitives, options: RenderOptions & {float: true}): Coverage;
export function render(stamp: Shapes | Primitives, options?: RenderOptions & {float?: false}): GreyMap<Uint8Array>;
export function render(stamp: Shapes | Primitives, options?: RenderOptions): GreyMap;
export function render(stamp: Shapes | Primitives, options: RenderOptions = {}): GreyMap {
  return new Engine(options, {levels: levelsOf(options.float)}).render(new Stamp(stamp));
}

/** As `render`, into a map of the stamp's size that the caller reuses. The map's array decides the kind of values. */
export function renderInto({values}: GreyMap, stamp: Shapes | Primitives, options: RenderOptions = {}): void {
  new Engine(options, {levels: levelsOf(values instanceof Float32Array)}).render(new Stamp(stamp), values);
}

/** Renders a block with a margin, runs the stages, and cuts the margin off, so that blocks fit together. */
export function renderStaged(query: Query, grid: Grid, options: StagedOptions = {}): GreyMap {
  return new Engine(options, {pixel: grid.pixel, levels: levelsOf(options.float)}).renderBlock(query, grid, options);
}

/** Runs stages on a grey map, as one stamp, and gives coverage. Beyond the map, its outermost pixels are repeated. */
export function applyStages(map: GreyMap, stages: Stages): Coverage {
  const {width, height} = map;
  const full = map.values instanceof Uint8Array ? LEVELS : 1;
  const values = Float32Array.from(map.values).map((value) => value / full);
  return runStages(cpuSteps, {width, height, values}, stages, [0, 0, width, height]);
}
