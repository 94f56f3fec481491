// Changes of state that both a key and a control can ask for.
import {type Configuration, configurationOf} from "../../lib/fidelity/configuration.js";
import {methodNames} from "../../lib/raster/methods/index.js";
import type {Setup} from "../../lib/workbench/held-stamp.js";
import type {View} from "../../lib/workbench/view.js";
import type {Overlay} from "./overlays/overlay.js";
import {canHide, type State, type Store} from "./store.js";

/** Each method keeps its own settings while another is on show. */
export function settingsOf(state: State, method: string): Configuration {
  return method === state.method.method ? state.method : (state.settings[method] ?? configurationOf({method}));
}

export function setupOf(state: State, method: string): Setup {
  return {...settingsOf(state, method), fragment: state.shaders[method]};
}

export function chooseMethod({state, set}: Store, name: string): void {
  set({method: settingsOf(state, name), settings: {...state.settings, [state.method.method]: state.method}});
}

export function stepMethod(store: Store, step: number): void {
  const index = methodNames.indexOf(store.state.method.method) + step;
  chooseMethod(store, methodNames[(index + methodNames.length) % methodNames.length]);
}

/** The reference keeps the settings and the shader that the method has now, so a method can be set against itself. */
export function makeReference({state, set}: Store, name = state.method.method): void {
  set({reference: setupOf(state, name)});
}

export function toggleOverlay({state, set}: Store, overlay: Overlay): void {
  if (overlay.unavailable?.(state)) return;
  const others = state.overlays.filter((name) => name !== overlay.name);
  set({overlays: others.length < state.overlays.length ? others : [...others, overlay.name]});
}

export function toggleHide({state, set}: Store): void {
  set({hide: !state.hide && state.selection !== undefined && canHide(state)});
}

export function togglePanel({state, set}: Store, panel: View["panel"]): void {
  set({panel: state.panel === panel ? "none" : panel});
}
