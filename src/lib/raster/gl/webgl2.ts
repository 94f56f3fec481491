// regl was written for WebGL 1. It can drive WebGL 2 once a few of the context's answers to its queries are patched.
import createRegl, {type Regl} from "regl";
import {checkContext, GpuError} from "./errors.js";

const NEEDED = {EXT_color_buffer_float: "draw into float32 pixels", EXT_float_blend: "blend float32 pixels"};

export function startRegl(gl: WebGL2RenderingContext): Regl {
  checkContext(gl);
  for (const [name, purpose] of Object.entries(NEEDED)) {
    if (!gl.getExtension(name)) throw new GpuError(`This browser's WebGL cannot ${purpose}: it lacks ${name}.`);
  }
  const getExtension = gl.getExtension.bind(gl) as (name: string) => unknown;
  const getActiveUniform = gl.getActiveUniform.bind(gl);
  Object.assign(gl, {
    // MAX blending is part of WebGL 2.
    getExtension: (name: string) => (name.toLowerCase() === "ext_blend_minmax" ? {} : getExtension(name)),
    // Passes have no attributes, but gl_VertexID is listed as one, and regl would ask for its buffer.
    getActiveAttrib: () => null,
    // A texture of integers is bound like any other, but regl refuses a type that it does not know.
    getActiveUniform(program: WebGLProgram, index: number): WebGLActiveInfo | null {
      const info = getActiveUniform(program, index);
      const integers = info?.type === gl.INT_SAMPLER_2D || info?.type === gl.UNSIGNED_INT_SAMPLER_2D;
      return integers ? {name: info.name, size: info.size, type: gl.SAMPLER_2D} : info;
    },
  });
  return createRegl({gl: gl as unknown as WebGLRenderingContext, extensions: ["ext_blend_minmax"]});
}

/** The name of what draws, and whether that is a CPU program standing in for a GPU. */
export function identify(gl: WebGL2RenderingContext): {renderer: string; software: boolean} {
  const info = gl.getExtension("WEBGL_debug_renderer_info");
  const renderer = String(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER));
  return {renderer, software: isSoftware(renderer)};
}

export function isSoftware(renderer: string): boolean {
  return /swiftshader|llvmpipe|lavapipe|softpipe|software|basic render|\bwarp\b/i.test(renderer);
}
