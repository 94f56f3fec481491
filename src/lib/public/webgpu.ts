// micropixel/webgpu. Everything here is kept in every later release.
import type {GreyMap} from "../base/grey-map.js";
import type {Primitives} from "../geometry/primitives.js";
import type {Shapes} from "../layout/shapes.js";
import {type GpuWork, openGpuBackend} from "../raster/backends/webgpu.js";
import type {Backend} from "../raster/engine/backend.js";
import {Engine} from "../raster/engine/engine.js";
import type {RenderOptions} from "../raster/engine/pixel-source.js";
import {mapOf, toneOf} from "../raster/engine/render.js";
import {Stamp} from "../raster/engine/stamp.js";
import {knowing, renderOptions, warn, warnOfUnknown} from "./options.js";

export {GpuError} from "../raster/gl/errors.js";

export interface WebGpuRenderer {
  /** The name of what draws. */
  readonly name: string;
  /** Whether that is a program on the CPU, whose times are not a GPU's. */
  readonly software: boolean;
  /** As the library's `render`. Calls overlap. The stamp's arrays must not change until its pixels have come. */
  render(stamp: Shapes | Primitives, options?: RenderOptions): Promise<GreyMap>;
  /** For the option `backend` of `sweep` and `runStudy`. What it holds is not public. */
  readonly backend: Backend;
  /** What it has done so far. */
  readonly work: Readonly<GpuWork>;
  /** Frees its device. */
  destroy(): void;
}

const CURE =
  "Give createRenderer navigator.gpu in a browser that has WebGPU. In Node, install the package webgpu and a driver for your GPU, and give it that package's create([]).";

/** Opens the fastest adapter of `gpu`. Throws a GpuError if there is none, or only software and `software` is not set. */
export async function createRenderer(
  gpu: GPU | undefined,
  options: {software?: boolean} = {},
): Promise<WebGpuRenderer> {
  warnOfUnknown("createRenderer", options, ["software"]);
  const given = typeof gpu?.requestAdapter === "function" ? gpu : undefined;
  const backend = await openGpuBackend(given, {software: options.software, onWarning: warn}, CURE);
  const render = async (stamp: Shapes | Primitives, options: RenderOptions = {}): Promise<GreyMap> =>
    mapOf(await new Engine(options, {levels: toneOf(options)}, backend).render(new Stamp(stamp)), options);
  const {renderer: name, software, work, destroy} = backend;
  return {name, software, render: knowing("render", render, 1, renderOptions()), backend, work, destroy};
}
