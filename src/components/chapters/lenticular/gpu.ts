// The two engines on the page's GPU or, without one, on the CPU.
import type {RgbImage, StereoPair} from "../../../lib/chapters/lenticular/picture.js";
import {type RenderingEngine, renderPair, type Shot} from "../../../lib/chapters/lenticular/render/geometry.js";
import {renderOnCpu} from "../../../lib/chapters/lenticular/render/render-cpu.js";
import {createRenderingEngine} from "../../../lib/chapters/lenticular/render/render-gpu.js";
import {synthesize} from "../../../lib/chapters/lenticular/synthesis/architectures.js";
import type {Lens} from "../../../lib/chapters/lenticular/synthesis/lens.js";
import {synthesizeOnGpu} from "../../../lib/chapters/lenticular/synthesis/synthesis-gpu.js";
import type {Gpu} from "../../../lib/raster/backends/webgl.js";
import {kitOf, type Renderer, withGpu} from "../../kit/gpu.js";

const engines = new WeakMap<Gpu, RenderingEngine>();

export function livePair(shot: Shot): {result: StereoPair; renderer: Renderer} {
  const onGpu = (gpu: Gpu): StereoPair => {
    const engine = engines.get(gpu) ?? createRenderingEngine(gpu.regl);
    engines.set(gpu, engine);
    return renderPair(engine, shot);
  };
  return withGpu(onGpu, () => renderPair(renderOnCpu, shot));
}

export function livePanel(pair: StereoPair, lens: Lens, bits: number): {result: RgbImage; renderer: Renderer} {
  return withGpu(
    (gpu) => synthesizeOnGpu(kitOf(gpu), pair, lens, bits),
    () => synthesize(pair, {lens, bits}).panel,
  );
}
