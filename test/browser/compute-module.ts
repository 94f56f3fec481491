import {packCompact} from "../../src/lib/raster/backends/webgpu/compact-records.js";
import {createCompute} from "../../src/lib/raster/backends/webgpu/compute.js";
import {requestDevice} from "../../src/lib/raster/backends/webgpu/device.js";
import {submit} from "../../src/lib/raster/backends/webgpu/job.js";
import {packPlaced} from "../../src/lib/raster/backends/webgpu/placed-records.js";
import {packFlat} from "../../src/lib/raster/backends/webgpu/records.js";
import {render} from "../../src/lib/raster/engine/render.js";
import {configure} from "../../src/lib/raster/methods/index.js";
import {maskSettings} from "../../src/lib/raster/methods/shared/mask/mask-cpu.js";
import {randomPrimitives} from "../raster/mask-cases.js";
import {placedCase} from "../raster/placed-cases.js";

const device = await requestDevice(navigator.gpu);
device.onuncapturederror = ({error}) => console.error(error.message);
const compute = createCompute(device);

const differing = (a, b) => a.reduce((n, value, i) => n + Number(value !== b[i]), Math.abs(a.length - b.length));

/** How many levels and words of micropixels differ between a kernel and the CPU, and whether any is lit. */
async function differences(primitives, pack, {kernel, ...options}) {
  const {method, settings} = configure(options);
  const {width, height} = primitives;
  const run = async (masks, read) => {
    const job = await compute.job(pack(maskSettings(settings)), {kernel, settings: maskSettings(settings), masks});
    job.upload();
    // Twice, so that nothing may be left over from the time before.
    for (const _ of [1, 2]) submit(device, (commands) => job.draw(commands));
    return read(job).finally(job.destroy);
  };
  const levels = new Uint8Array(width * height);
  await run(false, (job) => job.read(levels));
  const words = await run(true, (job) => job.readMasks());
  return {
    pixels: differing(levels, render(primitives, options).values),
    words: differing(words, method.micropixels(primitives, settings, [0, 0, width, height])),
    lit: levels.some(Boolean),
  };
}

export function random(seed, shapes, options, compact) {
  const primitives = randomPrimitives(seed, shapes);
  return differences(
    primitives,
    (settings) => (compact ? packCompact(primitives, settings) : packFlat(primitives)),
    options,
  );
}

/** Each of a pixel's micropixels is lit by one rectangle only, and they lie in 64 different workgroups. */
export function collisions(options) {
  const rects = Array.from({length: 64 * 64}, (_, i) => {
    const [pixel, bit] = [i % 64, i >> 6];
    const [x, y] = [(pixel % 8) + (bit % 8) / 8, (pixel >> 3) + (bit >> 3) / 8];
    return [x, y, x + 1 / 8, y + 1 / 8];
  });
  const primitives = {width: 8, height: 8, rects: Float64Array.from(rects.flat()), traps: new Float64Array(0)};
  return differences(primitives, () => packFlat(primitives), options);
}

export function hierarchy(source, window, options) {
  const {placed, flat} = placedCase(source, window);
  return differences(flat, () => packPlaced(placed), options);
}
