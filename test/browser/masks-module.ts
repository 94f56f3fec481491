import {createGpu} from "../../src/lib/raster/backends/webgl.js";
import {render} from "../../src/lib/raster/engine/render.js";
import {configure} from "../../src/lib/raster/methods/index.js";
import {randomPrimitives} from "../raster/mask-cases.js";

const gpu = createGpu(document.createElement("canvas").getContext("webgl2"));

/** How many words of micropixels, and how many pixels, differ between the GPU and the CPU; and how many are not zero. */
export function differences(seed, shapes, options, box) {
  const primitives = randomPrimitives(seed, shapes);
  const {method, settings} = configure(options);
  const stamp = gpu.render(primitives, options);
  const differing = (a, b) => a.filter((value, i) => value !== b[i]).length + Math.abs(a.length - b.length);
  const pixels = differing(stamp.read().values, render(primitives, {...options, float: true}).values);
  stamp.destroy();
  const words = gpu.micropixels(primitives, options, box);
  return {pixels, words: differing(words, method.micropixels(primitives, settings, box)), lit: words.some(Boolean)};
}
