// What the figures of prints, and the workbench's overlay, have in common.
import {html, svg} from "htl";
import type {Coverage} from "../../../lib/base/grey-map.js";
import {pathOf} from "../../../lib/optics/drawing.js";
import type {AerialImage} from "../../../lib/optics/image.js";
import {fixed} from "../format.js";
import {coalesce, errorNotice} from "../notice.js";
import type {Placement} from "../stamp-paint.js";
import {type Connection, connect} from "../worker.js";
import type {tasks} from "./print-worker.js";

export const startPrinter = (): Connection<typeof tasks> => connect(import.meta.resolve("./print-worker.js"));

export const nm = (value: number): string => `${fixed(value)} nm`;

/** The dose that is drawn white. Edges overshoot a clear field's 1. */
const WHITE = 1.4;

export function doseMap({width, height, values}: AerialImage): Coverage {
  const greys = new Float32Array(values.length);
  for (let i = 0; i < values.length; i++) greys[i] = Math.min(1, values[i] / WHITE);
  return {width, height, values: greys};
}

export function contourMark(contours: readonly Float64Array[], stroke: string, attributes: object = {}): SVGElement {
  return svg`<path ${{d: pathOf(contours, 4), fill: "none", stroke, "stroke-width": 2, ...attributes}} />`;
}

/** A canvas strokes many short paths much faster than one long one. */
const BATCH = 256;

/** Strokes what is in sight of some outlines. They were cut off at `size`, and that border is no edge. */
export function strokeContours(
  context: CanvasRenderingContext2D,
  at: Placement,
  contours: readonly Float64Array[],
  size: {width: number; height: number},
): void {
  let segments = 0;
  context.beginPath();
  for (const points of contours) {
    let drawing = false;
    for (let n = 0; n <= points.length; n += 2) {
      const [u, v] = [points[n % points.length], points[(n + 1) % points.length]];
      const [x, y] = [at.x(u), at.y(v)];
      const inside = u > 0 && v > 0 && u < size.width && v < size.height;
      const seen = inside && Math.min(x, y, at.width - x, at.height - y) > -at.scale;
      if (seen && drawing) {
        context.lineTo(x, y);
        if (++segments % BATCH === 0) {
          context.stroke();
          context.beginPath();
          drawing = false;
        }
      }
      if (seen && !drawing) context.moveTo(x, y);
      drawing = seen;
    }
  }
  context.stroke();
}

/** Runs slow work whenever asked, without a queue. `status` is busy meanwhile, and shows what the work throws. */
export function follower(work: () => Promise<void>): {update(): Promise<void>; status: HTMLElement} {
  const status = html`<div></div>`;
  const run = coalesce(async () => {
    try {
      await work();
      status.replaceChildren();
    } catch (error) {
      status.replaceChildren(errorNotice(error));
    }
  });
  async function update(): Promise<void> {
    status.ariaBusy = "true";
    await run();
    status.ariaBusy = null;
  }
  return {update, status};
}
