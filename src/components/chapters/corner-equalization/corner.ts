import {html} from "htl";
import {STEPS} from "../../../lib/raster/methods/shared/mask/bits.js";
import {radios, slider} from "../../kit/controls.js";
import {figure} from "../../kit/figure.js";
import {SCHEMES} from "../../kit/masks/findings.js";
import {boxOutline, inMicropixels, type Outline, type Point, pixelPanels} from "../../kit/masks/pixel-panels.js";

/** The rectangle that fills one quadrant around a corner, and reaches well past the pixel. */
export function quadrantOutline(quadrant: number, {x, y}: Point): Outline {
  const [left, right] = quadrant & 1 ? [x, 1.25] : [-0.25, x];
  const [bottom, top] = quadrant & 2 ? [y, 1.25] : [-0.25, y];
  return boxOutline(left, bottom, right, top);
}

export function quadrantControl() {
  const format = (quadrant: number): string => ["↙", "↘", "↖", "↗"][quadrant];
  return radios({label: "The rectangle lies", values: [0, 1, 2, 3], format});
}

export function cornerFigure(): HTMLElement {
  const caption = html`<span>Drag the <span class="shape">corner</span> through the pixel, in steps of 1/${STEPS}. Except
    under <code>none</code>, each edge on its own has exactly the right number of <span class="sample">micropixels</span>.
    <code>spread</code> differs from <code>published</code> only on sloped edges.</span>`;
  return figure({id: "corner", caption, wide: true, height: 340}, () => {
    const quadrant = quadrantControl();
    return pixelPanels({
      variants: SCHEMES.map((name) => ({name, options: {method: "rect-mask", equalize: name}})),
      handles: [{name: "corner", label: "Corner of the rectangle", x: 27 / STEPS, y: 33 / STEPS, step: 1 / STEPS}],
      shapes: ([corner]) => [quadrantOutline(quadrant.value, corner)],
      beside: [quadrant],
    });
  });
}

export function seamFigure(): HTMLElement {
  const caption = html`<span>Three rectangles cover this pixel, so every micropixel should be lit. Drag the
    <span class="shape">junction</span>, and let the <span class="other">right-hand one</span> overlap its neighbour.
    Micropixels left dark are framed.</span>`;
  return figure({id: "seams", caption, wide: true, height: 380}, () => {
    const format = (steps: number): string => inMicropixels(steps / STEPS);
    const overlap = slider({label: "Overlap", min: 0, max: 8, step: 1, value: 2, format});
    return pixelPanels({
      variants: [
        {name: "rect-dither", options: {method: "rect-dither"}},
        ...(["published", "nested", "corner"] as const).map((name) => ({
          name,
          options: {method: "rect-mask", equalize: name},
        })),
      ],
      handles: [{name: "junction", label: "The junction", x: 21 / STEPS, y: 37 / STEPS, step: 1 / STEPS}],
      shapes: ([{x, y}]) => [
        quadrantOutline(0, {x, y}),
        quadrantOutline(1, {x: x - overlap.value / STEPS, y}),
        quadrantOutline(2, {x: 1.25, y}),
      ],
      beside: [overlap],
      holes: true,
    });
  });
}
