import {html} from "htl";
import {ASSUMED} from "../../lib/optics/settings.js";
import {correctionControl, opticsControls} from "../kit/print/optics-controls.js";
import type {Store} from "./store.js";

/** The optics of the print overlay. It is in sight while that is. */
export function opticsPanel(store: Store): HTMLElement {
  const change = (): void => store.set({optics: {...optics.value, correct: correct.value}});
  const [optics, correct] = [opticsControls(change), correctionControl(change)];
  const element = html`<section><h2>Assumed optics</h2><div class="bench-group">${optics}${correct}</div></section>`;
  store.watch(["optics", "overlays"], (state) => {
    element.hidden = !state.overlays.includes("print");
    const {model, ...usual} = ASSUMED;
    optics.value = {...usual, model: state.optics.spot === undefined ? model : "gaussian", ...state.optics};
    correct.value = state.optics.correct ?? "off";
  });
  return element;
}
