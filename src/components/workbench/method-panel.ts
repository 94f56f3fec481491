// The chosen method: what it does, and its live parameters.
import {html} from "htl";
import {type Configuration, configurationOf, methodOf} from "../../lib/fidelity/configuration.js";
import {valueIn} from "../../lib/raster/methods/parameters.js";
import {type Control, toggle} from "../kit/controls.js";
import {rendererNote} from "../kit/gpu.js";
import {parameterControl} from "../kit/method-controls.js";
import {levelsControl} from "./levels.js";
import {type Store, traitsOf} from "./store.js";

/** It opens in another tab, because the layout and any edited shader live in this one. */
export function chapterLink(chapter: string): HTMLElement {
  const title = chapter[0].toUpperCase() + chapter.slice(1).replaceAll("-", " ");
  return html`<a href="./${chapter}" target="_blank">${title}</a>`;
}

export function methodPanel(store: Store, recordingControls: HTMLElement): HTMLElement {
  const {state} = store;
  const about = html`<p data-readout="description"></p>`;
  const parameters = html`<div class="bench-parameters"></div>`;
  const renderer = rendererNote();
  let controls = new Map<string, Control<unknown>>();
  /** The settings that the controls show. The controls are rebuilt only if others arrive, so a drag is not cut off. */
  let shown: Configuration | undefined;

  function change(key: string, value: unknown): void {
    const followers = methodOf(state.method).parameters.filter(({follows}) => follows === key);
    const changes = Object.fromEntries([key, ...followers.map(({name}) => name)].map((name) => [name, value]));
    shown = configurationOf({...state.method, ...changes});
    for (const [name, control] of controls) control.value = valueIn(shown, name) ?? control.value;
    store.set({method: shown});
  }

  store.watch(["method"], ({method: settings}) => {
    if (settings === shown) return;
    shown = settings;
    const {facts: method, fromShapes, isExact} = traitsOf(settings);
    const thesis = method.thesis ? ` In the thesis: ${method.thesis}.` : "";
    const origin = method.chapter
      ? [" Chapter: ", chapterLink(method.chapter), "."]
      : [` Your own, from ${method.file}.`];
    about.replaceChildren(`${method.description ?? ""}${thesis}`, ...origin);
    controls = new Map();
    for (const parameter of method.parameters) {
      const {name, default: usual} = parameter;
      const control = parameterControl(parameter, valueIn(settings, name) ?? usual, (value) => change(name, value));
      controls.set(name, control as Control<unknown>);
    }
    const switches = {merge: "Merge overlapping shapes", rounded: "Round to whole grey levels"};
    for (const key of isExact || !fromShapes ? ["rounded" as const] : (["merge", "rounded"] as const)) {
      controls.set(
        key,
        toggle({label: switches[key], value: settings[key]}, (on) => change(key, on)),
      );
    }
    parameters.replaceChildren(...controls.values());
    recordingControls.hidden = fromShapes;
  });
  // A writer's levels always round.
  store.watch(["method", "levels"], ({levels}) =>
    controls.get("rounded")?.toggleAttribute("hidden", levels !== undefined),
  );
  store.watch(["scene"], ({scene}) => scene && renderer.set(scene.method.renderer));
  return html`<div class="bench-group">${about}${recordingControls}${parameters}${levelsControl(store)}${renderer}</div>`;
}
