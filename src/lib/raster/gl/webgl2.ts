// regl was written for WebGL 1. It can drive WebGL 2 once a few of the context's answers to its queries are patched.
import createRegl, {type Regl} from "regl";
import {deviceNamed, type Identity} from "./device-name.js";
import {checkContext, takeErrors, unlessLost} from "./errors.js";
import {needExtension} from "./extensions.js";

/** Metal emulates GL's rule, that a `flat` varying comes from the last vertex, slowly. Ours are equal at all three. */
function takeFlatFromFirstVertex(gl: WebGL2RenderingContext): void {
  const extension = gl.getExtension("WEBGL_provoking_vertex");
  extension?.provokingVertexWEBGL(extension.FIRST_VERTEX_CONVENTION_WEBGL);
}

export function startRegl(gl: WebGL2RenderingContext): Regl {
  checkContext(gl);
  needExtension(gl, "EXT_color_buffer_float");
  takeFlatFromFirstVertex(gl);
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
  const regl = unlessLost(gl, () =>
    createRegl({gl: gl as unknown as WebGLRenderingContext, extensions: ["ext_blend_minmax"]}),
  );
  // regl finds out what the context can do by trying it. Those errors must not be taken for a failed draw.
  takeErrors(gl);
  return regl;
}

export function identify(gl: WebGL2RenderingContext): Identity {
  const info = gl.getExtension("WEBGL_debug_renderer_info");
  return deviceNamed(gl.getParameter(info?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER) ?? "");
}
