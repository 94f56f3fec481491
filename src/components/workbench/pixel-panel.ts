// "Explain this pixel": what touches it, what the method made of each piece, and why the result is off.
import {html} from "htl";
import {LEVELS} from "../../lib/base/grey-map.js";
import type {PixelAccount} from "../../lib/fidelity/cause.js";
import type {Part} from "../../lib/fidelity/explain.js";
import {verticesOf} from "../../lib/geometry/locate.js";
import type {Step} from "../../lib/raster/methods/method.js";
import {selectPart} from "../../lib/workbench/select.js";
import {severity} from "../kit/colors.js";
import {button, readout} from "../kit/controls.js";
import {count, fixed, signed, significant} from "../kit/format.js";
import {coalesce, errorNotice} from "../kit/notice.js";
import {gridLines, levelAt, maskGrid, maskIcon} from "../kit/pixels.js";
import {plane, polygon} from "../kit/plane.js";
import {chapterLink} from "./method-panel.js";
import type {Scene, Store} from "./store.js";

/** A fan can put hundreds of primitives into one pixel. Those with the largest errors are listed, worst first. */
const LISTED = 24;
const ICON = 40;

export function pixelPanel(store: Store): HTMLElement {
  const {state} = store;
  const element = html`<div class="bench-pixel"></div>`;

  function partCard(scene: Scene, {observed}: PixelAccount, part: Part): HTMLElement {
    const selection = selectPart(scene.method.located, part.index, observed);
    const name = button(`Primitive ${scene.only ?? part.index}`, () => store.set({selection}));
    name.disabled = !selection || scene.only !== undefined;
    return html`<li data-level=${part.level} data-exact=${part.exact}>
      <div>${name} ${part.level === undefined ? "has" : `gives ${fixed(part.level, 3)} for`}
        <span class="exact">an area of ${fixed(part.exact, 3)}</span>${part.debug ? `: ${part.debug}` : ""}</div>
      <ul class="bench-steps">${part.steps.map(stepItem)}</ul>
    </li>`;
  }

  function show(scene: Scene, account: PixelAccount): void {
    const {parts, observed, kind, cause} = account;
    const error = observed.level - observed.exact;
    const level = readout("explained-level", "Result", (value) => fixed(value, 3));
    const exact = readout("explained-exact", "Exact area", (value) => fixed(value, 3));
    const off = readout("explained-error", "Error", (value) => signed(value, 3));
    level.set(observed.level);
    exact.set(observed.exact, "exact");
    off.set(error, severity(error));
    const wrong = (part: Part): number => Math.abs((part.level ?? 0) - part.exact);
    const listed = parts.toSorted((a, b) => wrong(b) - wrong(a)).slice(0, LISTED);
    const together = account.micropixels ? "Their masks are ORed." : "Their shades are added.";
    const remedy = cause.remedy && ` ${cause.remedy.text}, the error here is ${signed(cause.remedy.error, 3)}.`;
    element.replaceChildren(
      pixelPicture(account),
      html`<div class="bench-group">
        <strong data-readout="explained">Pixel ${observed.x}, ${observed.y}: ${kind}</strong>
        <div class="bench-measures">${level}${exact}${off}</div>
        <p data-readout="cause">${cause.text}${remedy}${cause.chapter && html` Chapter: ${chapterLink(cause.chapter)}.`}</p>
      </div>`,
      html`<div class="bench-parts" tabindex="0" role="group" aria-label="The primitives in the pixel">
        <ol>${listed.map((part) => partCard(scene, account, part))}</ol>
        <p>${parts.length === 0 ? "No primitive touches it." : ""}
          ${parts.length > LISTED ? `There are ${count(parts.length - LISTED)} more, with smaller ${parts[0].level === undefined ? "areas" : "errors"}.` : ""}
          ${parts.length > 1 && parts[0].level !== undefined ? together : ""}</p>
      </div>`,
    );
  }

  const update = coalesce(async () => {
    const {scene, pin, panel} = state;
    if (panel !== "pixel") return;
    if (!scene || !pin) {
      const words = "Click a pixel to see how it came by its grey level, or press N to go to the worst one.";
      return element.replaceChildren(html`<p class="bench-empty">${words}</p>`);
    }
    element.ariaBusy = "true";
    const {setup, map} = scene.method;
    await scene.ask("explain", {...pin, request: scene.request, setup, level: levelAt(map, pin.x, pin.y)}).then(
      (account) => show(scene, account),
      (error) => element.replaceChildren(errorNotice(error)),
    );
    element.ariaBusy = null;
  });
  store.watch(["scene", "pin", "panel"], update);
  return element;
}

/** The pixel with its lit micropixels, under the primitives that touch it. */
function pixelPicture({parts, observed: {x, y}, micropixels = new Uint32Array()}: PixelAccount): HTMLElement {
  const picture = plane({box: [-0.2, -0.2, 1.2, 1.2], label: "The pixel and the primitives that touch it", width: 168});
  const side = Math.sqrt(micropixels.length / 2);
  const masks = Array.from({length: side * side}, (_, i) =>
    maskGrid([micropixels[2 * i], micropixels[2 * i + 1]], {
      x: (i % side) / side,
      y: Math.floor(i / side) / side,
      size: 1 / side,
    }),
  );
  const shapes = parts.map(({primitive}) => polygon(verticesOf(primitive).map((value, i) => value - (i % 2 ? y : x))));
  picture.draw(masks, shapes, gridLines([0, 0, 1, 1], 1, {stroke: "currentColor", "stroke-opacity": 1}));
  return picture;
}

function stepItem({label, value, mask, polygon: points}: Step): HTMLElement {
  let icon: Node | undefined = mask && maskIcon(mask, {pixels: ICON});
  if (points) {
    const picture = plane({box: [-0.05, -0.05, 1.05, 1.05], label, width: ICON});
    picture.draw(gridLines([0, 0, 1, 1]), polygon(points));
    icon = picture;
  }
  const amount = value === undefined ? "" : mask ? significant(value * LEVELS, 6) : `${fixed(value, 4)} px`;
  return html`<li>${icon}<span>${label} <b>${amount}</b></span></li>`;
}
