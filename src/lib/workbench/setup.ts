import {InputError} from "../base/errors.js";
import type {Coverage, GreyMap} from "../base/grey-map.js";
import {storeCoverage} from "../base/grey-map.js";
import {UNROUNDED} from "../base/tone.js";
import type {Configuration} from "../fidelity/configuration.js";
import {forWriter, optionsFor} from "../fidelity/configuration.js";
import type {Equipment} from "../fidelity/meter.js";
import {quantizer} from "../geometry/kernel/quantize.js";
import type {Located} from "../geometry/locate.js";
import {keepPrimitives, locate} from "../geometry/locate.js";
import type {Primitives} from "../geometry/primitives.js";
import type {Shapes} from "../layout/shapes.js";
import type {Backend} from "../raster/engine/backend.js";
import {Engine} from "../raster/engine/engine.js";
import type {RenderOptions} from "../raster/engine/pixel-source.js";
import {pixelSource} from "../raster/engine/sources.js";
import {Stamp} from "../raster/engine/stamp.js";
import type {Method} from "../raster/methods/method.js";
import type {MethodCode} from "../raster/methods/own.js";
import type {Recording} from "../raster/recording/recording.js";

/** A configuration, and the shader that replaces its method's own. */
export interface Setup extends Configuration {
  readonly fragment?: string;
  /** For a setup that is not rounded: the writer's levels, in which its values are told all the same. */
  readonly unitLevels?: number;
}

/** A method and its reference on a writer with these levels. The reference is rounded only if it asks to be. */
export function onWriter(method: Setup, reference: Setup, levels?: number): Record<"method" | "reference", Setup> {
  if (levels === undefined) return {method, reference};
  return {
    method: forWriter(method, {levels}),
    reference: reference.rounded ? forWriter(reference, {levels}) : {...reference, unitLevels: levels},
  };
}

/** All that there is to draw of a stamp, as plain data. The recording is of this stamp alone. */
export interface StampContent {
  readonly shapes: Shapes;
  readonly recording?: Recording;
  /** The user's methods that are open. */
  readonly code?: readonly MethodCode[];
}

/** A stamp, with what its setups may draw from. */
export interface Bench extends Pick<Equipment, "own" | "recording"> {
  readonly stamp: Stamp;
}

export function benchOf({shapes, recording}: StampContent, own: readonly Method[] = []): Bench {
  return {stamp: new Stamp({...shapes, left: 0, bottom: 0}), recording, own};
}

/** Whether a setup asks for the true coverage itself, which the CPU works out from the shapes. */
export function isTruth({method, own, fragment}: Setup): boolean {
  return !own && pixelSource({method}).isExact && fragment === undefined;
}

const trees = new WeakMap<Primitives, Located>();

/** A fracture with its search tree, which is made once. */
export function locatedIn(stamp: Stamp, merge: boolean): Located {
  const primitives = stamp.primitives(merge);
  const located = trees.get(primitives) ?? locate(primitives);
  trees.set(primitives, located);
  return located;
}

/** The bench with only one of its stamp's primitives, which every method gets as it is. */
export function alone({stamp, own}: Bench, merge: boolean, index: number): Bench {
  return {stamp: new Stamp(keepPrimitives(stamp.primitives(merge), [index])), own};
}

/** The options that draw a setup. Throws if it cannot draw this stamp. */
export function optionsOn(
  {stamp, own, recording}: Bench,
  setup: Setup,
): RenderOptions & Pick<Setup, "fragment" | "rounded" | "writer"> {
  const options = {...optionsFor(setup, own), recording};
  const source = pixelSource(options);
  const refusal = source.refusal(stamp);
  if (!refusal) return options;
  const unrecorded = "No recording shows this stamp. Drop a .npy or PNG of it, or of the whole layer.";
  throw new InputError(source.fromShapes ? refusal : unrecorded);
}

/** A setup's coverage, by default from its method's CPU model. */
export function coverageOn(bench: Bench, setup: Setup, backend?: Backend<void>): Coverage {
  if (!backend && isTruth(setup)) return bench.stamp.exact;
  return new Engine(optionsOn(bench, setup), {levels: UNROUNDED}, backend).render<Float32Array>(bench.stamp);
}

/** Coverage as a setup's output: in whole grey levels, if it asks for those. */
export function outputOf(coverage: Coverage, {rounded, writer, unitLevels}: Setup): GreyMap {
  if (!rounded) return unitLevels ? {...coverage, levels: unitLevels} : coverage;
  if (writer?.levels) {
    const values = new Float32Array(coverage.values.length);
    quantizer(writer.levels, 1)(coverage.values, values);
    return {...coverage, values, levels: writer.levels};
  }
  const levels = {...coverage, values: new Uint8Array(coverage.values.length)};
  storeCoverage(coverage.values, levels);
  return levels;
}
