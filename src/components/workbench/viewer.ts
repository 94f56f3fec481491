// The stamp itself: one pane, two side by side, or two under a swipe.
import {drag, select as selectElement} from "d3";
import {html} from "htl";
import {topLevel} from "../../lib/base/grey-map.js";
import type {Point} from "../../lib/geometry/mask-place.js";
import {selectAt} from "../../lib/workbench/select.js";
import {select} from "../kit/controls.js";
import {ARROWS} from "../kit/handle.js";
import {coverageLegend, legend} from "../kit/legend.js";
import type {Placement} from "../kit/stamp-paint.js";
import {stampView} from "../kit/stamp-view.js";
import {startAtlas} from "./atlas.js";
import {errorMapLegend, rangeOf} from "./error-map.js";
import type {Pane} from "./overlays/overlay.js";
import {paintMarks, paintPane, shownOverlays} from "./paint.js";
import {nameOf, type State, type Store} from "./store.js";
import {boxInSight, paintStampFrame, paintSurroundings} from "./surroundings.js";
import {windowLine} from "./window-line.js";

const RANGES = [undefined, 0.001, 0.01, 0.1, 0.5, 1, 2, 4, 16, 64];

/** What the left and the right of the viewer show, in words. */
export function titlesOf({scene, mode}: State): string[] {
  if (!scene) return [];
  const [method, reference] = [scene.method, scene.reference].map(({setup}) => nameOf(setup));
  const alone = scene.only === undefined ? "" : `, primitive ${scene.only} alone`;
  if (mode === "error" && !scene.errors) return [`No error map: ${scene.request.method.method} cannot draw this stamp`];
  if (mode === "error") return [`${method} − ${reference}${alone}`];
  return mode === "single" ? [method + alone] : [method + alone, `Reference: ${reference}`];
}

/** `onElsewhere` takes a click on another stamp, in pixels of the whole window. */
export function viewer(store: Store, onElsewhere: (point: Point) => void): HTMLElement {
  const {state} = store;
  const titles = html`<div class="bench-titles"></div>`;
  const hint = html`<span class="bench-hint" data-readout="hint"></span>`;
  const keys = html`<div class="contents"></div>`;
  const range = select(
    {label: "Range", values: RANGES, format: (value) => (value ? `±${value}` : "automatic")},
    (value) => store.set({range: value}),
  );

  const atlas = startAtlas(store, redraw);
  const inSight = windowLine();

  function paintAll(context: CanvasRenderingContext2D, at: Placement, pane: Pane): string[] {
    const others = paintSurroundings(context, at, pane, state, atlas);
    const hints = paintPane(context, at, pane, state);
    if (others) paintStampFrame(context, at, pane.scene);
    const edited = others && pane.side.setup.fragment !== undefined;
    return edited ? [...hints, "Only the framed stamp has your shader."] : hints;
  }

  function paint(context: CanvasRenderingContext2D, at: Placement, role: "method" | "reference"): void {
    const {scene, mode} = state;
    if (!scene) return;
    const pane = {scene, side: scene[role], showsErrors: mode === "error" && scene.errors !== undefined, redraw};
    const hints = paintAll(context, at, pane).join(" ");
    if (role === "method") inSight.show(scene, boxInSight(scene, at));
    if (role === "method" && hint.textContent !== hints) hint.textContent = hints;
    if (mode === "swipe") {
      context.save();
      context.beginPath();
      context.rect(at.width * state.swipe, 0, at.width, at.height);
      context.clip();
      context.clearRect(0, 0, at.width, at.height);
      paintAll(context, at, {...pane, side: scene.reference});
      context.restore();
    }
    paintMarks(context, at, scene, state);
  }

  function onClick(point: Point): void {
    const {scene, selection} = state;
    if (!scene) return;
    const pin = {x: Math.floor(point.x), y: Math.floor(point.y)};
    // While one primitive is alone, a click asks what it gives a pixel, and must not let go of it.
    store.set(
      scene.only === undefined
        ? {pin, hide: false, selection: selectAt(scene.method.located, point, selection)}
        : {pin},
    );
  }

  const views = (["method", "reference"] as const).map((role) => {
    const view = stampView({
      label: role === "method" ? "The stamp" : "The stamp by the reference method",
      overlay: (context, at) => paint(context, at, role),
      onHover: (hover) => store.set({hover}),
      onClick,
      onClickBeyond: onElsewhere,
    });
    view.addEventListener("camera", () => store.set({camera: view.camera()}));
    return view;
  });
  function redraw(): void {
    for (const view of views) view.redraw();
  }

  const divider = swipeDivider(store);
  const element = html`<div class="bench-viewer">
    <div class="bench-panes">${views}${divider}${titles}</div>
    <div class="bench-legend">${keys}${range}${hint}</div>${inSight}
  </div>`;

  store.watch(["camera"], ({camera}) => views.map((view) => view.lookAt(camera)));
  store.watch(["scene", "mode", "overlays", "range", "shaders"], ({scene, mode}) => {
    views[1].hidden = mode !== "side";
    divider.hidden = mode !== "swipe";
    range.hidden = mode !== "error";
    range.value = state.range;
    titles.replaceChildren(...titlesOf(state).map((title) => html`<span>${title}</span>`));
    const base =
      scene?.errors && mode === "error"
        ? errorMapLegend(rangeOf(scene, state.range))
        : coverageLegend(topLevel(scene?.method.map ?? {}));
    keys.replaceChildren(legend(base, ...shownOverlays(state).flatMap((overlay) => overlay.legend?.() ?? [])));
    for (const view of views) view.cover(scene?.place.grid, scene?.place.window);
  });
  store.watch(["swipe", "pin", "selection", "optics"], redraw);
  store.watch(["stale", "following"], ({stale, following}) => element.classList.toggle("stale", stale && !following));
  store.watch(["mapping"], ({mapping}) => inSight.setAttribute("aria-busy", String(mapping)));
  return element;
}

function swipeDivider(store: Store): HTMLElement {
  const move = (share: number): void => store.set({swipe: Math.max(0, Math.min(1, share))});
  const element = html`<div class="bench-divider" role="slider" tabindex="0" aria-label="Divider" aria-valuemin="0"
    aria-valuemax="100"></div>`;
  element.onkeydown = (event) => {
    const arrow = ARROWS[event.key];
    if (!arrow) return;
    event.preventDefault();
    move(store.state.swipe + (arrow[0] + arrow[1]) * (event.shiftKey ? 0.1 : 0.02));
  };
  const dragging = drag<HTMLElement, unknown>().on("drag", ({x}) =>
    move(x / (element.parentElement?.clientWidth ?? 1)),
  );
  selectElement(element).call(dragging);
  store.watch(["swipe"], ({swipe}) => {
    element.style.left = `${swipe * 100}%`;
    element.ariaValueNow = String(Math.round(swipe * 100));
  });
  return element;
}
