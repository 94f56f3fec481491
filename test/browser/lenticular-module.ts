import {difference, differingBytes} from "../../src/lib/chapters/lenticular/picture.js";
import {SHOT} from "../../src/lib/chapters/lenticular/render/geometry.js";
import {renderOnCpu} from "../../src/lib/chapters/lenticular/render/render-cpu.js";
import {createRenderingEngine} from "../../src/lib/chapters/lenticular/render/render-gpu.js";
import {synthesize} from "../../src/lib/chapters/lenticular/synthesis/architectures.js";
import {synthesizeOnGpu} from "../../src/lib/chapters/lenticular/synthesis/synthesis-gpu.js";
import {Kit} from "../../src/lib/raster/gl/kit.js";
import {startRegl} from "../../src/lib/raster/gl/webgl2.js";
import {randomCase} from "../lenticular/pairs.js";

const gl = document.createElement("canvas").getContext("webgl2");
const kit = new Kit(gl, startRegl(gl));
const renderOnGpu = createRenderingEngine(kit.regl);

/** How many bytes of a random pair's panel differ between the GPU and the CPU. */
export function panelDifference(seed, size, change) {
  const {pair, lens, bits} = {...randomCase(seed, size), ...change};
  return differingBytes(synthesizeOnGpu(kit, pair, lens, bits).data, synthesize(pair, {lens, bits}).panel.data);
}

/** The mean error of a byte, and the shares of pixels whose colour or depth is off by more than rounding. */
export function sceneDifference(change, place) {
  const [ours, truth] = [renderOnGpu, renderOnCpu].map((engine) => engine({...SHOT, ...change}, place));
  const {mean, errors} = difference(ours.picture, truth.picture);
  const share = (wrong) => errors.filter((_, i) => wrong(i)).length / errors.length;
  return {mean, colour: share((i) => errors[i] > 8), depth: share((i) => Math.abs(ours.depth[i] - truth.depth[i]) > 1)};
}
