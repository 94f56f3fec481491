// In the engine's worker: one method's picture of the held stamp.
import {InputError} from "../../lib/base/errors.js";
import type {GreyMap} from "../../lib/base/grey-map.js";
import {configurationOf} from "../../lib/fidelity/configuration.js";
import type {Located} from "../../lib/geometry/locate.js";
import {ShaderError} from "../../lib/raster/backends/webgl.js";
import {configure} from "../../lib/raster/engine/render.js";
import {type HeldStamp, isTruth, outputOf, type Setup} from "../../lib/workbench/held-stamp.js";
import {type Renderer, readStamp, withGpu} from "../kit/gpu.js";

export interface Side {
  /** What was drawn: exact coverage, if there is a problem. */
  readonly setup: Setup;
  readonly map: GreyMap;
  readonly located: Located;
  readonly renderer: Renderer;
  /** Why the method that was asked for could not draw. */
  readonly problem?: string;
  /** Those of the whole stamp, as `Method.micropixels` gives them, and the sub-pixels along a pixel's side. */
  readonly micropixels?: {readonly words: Uint32Array; readonly supersample: number};
}

/** A refusal or a shader's log. Anything else is our fault, unless an edited shader caused it. */
export function problemOf(error: unknown, {fragment}: Setup): string {
  if (error instanceof ShaderError) return error.log;
  if (error instanceof InputError || fragment !== undefined) return (error as Error).message;
  throw error;
}

export function exactSide(stamp: HeldStamp, setup = configurationOf({})): Side {
  const renderer = {kind: "cpu", label: "the CPU, from the shapes"} as const;
  return {setup, map: outputOf(stamp.exact, setup), located: stamp.located(true), renderer};
}

export function drawSide(stamp: HeldStamp, setup: Setup): Side {
  try {
    const {primitives, options} = stamp.input(setup);
    const {result, renderer} = withGpu(
      (gpu) => readStamp(gpu, primitives, options),
      () => stamp.model({...setup, fragment: undefined}),
    );
    if (setup.fragment !== undefined) {
      if (renderer.problem) throw new InputError(`An edited shader needs WebGL. ${renderer.problem}`);
      if (!result.values.every(Number.isFinite)) throw new InputError("The shader wrote NaN or infinity.");
    }
    return {setup, map: outputOf(result, setup), located: stamp.located(setup.merge), renderer};
  } catch (error) {
    return {...exactSide(stamp), problem: problemOf(error, setup)};
  }
}

/** The reference `exact` is the truth itself, and not its GPU renderer. */
export function drawReference(stamp: HeldStamp, setup: Setup): Side {
  return isTruth(setup) ? exactSide(stamp, setup) : drawSide(stamp, setup);
}

/** Adds the micropixels of the whole stamp, where there are any, so that moving the view needs no more. */
export function withMicropixels(stamp: HeldStamp, side: Side): Side {
  const {primitives, options} = stamp.input(side.setup);
  const {method, settings} = configure(options);
  const grey = method.accepts === "recording" && stamp.recording?.scale !== 8;
  if (!method.micropixels || grey || side.setup.fragment !== undefined) return side;
  const words = method.micropixels(primitives, settings, [0, 0, primitives.width, primitives.height]);
  return {...side, micropixels: {words, supersample: settings.supersample}};
}
