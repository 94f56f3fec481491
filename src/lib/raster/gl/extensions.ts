// Apart from ./webgl2.ts, so that a program which never draws with WebGL does not load regl.
import {checkContext, GpuError} from "./errors.js";

const PURPOSES = {EXT_color_buffer_float: "draw into float32 pixels", EXT_float_blend: "blend float32 pixels"};

/** Turns an extension on, or throws a GpuError that names it. */
export function needExtension(gl: WebGL2RenderingContext, name: keyof typeof PURPOSES): void {
  if (gl.getExtension(name)) return;
  checkContext(gl);
  throw new GpuError(`This browser's WebGL cannot ${PURPOSES[name]}: it lacks ${name}.`);
}
