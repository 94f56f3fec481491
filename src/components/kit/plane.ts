import {html, svg} from "htl";
import type {Box} from "../../lib/layout/grid.js";
import {addHandle, type Handle, type HandleOptions} from "./handle.js";

export type Drawing = Node | null | undefined | false | readonly Drawing[];

export interface PlaneOptions {
  /** What is shown, in the figure's own units, y up. */
  readonly box: Box;
  /** Says what the picture shows to someone who cannot see it. */
  readonly label: string;
  /** The most CSS pixels that it takes across. It shrinks to fit. */
  readonly width?: number;
  /** Goes under the drawing, stretched over the box. */
  readonly canvas?: HTMLCanvasElement;
}

export interface Plane extends HTMLElement {
  /** Replaces the drawing. Strokes are in CSS pixels, whatever the units. */
  draw(...content: Drawing[]): void;
  handle(options: HandleOptions): Handle;
}

/** A responsive SVG in the figure's own units with y up, and handles on top. */
export function plane({box, label, width = 640, canvas}: PlaneOptions): Plane {
  const [x0, y0, x1, y1] = box;
  const layer = svg`<g transform="scale(1,-1)"></g>`;
  const style = {maxWidth: `${width / 16}rem`, aspectRatio: `${x1 - x0} / ${y1 - y0}`};
  const element = html`<div class="plane" data-box=${box.join()} style=${style}>
    ${canvas}<svg viewBox="${x0} ${-y1} ${x1 - x0} ${y1 - y0}" role="img" aria-label=${label}>${layer}</svg>
  </div>`;
  const scale = (pixels: number): void => element.style.setProperty("--px", String((x1 - x0) / (pixels || width)));
  scale(width);
  new ResizeObserver(() => scale(element.clientWidth)).observe(element);
  return Object.assign(element, {
    draw: (...content: Drawing[]) => layer.replaceChildren(...nodesOf(content)),
    handle: (options: HandleOptions) => addHandle(element, box, options),
  });
}

function nodesOf(drawing: Drawing): Node[] {
  return drawing instanceof Node ? [drawing] : drawing ? drawing.flatMap(nodesOf) : [];
}

/** Draws at a point of a plane in CSS pixels, y down: for text and markers, which must not flip or scale. */
export function pinned(x: number, y: number, ...content: Node[]): SVGElement {
  const transform = `translate(${x}px,${y}px) scale(var(--px),calc(-1 * var(--px)))`;
  return svg`<g style=${{transform}}>${content}</g>`;
}

/** Text centred on a point of a plane. Attributes, such as fill, dx, dy or text-anchor, are SVG's. */
export function text(x: number, y: number, words: string, attributes: object = {}): SVGElement {
  return pinned(x, y, svg`<text ${{"text-anchor": "middle", fill: "currentColor", ...attributes}}>${words}</text>`);
}

/** x, y of each vertex. By default it looks like geometry. */
export function polygon(points: ArrayLike<number>, attributes: object = {class: "geometry"}): SVGElement {
  return svg`<polygon points=${Array.from(points).join(" ")} ${attributes} />`;
}

export function rectangle([x0, y0, x1, y1]: Box, attributes?: object): SVGElement {
  return polygon([x0, y0, x1, y0, x1, y1, x0, y1], attributes);
}

export function line(x1: number, y1: number, x2: number, y2: number, attributes: object = {}): SVGElement {
  return svg`<line ${{x1, y1, x2, y2, stroke: "currentColor", ...attributes}} />`;
}
