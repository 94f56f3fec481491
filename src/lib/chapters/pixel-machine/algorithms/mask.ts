// Our own work on this machine: the exact area of disjoint rectangles and trapezoids, summed in the z-buffer.
import {InputError} from "../../../base/errors.js";
import {greyLevel, LEVELS} from "../../../base/grey-map.js";
import {halfPlaneCoverage} from "../../../geometry/half-plane.js";
import {type Primitives, primitiveAt, primitiveCount} from "../../../geometry/primitives.js";
import {cyclesOf, ROOT} from "../costs.js";
import {type Program, send} from "../host.js";
import type {Machine} from "../machine.js";
import {KIB} from "../memory.js";
import type {VirtualNode} from "../node.js";
import type {Message} from "../pipeline.js";
import {channel, rgb} from "./color.js";
import {convert, MAP_BOX} from "./geometry.js";

/** Every node looks at every primitive, so this many take the simulator several seconds. */
export const MAX_PRIMITIVES = 2_000_000;

const RECTANGLE_ROW = cyclesOf({flops: 3, integers: 4});
const TRAPEZOID_ROW = cyclesOf({flops: 3 + 6 + 4, integers: 4});
const ADD = cyclesOf({flops: 1, depths: 2, integers: 1});
const VERTICAL_EDGE = cyclesOf({flops: 4});
const SLOPED_EDGE = cyclesOf({flops: 2 * 7 + 2, tuned: ROOT});
const RESOLVE = cyclesOf({flops: 1, depths: 1, pixels: 1, integers: 1});

/** The host sends fixed-point numbers, which lose nothing on the way. Pixel x covers from x to x + 1. */
const unchanged = (value: number): number => value;

// #region mask
function drawRectangle(node: VirtualNode, message: Message): void {
  const {x, y, depth} = node;
  const first = x.lo(Math.floor(message[0]));
  const last = x.hi(Math.ceil(message[2]) - 1);
  // Each node that hears of a rectangle pays this, even if it owns no pixel there.
  node.cycles += MAP_BOX;
  if (first > last) return;
  const [x0, y0, x1, y1] = message;
  for (let j = y.lo(Math.floor(y0)), top = y.hi(Math.ceil(y1) - 1); j <= top; j++) {
    const height = Math.min(y1, y.at(j) + 1) - Math.max(y0, y.at(j));
    node.cycles += RECTANGLE_ROW;
    for (let i = first; i <= last; i++) {
      const width = Math.min(x1, x.at(i) + 1) - Math.max(x0, x.at(i));
      depth[j * x.count + i] += width * height;
      node.cycles += width < 1 ? ADD + VERTICAL_EDGE : ADD;
    }
  }
}
// #endregion

function drawTrapezoid(node: VirtualNode, [y0, y1, left0, right0, leftSlope, rightSlope, x0, x1]: Message): void {
  const {x, y, depth} = node;
  node.cycles += MAP_BOX;
  if (x.lo(x0) > x.hi(x1)) return;
  for (let j = y.lo(Math.floor(y0)), top = y.hi(Math.ceil(y1) - 1); j <= top; j++) {
    const bottom = Math.max(y0, y.at(j));
    const band = Math.min(y1, y.at(j) + 1) - bottom;
    const left = left0 + leftSlope * (bottom + band / 2 - y0);
    const right = right0 + rightSlope * (bottom + band / 2 - y0);
    const leftSpread = (Math.abs(leftSlope) * band) / 2;
    const rightSpread = (Math.abs(rightSlope) * band) / 2;
    const last = x.hi(Math.min(x1, Math.ceil(right + rightSpread) - 1));
    node.cycles += TRAPEZOID_ROW;
    for (let i = x.lo(Math.max(x0, Math.floor(left - leftSpread))); i <= last; i++) {
      const centre = x.at(i) + 0.5;
      const share =
        halfPlaneCoverage(centre - left, 0.5, leftSpread) - halfPlaneCoverage(centre - right, 0.5, rightSpread);
      depth[j * x.count + i] += band * share;
      node.cycles += share < 1 ? ADD + SLOPED_EDGE : ADD;
    }
  }
}

const rectangles: Program = {
  name: "mask",
  bytes: 4 * KIB,
  stages: {convert: convert(4, unchanged)},
  draw: drawRectangle,
};

const trapezoids: Program = {
  ...rectangles,
  stages: {
    convert: convert(6, unchanged),
    "set up": {
      cycles: cyclesOf({flops: 9, tuned: ROOT}),
      run([y0, y1, left0, right0, left1, right1]) {
        const columns = [Math.floor(Math.min(left0, left1)), Math.ceil(Math.max(right0, right1)) - 1];
        return [y0, y1, left0, right0, (left1 - left0) / (y1 - y0), (right1 - right0) / (y1 - y0), ...columns];
      },
    },
  },
  draw: drawTrapezoid,
};

/** The grey level in a pixel that `renderMask` has written. */
export function levelOf(color: number): number {
  return Math.round((channel(color, 0) * LEVELS) / 255);
}

const SHADES = Array.from({length: LEVELS + 1}, (_, level) => (255 * level) / LEVELS).map((v) => rgb(v, v, v));

const resolve: Program = {
  ...rectangles,
  stages: {},
  draw(node) {
    const {frame, depth} = node;
    for (let k = 0; k < frame.length; k++) frame[k] = SHADES[greyLevel(depth[k])];
    node.cycles += RESOLVE * frame.length;
  },
};

/** Renders merged primitives. They are broadcast to an interleaved frame, and sent only where they belong to windows. */
export function renderMask(machine: Machine, primitives: Primitives): void {
  const count = primitiveCount(primitives);
  if (count > MAX_PRIMITIVES) {
    throw new InputError(
      `This stamp has ${count} primitives, past the simulator's limit of ${MAX_PRIMITIVES}. Choose a smaller pixel.`,
    );
  }
  const sendPrimitive = (index: number, to?: Machine["nodes"]): void => {
    const trapezoid = primitiveAt(primitives, index);
    const [y0, y1, x0, x1] = trapezoid;
    if (4 * index < primitives.rects.length) send(machine, rectangles, [x0, y0, x1, y1], {to});
    else send(machine, trapezoids, trapezoid, {to});
  };
  if (machine.partition === "interleaved") for (let index = 0; index < count; index++) sendPrimitive(index);
  else {
    // The lists are dealt out in turns, so that no node waits for another's to end.
    const lists = sortIntoWindows(machine, primitives);
    for (let turn = 0, turns = Math.max(...lists.map(({length}) => length)); turn < turns; turn++) {
      for (const [k, list] of lists.entries()) if (turn < list.length) sendPrimitive(list[turn], [machine.nodes[k]]);
    }
  }
  send(machine, resolve, []);
}

/** Done beforehand, as it was for the FPGAs, and not timed. */
function sortIntoWindows({nodes}: Machine, primitives: Primitives): number[][] {
  const lists = nodes.map((): number[] => []);
  const rows = nodes.map(({virtual}) => virtual[0].y);
  for (let index = 0; index < primitiveCount(primitives); index++) {
    const [y0, y1] = primitiveAt(primitives, index);
    for (let k = 0; k < rows.length; k++) {
      if (rows[k].lo(Math.floor(y0)) <= rows[k].hi(Math.ceil(y1) - 1)) lists[k].push(index);
    }
  }
  return lists;
}
