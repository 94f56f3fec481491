// Every use of what regl does not publish. package.json pins its version, so check these when raising it.
import type {DrawCommand, Regl, Texture2D} from "regl";

export function contextOf(regl: Regl): WebGL2RenderingContext {
  return regl._gl as WebGL2RenderingContext;
}

export function handleOf(texture: Texture2D): WebGLTexture {
  return (texture as unknown as {_texture: {texture: WebGLTexture}})._texture.texture;
}

/** regl caches the context's state, so it must be told after any call that went round it. */
export function refreshState(regl: Regl): void {
  regl._refresh();
}

/** Frees the command's program. */
export function destroyCommand(command: DrawCommand): void {
  (command as unknown as {destroy(): void}).destroy();
}
