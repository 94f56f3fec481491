import {html} from "htl";
import {keepPrimitives, verticesOf} from "../../lib/geometry/locate.js";
import {toLayout} from "../../lib/geometry/mask-place.js";
import {primitiveAt} from "../../lib/geometry/primitives.js";
import {countFragments} from "../../lib/raster/methods/shared/trapezoid/trap.js";
import {selectedIndex} from "../../lib/workbench/select.js";
import {readout} from "../kit/controls.js";
import {significant} from "../kit/format.js";
import type {Scene, Store} from "./store.js";

const CORNERS = ["Lower left", "Lower right", "Upper right", "Upper left"];

/** The details of the selected primitive. */
export function primitivePanel(store: Store): HTMLElement {
  const element = html`<div class="bench-primitive"></div>`;
  store.watch(["scene", "selection"], ({scene, selection}) => {
    const index = scene && selectedIndex(scene.method.located, selection);
    if (scene && index !== undefined) return element.replaceChildren(...details(scene, index));
    const words = "Click a primitive to select it. Where several overlap, click again for the next.";
    return element.replaceChildren(html`<p class="bench-empty">${words}</p>`);
  });
  return element;
}

function details({method, place, only}: Scene, index: number): HTMLElement[] {
  const {primitives} = method.located;
  const primitive = primitiveAt(primitives, index);
  const [y0, y1, left0, right0, left1, right1] = primitive;
  const lean = (run: number): string => `${significant((Math.atan2(y1 - y0, run) * 180) / Math.PI, 6)}°`;
  const facts: [name: string, label: string, value: number | string][] = [
    ["height", "Height", y1 - y0],
    ["bottom", "Bottom", right0 - left0],
    ["top", "Top", right1 - left1],
    ["area", "Area", ((right0 - left0 + right1 - left1) * (y1 - y0)) / 2],
    ["left", "Left side", lean(left1 - left0)],
    ["right", "Right side", lean(right1 - right0)],
    ["touched", "Pixels touched", countFragments(keepPrimitives(primitives, [index]))],
  ];
  const readouts = facts.map(([name, label, value]) => {
    const part = readout(`primitive-${name}`, label, (number) => significant(number, 7));
    part.set(value);
    return part;
  });
  const kind = left0 === left1 && right0 === right1 ? "a rectangle" : "a trapezoid";
  const cut = method.setup.merge ? "the merged shapes" : "one shape";
  const vertices = verticesOf(primitive);
  const rows = CORNERS.map((corner, i) => {
    const point = {x: vertices[2 * i], y: vertices[2 * i + 1]};
    const {x, y} = toLayout(place.choice, place.grid, point);
    return html`<tr><th scope="row">${corner}</th>${[point.x, point.y, x, y].map((n) => html`<td>${n.toFixed(4)}</td>`)}`;
  });
  const heads = ["Corner", "x, pixels", "y, pixels", "x, µm", "y, µm"].map(
    (head) => html`<th scope="col">${head}</th>`,
  );
  return [
    html`<div class="bench-group">
      <strong data-readout="primitive">Primitive ${only ?? index}: ${kind}</strong>
      <p>Cut from ${cut}, and clipped to the stamp. Lengths are in pixels.</p>
      <div class="bench-measures">${readouts}</div>
    </div>`,
    html`<table><thead><tr>${heads}</tr></thead><tbody>${rows}</tbody></table>`,
  ];
}
