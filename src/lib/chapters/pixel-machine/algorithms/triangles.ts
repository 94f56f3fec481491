import {cyclesOf, ROOT} from "../costs.js";
import type {Program} from "../host.js";
import {KIB} from "../memory.js";
import type {Message, Stage} from "../pipeline.js";
import {channel, diffuse, rgb} from "./color.js";
import {geometryStages} from "./geometry.js";

/** Turns each vertex's normal into its red, green and blue. The light is fixed to the model. */
const shade: Stage = {
  cycles: cyclesOf({tuned: 3 * 3, flops: 3 * 5}),
  run(message) {
    const colors = [9, 12, 15].flatMap((k) => {
      const brightness = diffuse(message[k], message[k + 1], message[k + 2]);
      return [0, 1, 2].map((c) => channel(message[18], c) * brightness);
    });
    return [...message.slice(0, 9), ...colors];
  },
};

/** Sorts the vertices by y. Finds the slopes of the edges, and the planes of depth, red, green and blue. */
const setUp: Stage = {
  cycles: cyclesOf({flops: 3 + 6 + 3 + 2 + 4 * 8, tuned: 4 * ROOT}),
  run(message) {
    const [a, b, c] = [0, 3, 6]
      .map((k) => [...message.slice(k, k + 3), ...message.slice(k + 9, k + 12)])
      .sort((first, second) => first[1] - second[1]);
    const area = (b[0] - a[0]) * (c[1] - a[1]) - (c[0] - a[0]) * (b[1] - a[1]);
    if (area === 0) return undefined;
    const slope = (from: number[], to: number[]): number =>
      to[1] > from[1] ? (to[0] - from[0]) / (to[1] - from[1]) : 0;
    const planes = [2, 3, 4, 5].flatMap((k) => [
      a[k],
      ((b[k] - a[k]) * (c[1] - a[1]) - (c[k] - a[k]) * (b[1] - a[1])) / area,
      ((c[k] - a[k]) * (b[0] - a[0]) - (b[k] - a[k]) * (c[0] - a[0])) / area,
    ]);
    return [a[0], a[1], b[0], b[1], c[1], slope(a, c), slope(a, b), slope(b, c), ...planes];
  },
};

const PLANES = 8;
const START = cyclesOf({flops: 2 + 3 + 8, integers: 4});
const ROW = cyclesOf({flops: 2 + 2 + 4, integers: 4});
const TEST = cyclesOf({flops: 2, depths: 1, integers: 1});
const WRITE = cyclesOf({flops: 3, depths: 1, pixels: 1});

/**
 * The paper steps by forward differences, whose rounding depends on the size of the step. Each value here is one
 * multiply-add from the start of its row, which costs the same and is the same in every configuration.
 */
function valueAt(message: Message, plane: number, dx: number, dy: number): number {
  const k = PLANES + 3 * plane;
  return message[k] + message[k + 2] * dy + message[k + 1] * dx;
}

/** Takes x, y and z of three vertices, their three unit normals, and a colour. A pixel's centre is at whole x and y. */
export const triangles: Program = {
  name: "triangles",
  bytes: 5 * KIB,
  stages: {...geometryStages(3, 19), shade, "set up": setUp},
  draw(node, message) {
    const {x, y, frame, depth} = node;
    const [x0, y0, x1, y1, y2, long, lower, upper] = message;
    node.cycles += START;
    for (let j = y.lo(Math.ceil(y0)), top = y.hi(Math.ceil(y2) - 1); j <= top; j++) {
      const row = y.at(j);
      const dy = row - y0;
      const one = x0 + long * dy;
      const other = row < y1 ? x0 + lower * dy : x1 + upper * (row - y1);
      node.cycles += ROW;
      for (
        let i = x.lo(Math.ceil(Math.min(one, other))), last = x.hi(Math.ceil(Math.max(one, other)) - 1);
        i <= last;
        i++
      ) {
        const dx = x.at(i) - x0;
        const k = j * x.count + i;
        const z = Math.fround(valueAt(message, 0, dx, dy));
        node.cycles += TEST;
        node.tries++;
        node.hits++;
        if (z <= depth[k]) continue;
        depth[k] = z;
        frame[k] = rgb(valueAt(message, 1, dx, dy), valueAt(message, 2, dx, dy), valueAt(message, 3, dx, dy));
        node.cycles += WRITE;
      }
    }
  },
};
