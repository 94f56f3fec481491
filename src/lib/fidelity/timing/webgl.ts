import {pixelSource} from "../../raster/engine/sources.js";
import {Stamp} from "../../raster/engine/stamp.js";
import {checkCalls} from "../../raster/gl/errors.js";
import {Kit, type Texture} from "../../raster/gl/kit.js";
import {HEADER, WHOLE_TARGET} from "../../raster/gl/program.js";
import {fillTexture} from "../../raster/gl/textures.js";
import {identify, startRegl} from "../../raster/gl/webgl2.js";
import {drawRectsRgba} from "../../raster/methods/rect/rect-rgba.js";
import {isOn} from "./cases.js";
import {type Device, measureOn, type Timer} from "./measure.js";
import {CallLog, Player} from "./replay.js";
import {LevelReader, until} from "./webgl-read.js";

const TOUCH = `${HEADER}
uniform highp isampler2D numbers;
out vec4 colour;

void main() {
  colour = vec4(texelFetch(numbers, ivec2(0), 0));
}
`;

/** Throws a GpuError that names any extension which the context lacks. */
export function webglTimer(gl: WebGL2RenderingContext): Timer {
  const regl = startRegl(gl);
  const player = new Player(gl, regl);
  const reader = new LevelReader(player);
  const queries = gl.getExtension("EXT_disjoint_timer_query_webgl2");
  const lasting = new Kit(gl, regl);
  const dot = lasting.target("rgba32f", 1, 1);
  const zero = lasting.data(new Int32Array(1));
  /** A driver may put an upload off until something reads it, and drop it if nothing does. */
  const touch = (numbers: Texture): void =>
    lasting.draw({name: "touch", vertex: WHOLE_TARGET, fragment: TOUCH, uniforms: {numbers}, count: 3, target: dot});

  /** Browsers return from `gl.finish` at once. Reading a pixel that was drawn last does wait. */
  function finish(): void {
    touch(zero);
    dot.framebuffer.use(() => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.FLOAT, new Float32Array(4)));
    checkCalls(gl);
  }

  const device: Device<{log: CallLog; width: number; height: number}> = {
    prepare(timed, timedStamps, grid) {
      const {shader} = pixelSource(timedStamps.options(timed));
      const [log, primitives] = [new CallLog(gl, regl), timedStamps.primitives(grid, timed)];
      if (isOn(timed, "rgba")) drawRectsRgba(log, primitives);
      else shader?.draw(log, new Stamp(primitives), shader.fragment);
      return {log, width: grid.width, height: grid.height};
    },
    load(timed, {log, width, height}) {
      const {uploads, result, draw} = player.load(log);
      const packed = player.store.target("rgba32ui", width / 16, height);
      return {
        bytes: uploads.reduce((sum, {image}) => sum + (image.data as ArrayBufferView).byteLength, 0),
        upload(alone) {
          for (const {texture, image} of uploads) {
            fillTexture(gl, texture, image);
            if (alone) touch(texture);
          }
        },
        draw,
        read: (into, overlapped) => reader.read(result, isOn(timed, "rgba"), packed, into, overlapped),
      };
    },
    unload: () => player.store.scope(() => reader.free()),
    finish,
    async timer(draws) {
      if (!queries) return undefined;
      const query = gl.createQuery();
      gl.beginQuery(queries.TIME_ELAPSED_EXT, query);
      draws();
      gl.endQuery(queries.TIME_ELAPSED_EXT);
      finish();
      await until(gl, () => gl.getQueryParameter(query, gl.QUERY_RESULT_AVAILABLE));
      const nanoseconds = gl.getQueryParameter(query, gl.QUERY_RESULT);
      gl.deleteQuery(query);
      return gl.getParameter(queries.GPU_DISJOINT_EXT) ? undefined : nanoseconds / 1e6;
    },
  };
  return {...identify(gl), measure: (...args) => measureOn(device, ...args), destroy: () => regl.destroy()};
}
