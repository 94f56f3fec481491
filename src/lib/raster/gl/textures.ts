// regl owns and binds our textures, but knows none of WebGL 2's formats, so their storage is set directly.
import type {Regl, Texture2D} from "regl";
import {GpuError} from "./errors.js";
import {handleOf} from "./regl-internals.js";

export type Texture = Texture2D;

/** Texels in a row of a texture that holds a list. */
export const DATA_WIDTH = 4096;

const FORMATS = {
  r8: ["R8", "RED", "UNSIGNED_BYTE"],
  rgba8: ["RGBA8", "RGBA", "UNSIGNED_BYTE"],
  r32f: ["R32F", "RED", "FLOAT"],
  rgba32f: ["RGBA32F", "RGBA", "FLOAT"],
  r8ui: ["R8UI", "RED_INTEGER", "UNSIGNED_BYTE"],
  r32i: ["R32I", "RED_INTEGER", "INT"],
  rgba32i: ["RGBA32I", "RGBA_INTEGER", "INT"],
  r32ui: ["R32UI", "RED_INTEGER", "UNSIGNED_INT"],
  rg32ui: ["RG32UI", "RG_INTEGER", "UNSIGNED_INT"],
  rgba32ui: ["RGBA32UI", "RGBA_INTEGER", "UNSIGNED_INT"],
} as const;

export type Format = keyof typeof FORMATS;

export interface TextureData {
  readonly format: Format;
  readonly width: number;
  readonly height: number;
  /** Rows from the bottom. Without any, the texture starts as zeros. */
  readonly data?: ArrayBufferView;
}

export function createTexture(gl: WebGL2RenderingContext, regl: Regl, image: TextureData): Texture {
  const {width, height} = image;
  const limit = regl.limits.maxTextureSize;
  if (Math.max(width, height) > limit) {
    throw new GpuError(`This stamp needs a texture of ${width}×${height}, and WebGL here allows ${limit} a side.`);
  }
  return fillTexture(gl, regl.texture({width, height}), image);
}

/** Gives a texture new storage, which holds the image. */
export function fillTexture(gl: WebGL2RenderingContext, texture: Texture, image: TextureData): Texture {
  const {format, width, height, data = null} = image;
  const [internal, layout, type] = FORMATS[format];
  whileBound(gl, texture, () => {
    gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
    gl.texImage2D(gl.TEXTURE_2D, 0, gl[internal], width, height, 0, gl[layout], gl[type], data);
  });
  return texture;
}

/** Copies a buffer that lies on the GPU into the lowest rows of a texture, whose storage is kept. */
export function copyToTexture(
  gl: WebGL2RenderingContext,
  buffer: WebGLBuffer,
  texture: Texture,
  {format, width, height}: TextureData,
): void {
  const [, layout, type] = FORMATS[format];
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, buffer);
  whileBound(gl, texture, () => gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, width, height, gl[layout], gl[type], 0));
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
}

/** What was bound before is put back, as regl believes that it is still there. */
function whileBound(gl: WebGL2RenderingContext, texture: Texture, calls: () => void): void {
  const bound = gl.getParameter(gl.TEXTURE_BINDING_2D);
  gl.bindTexture(gl.TEXTURE_2D, handleOf(texture));
  calls();
  gl.bindTexture(gl.TEXTURE_2D, bound);
}
