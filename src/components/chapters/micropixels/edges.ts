import {html} from "htl";
import type {Trapezoid} from "../../../lib/geometry/primitives.js";
import {configure} from "../../../lib/raster/methods/index.js";
import {toWords} from "../../../lib/raster/methods/shared/mask/bits.js";
import {edgeMasks, PUBLISHED_BITS} from "../../../lib/raster/methods/shared/mask/edges.js";
import {figure} from "../../kit/figure.js";
import {type Outline, type Point, pixelPanels} from "../../kit/masks/pixel-panels.js";
import {type MaskWords, maskIcon} from "../../kit/pixels.js";

const STEP = 1 / 128;
/** How far shapes reach past the pixel. */
const PAST = 0.25;

/** What lies left of the line through two points, from below the pixel up to `top`. */
function leftOf(low: Point, high: Point, top: number): Outline {
  const xAt = (y: number): number => low.x + ((high.x - low.x) * (y - low.y)) / (high.y - low.y);
  return [-0.75, -PAST, xAt(-PAST), -PAST, xAt(top), top, -0.75, top];
}

function maskLine(masks: readonly {mask: MaskWords; label: Node | string}[]): Node[] {
  return masks.map(({mask, label}) => html`<div>${maskIcon(mask, {pixels: 60})}<span>${label}</span></div>`);
}

export function edgeFigure(): HTMLElement {
  const caption = html`<span>Drag the ends of the <span class="shape">edge</span> through one pixel. On the left a
    <span class="sample">micropixel</span> is lit when its centre is covered, so a whole column changes at once. On the
    right, micropixels along the edge are added or removed until their number is the <span class="exact">area</span>.</span>`;
  return figure({id: "edge", caption, height: 440}, () =>
    pixelPanels({
      variants: [
        {name: "none", title: "Centres only", options: {method: "trap-mask", equalize: "none"}},
        {name: "published", title: "Equalized", options: {method: "trap-mask"}},
      ],
      handles: [
        {name: "bottom", label: "Lower end of the edge", x: 73 * STEP, y: 0, axis: "x", step: STEP},
        {name: "top", label: "Upper end of the edge", x: 75 * STEP, y: 1, axis: "x", step: STEP},
      ],
      shapes: ([low, high]) => [leftOf(low, high, 1 + PAST)],
    }),
  );
}

export function patternsFigure(): HTMLElement {
  const caption = `A vertical edge crosses the fifth column of micropixels in eight steps, from 0.5 to 0.625 of the pixel.
    Under each mask stand its grey level and the published byte that lights that column, lowest bit at the bottom.`;
  return figure({id: "patterns", caption, height: 120}, () => {
    const masks = PUBLISHED_BITS.map((bits, eighths) => ({
      mask: toWords(edgeMasks("published").across(0, 32 + eighths)),
      label: html`<span>${32 + eighths}<br>0x${bits.toString(16).toUpperCase().padStart(2, "0")}</span>`,
    }));
    return html`<div class="mask-line">${maskLine(masks)}</div>`;
  });
}

export function shapeFigure(): HTMLElement {
  const caption = html`<span>Drag two corners of a <span class="shape">trapezoid</span> that is smaller than the pixel.
    Each edge is looked up on its own, and the shape is what all four masks have in common.</span>`;
  return figure({id: "shape", caption, height: 520}, () => {
    const line = html`<div class="mask-line"></div>`;
    const {method, settings} = configure({method: "trap-mask"});
    const trapezoid = ([low, high]: readonly Point[]): Trapezoid => [low.y, high.y, low.x, 0.9, 0.4, high.x];
    const panels = pixelPanels({
      variants: [{name: "published", title: "The shape's mask", options: {method: "trap-mask"}}],
      handles: [
        {name: "low", label: "Lower left corner", x: 0.125, y: 0.1875, step: STEP, within: [0, 0, 0.75, 0.375]},
        {name: "high", label: "Upper right corner", x: 0.75, y: 0.8125, step: STEP, within: [0.5, 0.5, 1, 1]},
      ],
      shapes(points) {
        const [y0, y1, left0, right0, left1, right1] = trapezoid(points);
        return [[left0, y0, right0, y0, right1, y1, left1, y1]];
      },
      onDraw(points) {
        const {steps} = method.explain(trapezoid(points), 0, 0, settings);
        line.replaceChildren(...maskLine(steps.map(({label, mask}) => ({label, mask: mask as MaskWords}))));
      },
    });
    return [...panels, line];
  });
}

export function cutFigure(): HTMLElement {
  const caption = html`<span>Drag the <span class="shape">corner</span> up and down its sloped side. Uncut, both masks
    have the same count. The published one keeps the spare micropixels of the last column together, so a cut takes
    all of them or none.</span>`;
  return figure({id: "cut", caption, height: 440}, () =>
    pixelPanels({
      variants: (["published", "spread"] as const).map((name) => ({
        name,
        options: {method: "trap-mask", equalize: name},
      })),
      handles: [
        {name: "foot", label: "Lower end of the side", x: 73 * STEP, y: 0, axis: "x", step: STEP},
        {name: "corner", label: "Corner", x: 72 * STEP, y: 0.5, step: STEP, within: [0, 0.375, 1, 1]},
      ],
      shapes: ([foot, corner]) => [leftOf(foot, corner, corner.y)],
    }),
  );
}
