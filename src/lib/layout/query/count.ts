import type {Box} from "../grid.js";
import {LIMITS, stampTooFull} from "../limits.js";
import {touches} from "./boxes.js";
import {SIDES_PER_ROOT_RADIUS} from "./discs.js";
import {type LayerIndex, NONE, type Nodes} from "./layer-index.js";
import {keepsAxes, scaleOf} from "./transform.js";
import {type Frame, type SetAside, type Visitor, walk} from "./walk.js";

/** How much a query holds. Vertices are those of the shapes other than axis-aligned rectangles. */
export interface Load {
  readonly shapes: number;
  readonly vertices: number;
}

const STAMP_LIMIT: Load = {shapes: LIMITS.stampShapes, vertices: LIMITS.stampVertices};

function exceeds(load: Load, most: Load): boolean {
  return load.shapes > most.shapes || load.vertices > most.vertices;
}

/** A low estimate of the vertices that a node flattens to, at `scale` pixels a database unit. */
function verticesOf({flatVertices, flatCurves}: Nodes, node: number, scale: number): number {
  return Math.max(flatVertices[node], flatCurves[node] * SIDES_PER_ROOT_RADIUS * Math.sqrt(scale));
}

/** Whether some stamp of the layer could pass a limit. */
function couldOverflow({root, nodes}: LayerIndex, {pixel}: Frame): boolean {
  if (root === NONE) return false;
  return exceeds({shapes: nodes.flatPieces[root], vertices: verticesOf(nodes, root, 1 / pixel)}, STAMP_LIMIT);
}

/** A rough count does not look into an instance that holds less than this share of what it may count to. */
const ROUGH_SHARE = 1 / 32;

interface WeighOptions {
  readonly setAside?: SetAside;
  /** Counts all the pieces of each instance that touches the frame, which is quick and never too few. */
  readonly roughly?: boolean;
}

/** Counts the pieces whose boxes touch the frame, taking whole instances at once. It stops once past `most`. */
export function weigh(
  index: LayerIndex,
  frame: Frame,
  most: Load,
  {setAside, roughly = false}: WeighOptions = {},
): Load {
  const {nodes, pieces} = index;
  const load = {shapes: 0, vertices: 0};
  function countBoxes(boxes: Float64Array, first: number, end: number, local: Box | undefined): void {
    if (!local || roughly) load.shapes += end - first;
    else for (let i = first; i < end && load.shapes <= most.shapes; i++) if (touches(boxes, i, local)) load.shapes++;
    visitor.done = exceeds(load, most);
  }
  const visitor: Visitor = {
    done: false,
    setAside,
    searches: !roughly,
    mostTakenWhole: roughly ? most.shapes * ROUGH_SHARE : 0,
    takeWhole(node, linear, copies) {
      const asOutlines = keepsAxes(linear) ? 0 : 3 * nodes.flatPieces[node];
      load.shapes += copies * nodes.flatPieces[node];
      load.vertices += copies * Math.max(verticesOf(nodes, node, scaleOf(linear) / frame.pixel), asOutlines);
      visitor.done = exceeds(load, most);
    },
    takePieces: (node, _linear, _x, _y, local) =>
      countBoxes(pieces.boxes, nodes.firstPiece[node], nodes.firstPiece[node + 1], local),
    takeRun: ({boxes}, first, end, _linear, _x, _y, local) => countBoxes(boxes, first, end, local),
  };
  walk(index, frame, visitor);
  return load;
}

/** Whether a frame holds more than `most`. To spare a precise count, one that holds up to `tolerated` may be let pass. */
export function holdsMore(index: LayerIndex, frame: Frame, most: Load, tolerated = most): boolean {
  return (
    exceeds(weigh(index, frame, tolerated, {roughly: true}), tolerated) && exceeds(weigh(index, frame, most), most)
  );
}

/** Refuses a stamp that passes a limit. */
function checkLoad({shapes, vertices}: Load): void {
  if (shapes > LIMITS.stampShapes) throw stampTooFull(LIMITS.stampShapes, "shapes");
  if (vertices > LIMITS.stampVertices) throw stampTooFull(LIMITS.stampVertices, "vertices");
}

/** Given `most`, it stops once past that, and refuses nothing. */
export function countPieces(index: LayerIndex, frame: Frame, most?: number): number {
  if (most !== undefined) return weigh(index, frame, {shapes: most, vertices: Infinity}).shapes;
  const load = weigh(index, frame, STAMP_LIMIT);
  checkLoad(load);
  return load.shapes;
}

/** Refuses a frame that holds too much to flatten. */
export function checkStamp(index: LayerIndex, frame: Frame): void {
  if (couldOverflow(index, frame) && holdsMore(index, frame, STAMP_LIMIT)) countPieces(index, frame);
}
