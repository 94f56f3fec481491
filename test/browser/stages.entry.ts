// The half of stages.test.ts that runs in the page.

import {applyStages, openSource, pattern} from "../../src/lib/index.js";
import {calibrationTable} from "../../src/lib/optics/edge.js";
import {createGpu} from "../../src/lib/raster/backends/webgl.js";
import {prepare} from "../../src/lib/raster/engine/render.js";
import {worstError} from "../reference.js";

const gpu = createGpu(document.createElement("canvas").getContext("webgl2"));
const patterns = new Map();

function read(primitives, options) {
  const stamp = gpu.render(primitives, options);
  const map = stamp.read();
  stamp.destroy();
  return map;
}

/** Runs the stages on both sides from the same pixels. Gives how far they differ, and how much they changed. */
export function compare(name, method, {calibrate, ...given}) {
  if (!patterns.has(name)) patterns.set(name, pattern(name));
  const {layout, layer, grid} = patterns.get(name);
  const shapes = openSource(layout, {layer}).query({...grid, left: 150, bottom: 100, width: 131, height: 200});
  const primitives = prepare(shapes, {method});
  const stages = {...given, calibration: calibrate && calibrationTable(0.1)};
  const [before, after] = [{method}, {method, stages}].map((options) => read(primitives, options));
  return {
    difference: worstError(after.values, applyStages(before, stages).values),
    change: worstError(after.values, before.values),
  };
}
