// The half of drivers.test.ts that runs in the page. It makes a good driver misbehave as others are known to.
import {renderLive, sharedGpu} from "../../src/components/kit/gpu.js";
import {CASES} from "../../src/lib/fidelity/timing/cases.js";
import {CallLog, Player} from "../../src/lib/fidelity/timing/replay.js";
import {timeRenderers} from "../../src/lib/fidelity/timing/timing.js";
import {createGpu} from "../../src/lib/raster/backends/webgl.js";
import {requestDevice} from "../../src/lib/raster/backends/webgpu/device.js";
import {render} from "../../src/lib/raster/engine/render.js";
import {pixelSource} from "../../src/lib/raster/engine/sources.js";
import {Stamp} from "../../src/lib/raster/engine/stamp.js";
import {startRegl} from "../../src/lib/raster/gl/webgl2.js";
import {worstError} from "../reference.js";

const GL = WebGL2RenderingContext.prototype;
const CALLS = Object.keys(GL).filter((name) => typeof Object.getOwnPropertyDescriptor(GL, name).value === "function");
const {getExtension} = GL;
const STAMP = {width: 8, height: 8, rects: Float64Array.of(0.3, 1.2, 6.5, 5.75), traps: new Float64Array(0)};

/** Every call of every context goes through this, which is handed its name, its arguments and the real call. */
let driver = null;
for (const name of CALLS) {
  const real = GL[name];
  GL[name] = function (...args) {
    const call = (...given) => real.apply(this, given);
    return driver ? driver(name, args, call, this) : call(...args);
  };
}

function on(misbehaving, work) {
  driver = misbehaving;
  try {
    return work();
  } finally {
    driver = null;
  }
}

const newContext = () => new OffscreenCanvas(1, 1).getContext("webgl2");
const lose = (gl) => getExtension.call(gl, "WEBGL_lose_context").loseContext();

const notingIn = (made) => (name, args, call) => {
  made.push(name);
  return call(...args);
};

const FAULTS = {
  "no float blending": (name, args, call) =>
    name === "getExtension" && args[0] === "EXT_float_blend" ? null : call(...args),
  "a strict compiler": (name, args, call) => (name === "shaderSource" ? call(args[0], "nonsense") : call(...args)),
  // A texture with a border is an error, so the upload is skipped and noted, as it is when memory runs out.
  "a failed upload": (name, args, call) =>
    name === "texImage2D" && args[8] instanceof Int32Array ? call(...args.with(5, 1)) : call(...args),
};

/** Draws as a figure does. */
export function figureUnder(fault, options) {
  sharedGpu().gpu.reload();
  const {result, renderer} = on(FAULTS[fault], () => renderLive(STAMP, options));
  return {...renderer, error: worstError(result.values, render(STAMP, {...options, float: true}).values)};
}

/** Loses a new context just before a call's last use in a first draw, for each call that is named. Gives the errors. */
export function lostAt(names, method) {
  const draw = (gl) => createGpu(gl).render(STAMP, {method}).read();
  const made = [];
  on(notingIn(made), () => draw(newContext()));
  return names.map((name) => {
    let left = made.lastIndexOf(name);
    function losing(_, args, call, gl) {
      if (left-- === 0) lose(gl);
      return call(...args);
    }
    try {
      return on(losing, () => draw(newContext())) && `${name} was not called`;
    } catch (error) {
      return `${error}`;
    }
  });
}

/** The ranges of vertices in which some rectangles are drawn. They are noted, and not drawn. */
export function rangesOf(rectangles) {
  const ranges = [];
  const stamp = {...STAMP, rects: new Float64Array(4 * rectangles)};
  on(
    (name, args, call) => (name === "drawArrays" ? ranges.push(args.slice(1)) : call(...args)),
    () => sharedGpu().gpu.render(stamp, {method: "rect"}).destroy(),
  );
  return ranges;
}

export function onApple() {
  const conventions = [];
  const provoking = {FIRST_VERTEX_CONVENTION_WEBGL: "first", provokingVertexWEBGL: (rule) => conventions.push(rule)};
  const UNMASKED_RENDERER = 0x9246;
  function apple(name, args, call) {
    if (name === "getExtension" && args[0] === "WEBGL_provoking_vertex") return provoking;
    return name === "getParameter" && args[0] === UNMASKED_RENDERER ? "Apple GPU" : call(...args);
  }
  return {renderer: on(apple, () => createGpu(newContext())).renderer, conventions};
}

/** The calls of one draw as the timing study repeats it. */
export function timedCalls(method) {
  const gl = newContext();
  const regl = startRegl(gl);
  const [log, {shader}] = [new CallLog(gl, regl), pixelSource({method})];
  shader.draw(log, new Stamp(STAMP), shader.fragment);
  const {draw} = new Player(gl, regl).load(log);
  draw(true);
  const made = [];
  on(notingIn(made), () => draw(true));
  return made;
}

/** Times a compute kernel, and gives the clock, and the dispatches in each pass that carries a timestamp. */
export async function stampedPasses() {
  const passes = [];
  const {beginComputePass} = GPUCommandEncoder.prototype;
  GPUCommandEncoder.prototype.beginComputePass = function (options) {
    const pass = beginComputePass.call(this, options);
    if (!options?.timestampWrites) return pass;
    const [index, dispatch] = [passes.push(0) - 1, pass.dispatchWorkgroups.bind(pass)];
    pass.dispatchWorkgroups = (...groups) => {
      passes[index]++;
      dispatch(...groups);
    };
    return pass;
  };
  const cases = [CASES.find(({kernel}) => kernel === "per-primitive")];
  const [{clock}] = await timeRenderers({device: await requestDevice(navigator.gpu)}, {cases, quick: true});
  return {clock, passes};
}
