// Convolution needs a pixel's neighbours, and in an interleaved frame every one of them is on another node.
import {InputError} from "../../../base/errors.js";
import {cyclesOf} from "../costs.js";
import {loadOverlay} from "../host.js";
import type {Machine} from "../machine.js";
import {KIB} from "../memory.js";
import {blockAxis} from "../node.js";
import {blankTile, deinterleave, interleave, type Tile} from "../torus.js";
import {channel, rgb} from "./color.js";

const TAP = cyclesOf({pixels: 1, tuned: 3});
const PIXEL = cyclesOf({pixels: 1, flops: 3, integers: 2});

/** Filters the frame by a square of weights, in rows from the bottom. The frame's border pixels repeat beyond it. */
export function filterFrame(machine: Machine, weights: readonly number[]): void {
  const {m, n, width, height, nodes} = machine;
  const side = Math.sqrt(weights.length);
  if (side % 2 !== 1) {
    throw new InputError(`A filter is a square of weights with an odd side, such as 9 or 25, not ${weights.length}.`);
  }
  loadOverlay(machine, {name: "filter", bytes: 3 * KIB}, 4 * weights.length);
  const {blocks} = deinterleave(machine, (side - 1) / 2);
  const filtered = nodes.map((node, k) => {
    const result = blankTile({x: blockAxis(m, node.p, width).places, y: blockAxis(n, node.q, height).places});
    convolve(blocks[k], weights, side, result);
    node.work(result.pixels.length * (PIXEL + TAP * weights.length));
    return result;
  });
  interleave(machine, filtered);
}

function convolve({x, y, pixels}: Tile, weights: readonly number[], side: number, result: Tile): void {
  const radius = (side - 1) / 2;
  const within = (places: readonly number[], at: number): number =>
    Math.max(0, Math.min(places.length - 1, at - places[0]));
  for (const [j, row] of result.y.entries()) {
    for (const [i, column] of result.x.entries()) {
      let red = 0;
      let green = 0;
      let blue = 0;
      for (let k = 0; k < weights.length; k++) {
        const color =
          pixels[within(y, row + Math.floor(k / side) - radius) * x.length + within(x, column + (k % side) - radius)];
        red += weights[k] * channel(color, 0);
        green += weights[k] * channel(color, 1);
        blue += weights[k] * channel(color, 2);
      }
      result.pixels[j * result.x.length + i] = rgb(red, green, blue);
    }
  }
}
