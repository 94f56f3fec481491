// A data loader runs in Node, and what it prints is the file errors.json. To use a layout of yours, give `readLayout` its bytes.
import {compare, openSource, pattern, render, stampAt} from "micropixel";
import snap from "../methods/snap.js";

const {layout, layer, grid} = pattern("logic");
const shapes = openSource(layout, {layer}).query(stampAt(grid, 1, 1, 256, 256));
const exact = render(shapes, {float: true});

const rows = snap.parameters.steps.values.map((steps) => {
  const {maxError, meanError} = compare(render(shapes, {method: snap, steps, float: true}), exact);
  return {steps, maxError, meanError};
});
process.stdout.write(JSON.stringify(rows));
