import {checkContext, ShaderError} from "./errors.js";

export const HEADER = `#version 300 es
precision highp float;
precision highp int;
`;

/** One triangle over the whole target. Draw it with a count of 3. */
export const WHOLE_TARGET = `${HEADER}
void main() {
  gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0);
}
`;

/** Compiles and links a program, or throws the compiler's log. `outputs` are recorded by transform feedback. */
export function link(
  gl: WebGL2RenderingContext,
  vertex: string,
  fragment: string,
  outputs?: readonly string[],
): WebGLProgram {
  checkContext(gl);
  const program = gl.createProgram();
  const shaders = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((type) => {
    const shader = gl.createShader(type) as WebGLShader;
    gl.shaderSource(shader, type === gl.VERTEX_SHADER ? vertex : fragment);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  if (outputs) gl.transformFeedbackVaryings(program, outputs, gl.INTERLEAVED_ATTRIBS);
  gl.linkProgram(program);
  const linked = gl.getProgramParameter(program, gl.LINK_STATUS);
  const log = linked
    ? ""
    : shaders.map((shader) => gl.getShaderInfoLog(shader)).join("") || gl.getProgramInfoLog(program);
  for (const shader of shaders) gl.deleteShader(shader);
  if (linked) return program;
  gl.deleteProgram(program);
  checkContext(gl);
  throw new ShaderError(`${log}`.replaceAll("\0", "").trim());
}

/** Throws unless the shaders link, and read no uniform but those supplied. */
export function checkProgram(gl: WebGL2RenderingContext, vertex: string, fragment: string, supplied: string[]): void {
  const program = link(gl, vertex, fragment);
  const length = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS);
  const read = Array.from({length}, (_, i) => gl.getActiveUniform(program, i)?.name ?? "");
  gl.deleteProgram(program);
  const unknown = read.find((name) => !supplied.includes(name));
  if (unknown) throw new ShaderError(`Nothing sets the uniform ${unknown}. There are: ${supplied.join(", ")}.`);
}
