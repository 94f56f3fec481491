// Vectors one pixel wide. Both programs take x, y and z of each end, and a colour.
import {cyclesOf, PRICES, ROOT} from "../costs.js";
import type {Program} from "../host.js";
import {KIB} from "../memory.js";
import type {Stages} from "../pipeline.js";
import {mix} from "./color.js";
import {geometryStages} from "./geometry.js";

/** The nodes get a vector along u, the axis on which it is longer, from its lower end. The other axis is v. */
const stages: Stages = {
  ...geometryStages(2, 7),
  "set up": {
    cycles: cyclesOf({flops: 4, integers: 8}),
    run(message) {
      const [x0, y0, , x1, y1, , color] = message.map(Math.round);
      const steep = Math.abs(y1 - y0) > Math.abs(x1 - x0);
      const [u0, v0, u1, v1] = steep ? [y0, x0, y1, x1] : [x0, y0, x1, y1];
      return [Number(steep), ...(u0 <= u1 ? [u0, v0, u1 - u0, v1 - v0] : [u1, v1, u0 - u1, v0 - v1]), color];
    },
  },
};

const START = cyclesOf({flops: 6, tuned: ROOT, integers: 4});
const STEP = cyclesOf({integers: 6});

export const aliasedVectors: Program = {
  name: "aliased vectors",
  bytes: 2 * KIB,
  stages,
  draw(node, [steep, u0, v0, run, rise, color]) {
    const {x, y, frame} = node;
    const u = steep ? y : x;
    const v = steep ? x : y;
    // #region bresenham
    // Bresenham's algorithm, taken from one of the node's own columns to its next.
    const [first, last] = [u.lo(u0), u.hi(u0 + run)];
    const period = 2 * Math.max(run, 1);
    let error = 2 * Math.abs(rise) * (u.at(first) - u0) + run;
    let row = v0;
    node.cycles += START;
    for (let i = first; i <= last; i++, error += 2 * Math.abs(rise) * u.step) {
      row += Math.sign(rise) * Math.floor(error / period);
      error %= period;
      node.cycles += STEP;
      node.tries++;
      // Every node of this column does the work above, but only one of them owns the pixel.
      if (!v.owns(row)) continue;
      frame[steep ? i * x.count + v.lo(row) : v.lo(row) * x.count + i] = color;
      node.cycles += PRICES.pixels;
      node.hits++;
    }
    // #endregion
  },
};

const SMOOTH_START = START + cyclesOf({flops: 1, tuned: ROOT});
const SMOOTH_STEP = cyclesOf({flops: 1, integers: 6});
const BLEND = cyclesOf({flops: 5, pixels: 2});

/** The colour is blended into each pixel with the weight 1 − its distance from the line. */
export const antialiasedVectors: Program = {
  name: "antialiased vectors",
  bytes: 3 * KIB,
  stages,
  draw(node, [steep, u0, v0, run, rise, color]) {
    const {x, y, frame} = node;
    const u = steep ? y : x;
    const v = steep ? x : y;
    const slope = rise / Math.max(run, 1);
    const reach = Math.sqrt(1 + slope * slope);
    node.cycles += SMOOTH_START;
    for (let i = u.lo(u0), last = u.hi(u0 + run); i <= last; i++) {
      const centre = v0 + slope * (u.at(i) - u0);
      const [low, high] = [v.lo(Math.floor(centre - reach) + 1), v.hi(Math.ceil(centre + reach) - 1)];
      node.cycles += SMOOTH_STEP;
      node.tries++;
      if (low <= high) node.hits++;
      for (let j = low; j <= high; j++) {
        const k = steep ? i * x.count + j : j * x.count + i;
        frame[k] = mix(frame[k], color, 1 - Math.abs(v.at(j) - centre) / reach);
        node.cycles += BLEND;
      }
    }
  },
};
