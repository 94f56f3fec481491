// In the stamp's worker: one method's picture of the stamp that it holds.
import {InputError} from "../../lib/base/errors.js";
import type {GreyMap} from "../../lib/base/grey-map.js";
import {configurationOf} from "../../lib/fidelity/configuration.js";
import type {Located} from "../../lib/geometry/locate.js";
import {ShaderError} from "../../lib/raster/backends/webgl.js";
import {pixelSource} from "../../lib/raster/engine/sources.js";
import type {Bench} from "../../lib/workbench/setup.js";
import {coverageOn, isTruth, locatedIn, optionsOn, outputOf, type Setup} from "../../lib/workbench/setup.js";
import {type Renderer, withBackend} from "../kit/gpu.js";

export interface Side {
  /** What was drawn: exact coverage, if there is a problem. */
  readonly setup: Setup;
  readonly map: GreyMap;
  readonly located: Located;
  readonly renderer: Renderer;
  /** Why the method that was asked for could not draw. */
  readonly problem?: string;
  /** Those of the whole stamp, as `PixelSource.micropixels` gives them, and the sub-pixels along a pixel's side. */
  readonly micropixels?: {readonly words: Uint32Array; readonly supersample: number};
}

/** A refusal or a shader's log. Anything else is our fault, unless an edited shader caused it. */
export function problemOf(error: unknown, {fragment}: Setup): string {
  if (error instanceof ShaderError) return error.log;
  if (error instanceof InputError || fragment !== undefined) return (error as Error).message;
  throw error;
}

export function exactSide({stamp}: Bench, setup = configurationOf({})): Side {
  const renderer = {kind: "cpu", label: "the CPU, from the shapes"} as const;
  return {setup, map: outputOf(stamp.exact, setup), located: locatedIn(stamp, true), renderer};
}

export function drawSide(bench: Bench, setup: Setup): Side {
  try {
    const {result, renderer} = withBackend(
      pixelSource(optionsOn(bench, setup)),
      (gpu) =>
        gpu ? coverageOn(bench, setup, gpu.backend(setup)) : coverageOn(bench, {...setup, fragment: undefined}),
      setup.fragment,
    );
    const edited = setup.fragment !== undefined;
    if (edited && renderer.problem) throw new InputError(`An edited shader needs WebGL. ${renderer.problem}`);
    if ((edited || setup.own) && !result.values.every(Number.isFinite))
      throw new InputError("The shader wrote NaN or infinity.");
    return {setup, map: outputOf(result, setup), located: locatedIn(bench.stamp, setup.merge), renderer};
  } catch (error) {
    return {...exactSide(bench), problem: problemOf(error, setup)};
  }
}

/** The reference `exact` is the truth itself, and not its GPU renderer. */
export function drawReference(bench: Bench, setup: Setup): Side {
  return isTruth(setup) ? exactSide(bench, setup) : drawSide(bench, setup);
}

/** Adds the micropixels of the whole stamp, where there are any, so that moving the view needs no more. */
export function withMicropixels(bench: Bench, side: Side): Side {
  const {stamp} = bench;
  const {merge, fragment, supersample = 1} = side.setup;
  const {micropixels} = pixelSource(optionsOn(bench, side.setup));
  if (!micropixels || fragment !== undefined) return side;
  return {
    ...side,
    micropixels: {words: micropixels(stamp.primitives(merge), [0, 0, stamp.width, stamp.height]), supersample},
  };
}
