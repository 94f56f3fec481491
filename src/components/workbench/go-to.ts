import {html} from "htl";
import {InputError} from "../../lib/base/errors.js";
import {toGrid, toLayout} from "../../lib/geometry/mask-place.js";
import {parseSignedLength} from "../../lib/layout/window.js";
import {field} from "../kit/controls.js";
import {errorNotice} from "../kit/notice.js";
import {CLOSE_UP} from "./errors-panel.js";
import type {Session} from "./session.js";
import type {Place, Store} from "./store.js";

/** Goes to a point given in the layout's own µm, as another viewer shows them. */
export function goToField(store: Store, {goTo}: Session): HTMLElement {
  const problem = html`<div class="progress"></div>`;
  const control = field({label: "Go to", value: ""});
  // The same place may be asked for again, after the view has moved.
  control.addEventListener("keydown", ({key}) => key === "Enter" && go(control.value));
  function go(text: string): void {
    const place = store.state.scene?.place;
    problem.replaceChildren();
    try {
      if (place && text.trim()) goTo(pointOf(text, place), {scale: store.state.camera?.scale ?? CLOSE_UP, pin: true});
    } catch (error) {
      problem.append(errorNotice(error));
    }
  }
  control.querySelector("input")?.setAttribute("placeholder", "x, y in µm");
  return html`<div class="bench-group">${control}${problem}</div>`;
}

function pointOf(text: string, {choice, window}: Place): {x: number; y: number} {
  const words = text
    .replaceAll("−", "-")
    .replace(/\s+(?=\p{L})/gu, "")
    .split(/[\s,;()]+/)
    .filter(Boolean);
  // A unit after the last number alone holds for both.
  const unit = /\p{L}+$/u.exec(words.at(-1) ?? "")?.[0] ?? "um";
  const [x, y, more] = words.map((word) =>
    /^[-+.\d]/.test(word) ? parseSignedLength(/\p{L}$/u.test(word) ? word : word + unit) : Number.NaN,
  );
  if (!Number.isFinite(x + y) || more !== undefined)
    throw new InputError("Write x and y, such as 12.5, 30 in µm, or 500 nm, 1.2 mm.");
  const point = toGrid(choice, window, {x, y});
  if (point) return point;
  const corners = [0, 1].map((end) => toLayout(choice, window, {x: end * window.width, y: end * window.height}));
  const [from, to] = corners.map((corner) => `${+corner.x.toFixed(3)}, ${+corner.y.toFixed(3)}`);
  throw new InputError(`That point is outside the layer, which runs from ${from} to ${to} µm.`);
}
