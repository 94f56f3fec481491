// Every use of what regl does not publish. package.json pins its version, so check these when raising it.
import type {DrawCommand, Regl, Texture2D} from "regl";

export function contextOf(regl: Regl): WebGL2RenderingContext {
  return regl._gl as WebGL2RenderingContext;
}

export function handleOf(texture: Texture2D): WebGLTexture {
  return (texture as unknown as {_texture: {texture: WebGLTexture}})._texture.texture;
}

/** Has regl bind a texture, so that its record of the texture units stays true. It keeps the unit until it is released. */
export function bindTexture(texture: Texture2D): {unit: number; release(): void} {
  const own = (texture as unknown as {_texture: {bind(): number; unbind(): void}})._texture;
  return {unit: own.bind(), release: () => own.unbind()};
}

/** Frees the command's program. */
export function destroyCommand(command: DrawCommand): void {
  (command as unknown as {destroy(): void}).destroy();
}
