// Transform feedback, which regl does not know. Each call here leaves the state that regl has cached as it was.
import type {Regl} from "regl";
import {drawRanges} from "./draw-ranges.js";
import {HEADER, link} from "./program.js";
import {bindTexture} from "./regl-internals.js";
import {copyToTexture, createTexture, DATA_WIDTH, type Texture} from "./textures.js";

export interface FeedbackPass {
  readonly vertex: string;
  /** The names of its ivec4 outputs. */
  readonly outputs: readonly string[];
  /** Integers and textures. */
  readonly uniforms: Readonly<Record<string, number | Texture>>;
  readonly count: number;
}

export interface FeedbackProgram {
  readonly program: WebGLProgram;
  readonly locations: Readonly<Record<string, WebGLUniformLocation | null>>;
}

/** The buffer that outputs are written to, and the texture that they are then read from. */
export interface FeedbackRoom {
  readonly buffer: WebGLBuffer;
  readonly texture: Texture;
}

const BYTES_A_TEXEL = 16;

export function feedbackRows({count, outputs}: FeedbackPass): number {
  return Math.max(1, Math.ceil((count * outputs.length) / DATA_WIDTH));
}

export function linkFeedback(gl: WebGL2RenderingContext, {vertex, outputs, uniforms}: FeedbackPass): FeedbackProgram {
  const program = link(gl, vertex, `${HEADER}void main() {}`, outputs);
  const locations = Object.keys(uniforms).map((name) => [name, gl.getUniformLocation(program, name)]);
  return {program, locations: Object.fromEntries(locations)};
}

export function createRoom(gl: WebGL2RenderingContext, regl: Regl, rows: number): FeedbackRoom {
  const texture = createTexture(gl, regl, {format: "rgba32i", width: DATA_WIDTH, height: rows});
  const buffer = gl.createBuffer();
  gl.bindBuffer(gl.TRANSFORM_FEEDBACK_BUFFER, buffer);
  gl.bufferData(gl.TRANSFORM_FEEDBACK_BUFFER, DATA_WIDTH * rows * BYTES_A_TEXEL, gl.STREAM_COPY);
  gl.bindBuffer(gl.TRANSFORM_FEEDBACK_BUFFER, null);
  return {buffer, texture};
}

export function runFeedback(
  gl: WebGL2RenderingContext,
  pass: FeedbackPass,
  {program, locations}: FeedbackProgram,
  {buffer, texture}: FeedbackRoom,
): void {
  gl.useProgram(program);
  const bound = Object.entries(pass.uniforms).map(([name, value]) => {
    const binding = typeof value === "number" ? undefined : bindTexture(value);
    gl.uniform1i(locations[name], binding?.unit ?? (value as number));
    return binding;
  });
  // A shader with no colour output may not run while a target is bound, even though it draws nothing.
  const framebuffer = gl.getParameter(gl.FRAMEBUFFER_BINDING);
  gl.bindFramebuffer(gl.FRAMEBUFFER, null);
  gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, buffer);
  gl.enable(gl.RASTERIZER_DISCARD);
  gl.beginTransformFeedback(gl.POINTS);
  for (const {first, count} of drawRanges(pass.count)) gl.drawArrays(gl.POINTS, first, count);
  gl.endTransformFeedback();
  gl.disable(gl.RASTERIZER_DISCARD);
  gl.bindBufferBase(gl.TRANSFORM_FEEDBACK_BUFFER, 0, null);
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
  for (const binding of bound) binding?.release();
  copyToTexture(gl, buffer, texture, {format: "rgba32i", width: DATA_WIDTH, height: feedbackRows(pass)});
}
