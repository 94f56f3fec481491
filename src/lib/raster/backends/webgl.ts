import type {Regl} from "regl";
import {InputError} from "../../base/errors.js";
import type {Coverage} from "../../base/grey-map.js";
import type {Primitives} from "../../geometry/primitives.js";
import type {Box} from "../../layout/grid.js";
import {checkPrimitives, configure, type RenderOptions} from "../engine/render.js";
import {checkContext} from "../gl/errors.js";
import {Kit, type Texture} from "../gl/kit.js";
import {readCoverage, readWords} from "../gl/read.js";
import {identify, startRegl} from "../gl/webgl2.js";
import {gpuSteps} from "../stages/gpu.js";
import {runStages, type Stages} from "../stages/stages.js";

export {GpuError, ShaderError} from "../gl/errors.js";

export interface GpuOptions extends RenderOptions {
  /** Image processing that follows the method. */
  readonly stages?: Stages;
  /** Replaces the method's own fragment shader. One that does not compile throws a ShaderError. */
  readonly fragment?: string;
  /** False uploads and expands the geometry, but shades nothing. */
  readonly draw?: boolean;
}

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
  /** Draws what `prepare` made under the same options, and runs any stages on it. */
  render(primitives: Primitives, options?: GpuOptions): GpuStamp;
  /** The GPU's version of `Method.micropixels`. */
  micropixels(primitives: Primitives, options: RenderOptions, box: Box): Uint32Array;
  /** Drops every compiled shader and uploaded table, so that the next render makes them anew. */
  reload(): void;
  destroy(): void;
}

/** Readies a WebGL2 context for every method. Throws a GpuError that names any extension it lacks. */
export function createGpu(gl: WebGL2RenderingContext): Gpu {
  const regl = startRegl(gl);
  const kit = new Kit(gl, regl);

  function begin(primitives: Primitives, options: RenderOptions): ReturnType<typeof configure> {
    checkContext(gl);
    const configured = configure(options);
    checkPrimitives(configured.method, primitives);
    return configured;
  }

  return {
    regl,
    ...identify(gl),
    render: (primitives, options = {}) =>
      kit.scope(() => {
        const {method, settings} = begin(primitives, options);
        kit.drawing = options.draw ?? true;
        const drawn = method.gpu.draw(kit, primitives, settings, options.fragment ?? method.gpu.fragment);
        const target = runStages(gpuSteps(kit), drawn, options.stages ?? {}, [0, 0, drawn.width, drawn.height]);
        const read = (): Coverage => {
          checkContext(gl);
          return kit.scope(() => readCoverage(kit, target));
        };
        return {texture: target.texture, read, destroy: kit.detach(target)};
      }),
    micropixels: (primitives, options, box) =>
      kit.scope(() => {
        const {method, settings} = begin(primitives, options);
        if (!method.gpu.micropixels) throw new InputError(`${method.name} samples area, and has no micropixels.`);
        return readWords(kit, method.gpu.micropixels(kit, primitives, settings, box));
      }),
    reload: () => kit.forget(),
    destroy() {
      kit.forget();
      regl.destroy();
    },
  };
}
