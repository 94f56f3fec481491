// What lies under the cursor.
import {html} from "htl";
import {boxOf} from "../../lib/geometry/locate.js";
import type {Point} from "../../lib/geometry/mask-place.js";
import {holds, toLayout} from "../../lib/geometry/mask-place.js";
import {primitiveAt} from "../../lib/geometry/primitives.js";
import {selectedIndex} from "../../lib/workbench/select.js";
import {severity} from "../kit/colors.js";
import {readout} from "../kit/controls.js";
import {fixed, signed, significant} from "../kit/format.js";
import {coalesce} from "../kit/notice.js";
import {levelAt} from "../kit/pixels.js";
import type {State, Store} from "./store.js";

/** The most primitives of one pixel whose debug values are given. */
const LISTED = 20;

/** The pixel under the cursor or, with the cursor elsewhere, the one that is explained. */
function pixelOf({scene, hover, pin}: State): Point | undefined {
  const point = hover ?? pin;
  return scene && point && holds(scene.place.grid, point)
    ? {x: Math.floor(point.x), y: Math.floor(point.y)}
    : undefined;
}

export function statusBar(store: Store): HTMLElement {
  const {state} = store;
  const threePlaces = (value: number): string => fixed(value, 3);
  const pixel = readout("pixel", "Pixel");
  const position = readout("position", "In the layout, µm");
  const shade = readout("shade", "Shade", threePlaces);
  const reference = readout("reference-shade", "Reference", threePlaces);
  const error = readout("error", "Error", (value) => signed(value, 3));
  const selected = readout("selected", "Selected");
  const debug = readout("debug", "Debug value");
  let asked: {scene: unknown; key: string} | undefined;

  const askDebug = coalesce(async () => {
    const [{scene}, point] = [state, pixelOf(state)];
    const key = JSON.stringify(point);
    if (asked && asked.scene === scene && asked.key === key) return;
    asked = {scene, key};
    debug.ariaBusy = "true";
    const input = scene && point && {...point, request: scene.request, setup: scene.method.setup};
    const values = input && (await scene.ask("debug", input).catch(() => undefined));
    const several = values && values.length > 1 ? `${values.length} primitives: ` : "";
    debug.title = values ? several + (values.slice(0, LISTED).join("; ") || "not touched") : "–";
    debug.set(debug.title);
    debug.ariaBusy = null;
  });

  store.watch(["scene", "hover", "pin"], ({scene, hover}) => {
    const point = pixelOf(state);
    void askDebug();
    if (!scene || !point) return [pixel, position, shade, reference, error].map((part) => part.set("–"));
    const {x, y} = toLayout(scene.place.choice, scene.place.grid, hover ?? {x: point.x + 0.5, y: point.y + 0.5});
    const [level, truth] = [scene.method, scene.reference].map(({map}) => levelAt(map, point.x, point.y));
    pixel.set(`${point.x}, ${point.y}`);
    position.set([x, y].map((value) => value.toFixed(3)).join(", "));
    shade.set(scene.method.problem ? "–" : level);
    reference.set(truth);
    return error.set(scene.errors ? level - truth : "–", scene.errors && severity(level - truth));
  });
  store.watch(["scene", "selection"], ({scene, selection}) => {
    const index = scene && selectedIndex(scene.method.located, selection);
    if (!scene || index === undefined) return selected.set("–");
    const [x0, y0, x1, y1] = boxOf(primitiveAt(scene.method.located.primitives, index));
    return selected.set(`${significant(x1 - x0, 4)} × ${significant(y1 - y0, 4)}`);
  });
  return html`<div class="bench-status">${pixel}${position}${shade}${reference}${error}${selected}${debug}</div>`;
}
