import type {Regl} from "regl";
import {InputError} from "../../base/errors.js";
import type {Coverage} from "../../base/grey-map.js";
import {storeCoverage} from "../../base/grey-map.js";
import type {Primitives} from "../../geometry/primitives.js";
import type {Box} from "../../layout/grid.js";
import type {Backend} from "../engine/backend.js";
import type {PixelSource, RenderOptions, SourceShader} from "../engine/pixel-source.js";
import {pixelSource} from "../engine/sources.js";
import {Stamp} from "../engine/stamp.js";
import {checkContext} from "../gl/errors.js";
import {Kit, type Texture} from "../gl/kit.js";
import {readCoverage, readWords} from "../gl/read.js";
import {identify, startRegl} from "../gl/webgl2.js";
import {gpuSteps} from "../stages/gpu.js";
import {runStages, type Stages} from "../stages/stages.js";

export {GpuError, ShaderError} from "../gl/errors.js";

export interface DrawOptions {
  /** Image processing that follows the method. */
  readonly stages?: Stages;
  /** Replaces the method's own fragment shader. One that does not compile throws a ShaderError. */
  readonly fragment?: string;
  /** False uploads and expands the geometry, but shades nothing. */
  readonly draw?: boolean;
}

export interface GpuOptions extends RenderOptions, DrawOptions {}

/** A stamp on the GPU. */
export interface GpuStamp {
  /** Coverage in the red channel, rows from the bottom. */
  readonly texture: Texture;
  read(): Coverage;
  destroy(): void;
}

export interface Gpu {
  readonly regl: Regl;
  /** The name of what draws. */
  readonly renderer: string;
  /** Whether that is a program on the CPU, whose times are not a GPU's. */
  readonly software: boolean;
  /** For the engine: it draws a stamp, reads it back and frees it. */
  backend(options?: DrawOptions): Backend<void>;
  /** Draws what `prepare` made under the same options, runs any stages, and leaves the result on the GPU. */
  render(primitives: Primitives, options?: GpuOptions): GpuStamp;
  /** The GPU's version of `PixelSource.micropixels`. */
  micropixels(primitives: Primitives, options: RenderOptions, box: Box): Uint32Array;
  /** Drops every compiled shader and uploaded table, so that the next render makes them anew. */
  reload(): void;
  destroy(): void;
}

/** Readies a WebGL2 context for every method. Where it lacks an extension, this or a draw throws a GpuError that names it. */
export function createGpu(gl: WebGL2RenderingContext): Gpu {
  const regl = startRegl(gl);
  const kit = new Kit(gl, regl);

  function shaderOf({facts, shader}: PixelSource): SourceShader {
    checkContext(gl);
    if (shader) return shader;
    throw new InputError(`${facts.name} has no shader. Give it one, or render it on the CPU.`);
  }

  function draw(source: PixelSource, stamp: Stamp, options: DrawOptions): GpuStamp {
    return kit.scope(() => {
      const shader = shaderOf(source);
      kit.drawing = options.draw ?? true;
      const drawn = shader.draw(kit, stamp, options.fragment ?? shader.fragment);
      const target = runStages(gpuSteps(kit), drawn, options.stages ?? {}, [0, 0, drawn.width, drawn.height]);
      const read = (): Coverage => {
        checkContext(gl);
        return kit.scope(() => readCoverage(kit, target));
      };
      return {texture: target.texture, read, destroy: kit.detach(target)};
    });
  }

  return {
    regl,
    ...identify(gl),
    backend: (options = {}) => ({
      draw(source, stamp, target) {
        const drawn = draw(source, stamp, options);
        try {
          const {values} = drawn.read();
          if (target.values instanceof Float32Array) target.values.set(values);
          else storeCoverage(values, target);
        } finally {
          drawn.destroy();
        }
      },
    }),
    render: (primitives, options = {}) => draw(pixelSource(options), new Stamp(primitives), options),
    micropixels: (primitives, options, box) =>
      kit.scope(() => {
        const source = pixelSource(options);
        const {micropixels} = shaderOf(source);
        if (!micropixels) throw new InputError(`${source.facts.name} samples area, and has no micropixels.`);
        return readWords(kit, micropixels(kit, new Stamp(primitives), box));
      }),
    reload: () => kit.forget(),
    destroy() {
      kit.forget();
      regl.destroy();
    },
  };
}
