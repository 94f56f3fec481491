// The half of contract.ts that runs in the page.

import {seededRandom} from "../../src/lib/base/random.js";
import {openSource} from "../../src/lib/geometry/source.js";
import {pattern} from "../../src/lib/layout/patterns/index.js";
import {createGpu} from "../../src/lib/raster/backends/webgl.js";
import {prepare, render} from "../../src/lib/raster/engine/render.js";
import {pixelSource} from "../../src/lib/raster/engine/sources.js";
import {sum, worstError} from "../reference.js";

const gpu = createGpu(document.createElement("canvas").getContext("webgl2"));
const sources = new Map();

export const renderer = () => ({renderer: gpu.renderer, software: gpu.software});

/** The pattern's shapes in a block of pixels, without the sloped ones for a method that cannot draw them. */
function shapesIn(name, block, accepts) {
  if (!sources.has(name)) {
    const {layout, layer, grid} = pattern(name);
    sources.set(name, {grid, source: openSource(layout, {layer})});
  }
  const {grid, source} = sources.get(name);
  const shapes = {...source.query({...grid, ...block}), left: 0, bottom: 0};
  return accepts === "rectangles" ? {...shapes, points: new Float64Array(0), starts: new Uint32Array(1)} : shapes;
}

function noise({width, height}) {
  const random = seededRandom(1);
  return {width, height, full: 255, scale: 1, values: Uint8Array.from({length: width * height}, () => random() * 256)};
}

/** Renders on both sides, and says how far they differ. */
export function compare(name, block, given) {
  const options = {...given, recording: noise(block)};
  const source = pixelSource(options);
  const shapes = shapesIn(name, block, source.facts.accepts);
  const primitives = prepare(shapes, options);
  const stamp = gpu.render(primitives, options);
  const drawn = stamp.read().values;
  stamp.destroy();
  const result = {area: sum(drawn), worst: worstError(drawn, render(shapes, {...options, float: true}).values)};
  if (!source.shader.micropixels) return result;
  const box = [0, 0, block.width, block.height];
  const words = gpu.micropixels(primitives, options, box);
  const expected = source.micropixels(primitives, box);
  return {...result, differing: Math.abs(words.length - expected.length) + sum(words.map((w, i) => w !== expected[i]))};
}
