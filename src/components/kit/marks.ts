// What the chapters draw into a plane, beyond the kit's shapes.
import {svg} from "htl";
import {COLOR} from "./colors.js";
import {line, pinned, polygon, text} from "./plane.js";

export type Point = readonly [x: number, y: number];

export const DASHED = {"stroke-dasharray": "4 3"} as const;

/** `radius` is in CSS pixels. */
export function dot(x: number, y: number, fill: string, radius = 3.5, attributes: object = {}): SVGElement {
  return pinned(x, y, svg`<circle ${{r: radius, fill, ...attributes}} />`);
}

export function curve(points: readonly Point[], stroke: string, attributes: object = {}): SVGElement {
  const look = {fill: "none", stroke, "stroke-width": 2, "stroke-linejoin": "round", ...attributes};
  return svg`<polyline points=${points.join(" ")} ${look} />`;
}

/** The graph of a function, as points for `curve`. */
export function graph(from: number, to: number, at: (t: number) => Point, steps = 160): Point[] {
  return Array.from({length: steps + 1}, (_, i) => at(from + ((to - from) * i) / steps));
}

export function arrow([x0, y0]: Point, [x1, y1]: Point, color: string): SVGElement {
  const turn = (-Math.atan2(y1 - y0, x1 - x0) * 180) / Math.PI;
  const head = svg`<path ${{d: "M0,0L-8,3.5V-3.5z", fill: color, transform: `rotate(${turn})`}} />`;
  return svg`<g>${line(x0, y0, x1, y1, {stroke: color, "stroke-width": 1.5})}${pinned(x1, y1, head)}</g>`;
}

/** Everything to the right of the line from one point through another, as far as any figure reaches. */
export function rightOf([x0, y0]: Point, [x1, y1]: Point, attributes: object): SVGElement {
  const scale = 24 / Math.hypot(x1 - x0, y1 - y0);
  const [dx, dy] = [(x1 - x0) * scale, (y1 - y0) * scale];
  const corners = [x0 - dx, y0 - dy, x0 + dx, y0 + dy, x0 + dx + dy, y0 + dy - dx, x0 - dx + dy, y0 - dy - dx];
  return polygon(corners, attributes);
}

/** Words that stay legible over lines. */
export function label(x: number, y: number, words: string, fill: string = COLOR.muted, attributes = {}): SVGElement {
  return text(x, y, words, {fill, class: "halo", ...attributes});
}

export const START = {"text-anchor": "start"} as const;
export const END = {"text-anchor": "end"} as const;
