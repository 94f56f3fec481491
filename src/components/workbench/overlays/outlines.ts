import {primitivesIn, verticesOf} from "../../../lib/geometry/locate.js";
import {primitiveAt, type Trapezoid} from "../../../lib/geometry/primitives.js";
import {PALETTE} from "../../kit/palette.js";
import {type Placement, visibleBox} from "../../kit/stamp-paint.js";
import {type Overlay, perSide} from "./overlay.js";

/** The most outlines that are painted while the view moves, and at rest. */
const [MOVING, RESTING] = [3000, 250_000];
/** Milliseconds without a move, after which the view is at rest. */
const REST = 200;
/** A canvas strokes many short paths much faster than one long one. */
const BATCH = 64;

/** Adds a primitive to the present path. */
export function tracePrimitive(context: CanvasRenderingContext2D, primitive: Trapezoid, at: Placement): void {
  const points = verticesOf(primitive);
  context.moveTo(at.x(points[0]), at.y(points[1]));
  for (let i = 2; i < points.length; i += 2) context.lineTo(at.x(points[i]), at.y(points[i + 1]));
  context.closePath();
}

const motion = perSide(() => ({view: "", resting: false, timer: 0}));

export const outlines: Overlay = {
  name: "outlines",
  label: "Outlines",
  key: "O",
  description: "The rectangles and trapezoids that the method draws",
  paint(context, at, pane) {
    const {located, map} = pane.side;
    const inSight = primitivesIn(located, visibleBox(map, at));
    if (inSight.length > RESTING) return "Zoom in to see the outlines.";
    const last = motion(pane);
    const view = [at.x(0), at.y(0), at.scale].join();
    if (view !== last.view) {
      clearTimeout(last.timer);
      const rest = (): void => {
        last.resting = true;
        pane.redraw();
      };
      Object.assign(last, {view, resting: inSight.length <= MOVING});
      if (!last.resting) last.timer = window.setTimeout(rest, REST);
    }
    if (!last.resting) return undefined;
    Object.assign(context, {strokeStyle: PALETTE.shape, lineWidth: at.scale < 8 ? 1 / devicePixelRatio : 1.5});
    context.lineJoin = "bevel";
    for (let i = 0; i < inSight.length; i += BATCH) {
      context.beginPath();
      for (const index of inSight.slice(i, i + BATCH))
        tracePrimitive(context, primitiveAt(located.primitives, index), at);
      context.stroke();
    }
    return undefined;
  },
};
