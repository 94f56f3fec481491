// The chosen method: what it does, and its live parameters.
import {html} from "htl";
import {type Configuration, configurationOf} from "../../lib/fidelity/configuration.js";
import {methodNamed} from "../../lib/raster/methods/index.js";
import {type Control, toggle} from "../kit/controls.js";
import {rendererNote} from "../kit/gpu.js";
import {parameterControl} from "../kit/method-controls.js";
import type {Store} from "./store.js";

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
  let controls = new Map<keyof Configuration, Control<unknown>>();
  /** What the controls were made for, or have set since. They are not made again under the user's hand. */
  let shown: Configuration | undefined;

  function change(key: keyof Configuration, value: unknown): void {
    const followers = methodNamed(state.method.method).parameters.filter(({follows}) => follows === key);
    const changes = Object.fromEntries([key, ...followers.map(({name}) => name)].map((name) => [name, value]));
    shown = configurationOf({...state.method, ...changes});
    for (const [name, control] of controls) if (shown[name] !== undefined) control.value = shown[name];
    store.set({method: shown});
  }

  store.watch(["method"], ({method: settings}) => {
    if (settings === shown) return;
    shown = settings;
    const method = methodNamed(settings.method);
    const thesis = method.thesis ? ` In the thesis: ${method.thesis}.` : "";
    about.replaceChildren(`${method.description}${thesis} Chapter: `, chapterLink(method.chapter), ".");
    controls = new Map();
    for (const parameter of method.parameters) {
      const {name, default: usual} = parameter;
      const control = parameterControl(parameter, settings[name] ?? usual, (value) => change(name, value));
      controls.set(name, control as Control<unknown>);
    }
    const switches = {merge: "Merge overlapping shapes", rounded: "Round to whole grey levels"};
    for (const key of method.direct || method.accepts === "recording"
      ? ["rounded" as const]
      : (["merge", "rounded"] as const)) {
      controls.set(
        key,
        toggle({label: switches[key], value: settings[key]}, (on) => change(key, on)),
      );
    }
    parameters.replaceChildren(...controls.values());
    recordingControls.hidden = method.accepts !== "recording";
  });
  store.watch(["scene"], ({scene}) => scene && renderer.set(scene.method.renderer));
  return html`<div class="bench-group">${about}${recordingControls}${parameters}${renderer}</div>`;
}
