import {cyclesOf} from "../costs.js";
import type {Program} from "../host.js";
import {KIB} from "../memory.js";
import {mix} from "./color.js";
import {convert, MAP_BOX} from "./geometry.js";

export const [FILL, XOR, BLEND] = [0, 1, 2];

const ROW = cyclesOf({integers: 4});
const PIXEL = [
  cyclesOf({pixels: 1, integers: 1}),
  cyclesOf({pixels: 2, integers: 3}),
  cyclesOf({pixels: 2, flops: 3, integers: 1}),
];

/** Takes the first and the last pixel of a box (x0, y0, x1, y1), an operation and a colour. */
export const rasterOperations: Program = {
  name: "raster operations",
  bytes: 2 * KIB,
  stages: {convert: convert(6)},
  draw(node, [x0, y0, x1, y1, operation, color]) {
    const {x, y, frame} = node;
    const [first, last] = [x.lo(x0), x.hi(x1)];
    node.cycles += MAP_BOX;
    if (first > last) return;
    for (let j = y.lo(y0), top = y.hi(y1); j <= top; j++) {
      const [from, to] = [j * x.count + first, j * x.count + last + 1];
      if (operation === FILL) frame.fill(color, from, to);
      else for (let k = from; k < to; k++) frame[k] = operation === XOR ? frame[k] ^ color : mix(frame[k], color, 0.5);
      node.cycles += ROW + PIXEL[operation] * (to - from);
      node.tries += to - from;
      node.hits += to - from;
    }
  },
};
