// micropixel/webgl. Everything here is kept in every later release.
import type {GreyMap} from "../base/grey-map.js";
import type {Primitives} from "../geometry/primitives.js";
import type {Shapes} from "../layout/shapes.js";
import {createGpu} from "../raster/backends/webgl.js";
import type {Backend} from "../raster/engine/backend.js";
import {Engine} from "../raster/engine/engine.js";
import type {RenderOptions} from "../raster/engine/pixel-source.js";
import {mapOf, toneOf} from "../raster/engine/render.js";
import {Stamp} from "../raster/engine/stamp.js";
import {GpuError} from "../raster/gl/errors.js";
import {knowing, renderOptions, type WithOwnMethod} from "./options.js";

export {GpuError, ShaderError} from "../raster/gl/errors.js";

export interface WebGlRenderer {
  /** The name of what draws. */
  readonly name: string;
  /** Whether that is a program on the CPU, whose times are not a GPU's. */
  readonly software: boolean;
  /** As the library's `render`, by the method's shader. */
  render(stamp: Shapes | Primitives, options?: RenderOptions | WithOwnMethod<RenderOptions>): GreyMap;
  /** For the option `backend` of `sweep` and `runStudy`. What it holds is not public. */
  readonly backend: Backend;
  /** Frees its shaders and tables. */
  destroy(): void;
}

/** Takes over a WebGL 2 context. Where it lacks an extension, this or a draw throws a GpuError that names it. */
export function createRenderer(gl: WebGL2RenderingContext): WebGlRenderer {
  if (!gl)
    throw new GpuError('There is no WebGL 2 context. Give it canvas.getContext("webgl2") in a browser that has one.');
  const gpu = createGpu(gl);
  const backend = gpu.backend();
  const render = (stamp: Shapes | Primitives, options: RenderOptions = {}): GreyMap =>
    mapOf(new Engine(options, {levels: toneOf(options)}, backend).render(new Stamp(stamp)), options);
  const {renderer: name, software, destroy} = gpu;
  return {name, software, render: knowing("render", render, 1, renderOptions()), backend, destroy};
}
