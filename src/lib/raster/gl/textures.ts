// regl owns and binds our textures, but knows none of WebGL 2's formats, so their storage is set directly.
import type {Regl, Texture2D} from "regl";
import {GpuError} from "./errors.js";
import {handleOf} from "./regl-internals.js";

export type Texture = Texture2D;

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
  /** Rows from the bottom, or a buffer that already lies on the GPU. Without any, the texture starts as zeros. */
  readonly data?: ArrayBufferView | WebGLBuffer;
}

export function createTexture(gl: WebGL2RenderingContext, regl: Regl, image: TextureData): Texture {
  const {width, height} = image;
  const limit = regl.limits.maxTextureSize;
  if (Math.max(width, height) > limit) {
    throw new GpuError(`This stamp needs a texture of ${width}×${height}, and WebGL here allows ${limit} a side.`);
  }
  return fillTexture(gl, regl.texture({width, height}), image);
}

export function fillTexture(
  gl: WebGL2RenderingContext,
  texture: Texture,
  {format, width, height, data}: TextureData,
): Texture {
  const [internal, layout, type] = FORMATS[format];
  const shape = [gl.TEXTURE_2D, 0, gl[internal], width, height, 0, gl[layout], gl[type]] as const;
  const bound = gl.getParameter(gl.TEXTURE_BINDING_2D);
  gl.bindTexture(gl.TEXTURE_2D, handleOf(texture));
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 1);
  if (data === undefined || ArrayBuffer.isView(data)) gl.texImage2D(...shape, data ?? null);
  else {
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, data);
    gl.texImage2D(...shape, 0);
    gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
  }
  gl.bindTexture(gl.TEXTURE_2D, bound);
  return texture;
}
