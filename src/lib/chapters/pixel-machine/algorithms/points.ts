import {cyclesOf, PRICES} from "../costs.js";
import type {Program} from "../host.js";
import {KIB} from "../memory.js";
import {geometryStages, MAP_BOX} from "./geometry.js";

/** Takes x, y, z and a colour. */
export const points: Program = {
  name: "points",
  bytes: KIB,
  stages: {
    ...geometryStages(1, 4),
    // Rounded once, here, a point half-way between two pixels has one owner and not two.
    "set up": {cycles: cyclesOf({flops: 2}), run: ([x, y, , color]) => [Math.round(x), Math.round(y), color]},
  },
  draw(node, [px, py, color]) {
    const {x, y, frame} = node;
    node.cycles += MAP_BOX;
    node.tries++;
    if (!x.owns(px) || !y.owns(py)) return;
    frame[y.lo(py) * x.count + x.lo(px)] = color;
    node.cycles += PRICES.pixels;
    node.hits++;
  },
};
