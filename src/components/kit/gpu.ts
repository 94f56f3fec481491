// The one WebGL2 context of a page or worker. Browsers allow only a few, so figures draw with it and read back.
import {html} from "htl";
import type {Coverage} from "../../lib/base/grey-map.js";
import {UNROUNDED} from "../../lib/base/tone.js";
import type {Primitives} from "../../lib/geometry/primitives.js";
import {createGpu, type Gpu, GpuError, type GpuOptions, ShaderError} from "../../lib/raster/backends/webgl.js";
import {Engine} from "../../lib/raster/engine/engine.js";
import type {PixelSource} from "../../lib/raster/engine/pixel-source.js";
import {render} from "../../lib/raster/engine/render.js";
import {pixelSource} from "../../lib/raster/engine/sources.js";
import {Stamp} from "../../lib/raster/engine/stamp.js";
import {unlessLost} from "../../lib/raster/gl/errors.js";
import {Kit} from "../../lib/raster/gl/kit.js";
import {contextOf} from "../../lib/raster/gl/regl-internals.js";
import {notice} from "./notice.js";

export type GpuState = {readonly gpu: Gpu; readonly problem?: never} | {readonly gpu?: never; readonly problem: string};

let state: GpuState | undefined;
const changes = new EventTarget();

/** The page's GPU, or why there is none. Ask again after `onGpuChange`: a restored context is a new `Gpu`. */
export function sharedGpu(): GpuState {
  state ??= start();
  return state;
}

/** Calls back when the context is lost, and again when it is restored. Draw again then. */
export function onGpuChange(listener: () => void): void {
  changes.addEventListener("change", () => listener());
}

function start(): GpuState {
  // A worker has no document.
  const canvas = globalThis.document?.createElement("canvas") ?? new OffscreenCanvas(1, 1);
  const gl = canvas.getContext("webgl2", {antialias: false, depth: false, powerPreference: "high-performance"});
  if (!gl) return {problem: "This browser offers no WebGL 2."};
  const become = (next: GpuState): void => {
    state = next;
    changes.dispatchEvent(new Event("change"));
  };
  canvas.addEventListener("webglcontextlost", (event) => {
    // Without this the browser never restores it.
    event.preventDefault();
    state?.gpu?.destroy();
    become({problem: "The WebGL context was lost."});
  });
  canvas.addEventListener("webglcontextrestored", () => become(attach(gl)));
  return attach(gl);
}

function attach(gl: WebGL2RenderingContext): GpuState {
  try {
    return {gpu: createGpu(gl)};
  } catch (error) {
    if (error instanceof GpuError) return {problem: error.message};
    throw error;
  }
}

const kits = new WeakMap<Gpu, Kit>();

/** For a figure that draws with shaders of its own. */
export function kitOf(gpu: Gpu): Kit {
  const kit = kits.get(gpu) ?? new Kit(contextOf(gpu.regl), gpu.regl);
  kits.set(gpu, kit);
  return kit;
}

/** What made a result. */
export interface Renderer {
  readonly kind: "gpu" | "software" | "cpu";
  /** In words for the reader. */
  readonly label: string;
  /** Why the CPU stood in. */
  readonly problem?: string;
}

export function rendererOf({renderer, software}: Gpu): Renderer {
  return software
    ? {kind: "software", label: `WebGL 2 in software, not on a GPU: ${renderer}`}
    : {kind: "gpu", label: `WebGL 2 on ${renderer}`};
}

/**
 * Does work on the page's GPU or, where that cannot be, on the CPU. With `readersShader`, a shader that does not compile
 * throws instead, as the reader can mend it.
 */
export function withGpu<Result>(
  onGpu: (gpu: Gpu) => Result,
  onCpu: () => Result,
  readersShader = false,
): {result: Result; renderer: Renderer} {
  const {gpu, problem: absent} = sharedGpu();
  let problem = absent;
  try {
    if (gpu) return {result: unlessLost(contextOf(gpu.regl), () => onGpu(gpu)), renderer: rendererOf(gpu)};
  } catch (error) {
    if (!(error instanceof GpuError) || (error instanceof ShaderError && readersShader)) throw error;
    problem = error instanceof ShaderError ? `This driver rejects our shader (${error.log}).` : error.message;
  }
  return {result: onCpu(), renderer: {kind: "cpu", label: "the method's CPU model", problem}};
}

/** As `withGpu`, for work that draws from a pixel source, perhaps by an edited shader. One with no shader belongs on the CPU. */
export function withBackend<Result>(
  {shader}: PixelSource,
  work: (gpu?: Gpu) => Result,
  edited?: string,
): {result: Result; renderer: Renderer} {
  if (shader) return withGpu(work, work, shader.isOwn || edited !== undefined);
  return {result: work(), renderer: OWN_RENDER};
}

export const OWN_RENDER: Renderer = {kind: "cpu", label: "the method's render function, on the CPU"};

/** Draws a stamp, reads it back and frees it. */
export function readStamp(gpu: Gpu, primitives: Primitives, options: GpuOptions): Coverage {
  return new Engine(options, {levels: UNROUNDED}, gpu.backend(options)).render<Float32Array>(new Stamp(primitives));
}

/** Renders what `prepare` made, by WebGL where possible. Show the renderer with a `rendererNote`. */
export function renderLive(primitives: Primitives, options: GpuOptions = {}): {result: Coverage; renderer: Renderer} {
  return withBackend(
    pixelSource(options),
    (gpu) => (gpu ? readStamp(gpu, primitives, options) : render(primitives, {...options, float: true})),
    options.fragment,
  );
}

/** A line that names what drew a figure, and a warning when the CPU had to stand in. */
export function rendererNote(): HTMLElement & {set(renderer: Renderer): void} {
  const element = html`<div class="renderer"></div>`;
  let shown = "";
  const set = ({kind, label, problem}: Renderer): void => {
    const words = problem ? `${problem} This is the result of ${label} instead.` : `Drawn by ${label}`;
    if (words !== shown) element.replaceChildren(problem ? notice(words, "warning") : words);
    shown = words;
    element.dataset.renderer = kind;
  };
  return Object.assign(element, {set});
}
