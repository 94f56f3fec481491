// The engine on the CPU, as plain functions.
import {InputError} from "../../base/errors.js";
import {asCoverage, type Coverage, type GreyMap} from "../../base/grey-map.js";
import type {Image, Samples} from "../../base/image.js";
import type {Tone} from "../../base/tone.js";
import {NATIVE_TONE, toneOfLevels, UNROUNDED} from "../../base/tone.js";
import type {Primitives} from "../../geometry/primitives.js";
import type {Grid} from "../../layout/grid.js";
import type {Shapes} from "../../layout/shapes.js";
import {checkMethod} from "../methods/define.js";
import {cpuSteps} from "../stages/cpu.js";
import {runStages, type Stages} from "../stages/stages.js";
import {type BlockOptions, Engine} from "./engine.js";
import type {Query, RenderOptions} from "./pixel-source.js";
import {pixelSource} from "./sources.js";
import {Stamp} from "./stamp.js";

export interface StagedOptions extends RenderOptions, BlockOptions {}

/** The writer's levels, if the options name any. A parameter of a user's method has the first claim to that name. */
export function levelsIn({method, levels, writer}: RenderOptions & {writer?: {levels?: number}}): number | undefined {
  const claimed = typeof method === "object" && checkMethod(method).parameters.some(({name}) => name === "levels");
  return writer?.levels ?? (claimed ? undefined : levels);
}

/** What the options `float` and `levels` ask for. */
export function toneOf(options: RenderOptions): Tone {
  const levels = levelsIn(options);
  if (levels !== undefined) return toneOfLevels(levels, options.float);
  return options.float ? UNROUNDED : NATIVE_TONE;
}

/** An engine's image, marked with the levels that the options named. */
export function mapOf<Values extends Samples>(image: Image<Values>, options: RenderOptions): GreyMap<Values> {
  const levels = levelsIn(options);
  return levels === undefined ? image : {...image, levels};
}

/** Fractures shapes as the method needs them. The result can be cloned to another thread, and rendered many times. */
export function prepare(shapes: Shapes, options: RenderOptions = {}): Primitives {
  const [source, stamp] = [pixelSource(options), new Stamp(shapes)];
  const refusal = source.refusal(stamp);
  if (refusal) throw new InputError(refusal);
  return stamp.primitives(source.merge);
}

/** Renders one stamp, from its shapes or from what `prepare` made of them. */
export function render(stamp: Shapes | Primitives, options: RenderOptions & {float: true}): Coverage;
export function render(
  stamp: Shapes | Primitives,
  options: RenderOptions & {levels: number; float?: false},
): GreyMap<Uint8Array | Uint16Array>;
export function render(stamp: Shapes | Primitives, options?: RenderOptions & {float?: false}): GreyMap<Uint8Array>;
export function render(stamp: Shapes | Primitives, options?: RenderOptions): GreyMap;
export function render(stamp: Shapes | Primitives, options: RenderOptions = {}): GreyMap<Samples> {
  return mapOf(new Engine(options, {levels: toneOf(options)}).render(new Stamp(stamp)), options);
}

/** As `render`, into a map of the stamp's size that the caller reuses. The map's array decides the kind of values. */
export function renderInto({values}: GreyMap<Samples>, stamp: Shapes | Primitives, options: RenderOptions = {}): void {
  const tone = toneOf({...options, float: values instanceof Float32Array});
  if (tone.bits !== 8 * values.BYTES_PER_ELEMENT)
    throw new InputError(`${tone.levels} levels need a Uint${tone.bits}Array.`);
  new Engine(options, {levels: tone}).render(new Stamp(stamp), values);
}

/** Renders a block with a margin, runs the stages, and cuts the margin off, so that blocks fit together. */
export function renderStaged(query: Query, grid: Grid, options: StagedOptions = {}): GreyMap {
  return mapOf(
    new Engine(options, {pixel: grid.pixel, levels: toneOf(options)}).renderBlock(query, grid, options),
    options,
  );
}

/** Runs stages on a grey map, as one stamp, and gives coverage. Beyond the map, its outermost pixels are repeated. */
export function applyStages(map: GreyMap<Samples>, stages: Stages): Coverage {
  const {width, height} = map;
  const values = asCoverage(map).values.slice();
  return runStages(cpuSteps, {width, height, values}, stages, [0, 0, width, height]);
}
