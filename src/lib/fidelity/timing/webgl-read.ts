// Reading a stamp back from WebGL as grey levels: at once, or while the next is drawn.

import {LEVELS} from "../../base/grey-map.js";
import {checkContext} from "../../raster/gl/errors.js";
import type {Kit, Target} from "../../raster/gl/kit.js";
import {HEADER, WHOLE_TARGET} from "../../raster/gl/program.js";

/** Sixteen levels to a texel, top row first, so that a pixel costs one byte on the way. */
const PACK = `${HEADER}
uniform highp sampler2D coverage;
uniform int rgba;
uniform int height;
out uvec4 sixteen;

uint levelAt(ivec2 pixel) {
  float share = texelFetch(coverage, pixel >> rgba, 0)[rgba * ((pixel.x & 1) + 2 * (pixel.y & 1))];
  return uint(clamp(share, 0.0, 1.0) * ${LEVELS}.0 + 0.5);
}

uint fourAt(int i) {
  ivec2 at = ivec2(16 * int(gl_FragCoord.x) + 4 * i, height - 1 - int(gl_FragCoord.y));
  return levelAt(at) | levelAt(at + ivec2(1, 0)) << 8 | levelAt(at + ivec2(2, 0)) << 16 | levelAt(at + ivec2(3, 0)) << 24;
}

void main() {
  sixteen = uvec4(fourAt(0), fourAt(1), fourAt(2), fourAt(3));
}
`;

/** WebGL answers a fence or a query only in a later task. A timeout would wait 4 ms, and a message does not. */
export async function until(gl: WebGL2RenderingContext, ready: () => boolean): Promise<void> {
  const {port1, port2} = new MessageChannel();
  try {
    while (!ready()) {
      checkContext(gl);
      await new Promise((resolve) => {
        port1.onmessage = resolve;
        port2.postMessage(0);
      });
    }
  } finally {
    port1.close();
  }
}

export class LevelReader {
  private readonly spare: WebGLBuffer[] = [];

  constructor(private readonly kit: Kit) {}

  /** `packed` is an "rgba32ui" target of a sixteenth of the stamp's width. With `rgba`, `source` holds 2×2 pixels a texel. */
  async read(source: Target, rgba: boolean, packed: Target, into: Uint8Array, overlapped: boolean): Promise<void> {
    const {gl} = this.kit;
    const uniforms = {coverage: source.texture, rgba: Number(rgba), height: packed.height};
    this.kit.draw({name: "levels", vertex: WHOLE_TARGET, fragment: PACK, uniforms, count: 3, target: packed});
    const area = [0, 0, packed.width, packed.height, gl.RGBA_INTEGER, gl.UNSIGNED_INT] as const;
    if (!overlapped) {
      packed.framebuffer.use(() => gl.readPixels(...area, new Uint32Array(into.buffer)));
      return checkContext(gl);
    }
    const used = this.spare.pop();
    const buffer = used ?? gl.createBuffer();
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    if (!used) gl.bufferData(gl.PIXEL_PACK_BUFFER, into.length, gl.STREAM_READ);
    packed.framebuffer.use(() => gl.readPixels(...area, 0));
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0) as WebGLSync;
    gl.flush();
    await until(gl, () => gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.SIGNALED);
    gl.deleteSync(fence);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, buffer);
    gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, into);
    gl.bindBuffer(gl.PIXEL_PACK_BUFFER, null);
    this.spare.push(buffer);
  }

  /** Call it between stamps of different sizes. */
  free(): void {
    for (const buffer of this.spare.splice(0)) this.kit.gl.deleteBuffer(buffer);
  }
}
