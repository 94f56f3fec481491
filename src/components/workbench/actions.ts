// Changes of state that both a key and a control can ask for.
import {type Configuration, configurationOf} from "../../lib/fidelity/configuration.js";
import type {ParameterValue} from "../../lib/raster/methods/parameters.js";
import {valueIn} from "../../lib/raster/methods/parameters.js";
import type {Setup} from "../../lib/workbench/setup.js";
import type {View} from "../../lib/workbench/view.js";
import type {OpenMethod} from "../kit/own-methods/open.js";
import {withMethod} from "../kit/own-methods/open.js";
import type {Overlay} from "./overlays/overlay.js";
import {canHide, namesIn, type State, type Store} from "./store.js";

/** Each method keeps its own settings while another is on show. */
export function settingsOf(state: State, method: string): Configuration {
  if (method === state.method.method) return state.method;
  return (
    state.settings[method] ?? configurationOf({method, own: state.own.find(({facts}) => facts.name === method)?.facts})
  );
}

export function setupOf(state: State, method: string): Setup {
  return {...settingsOf(state, method), fragment: state.shaders[method]};
}

export function chooseMethod({state, set}: Store, name: string): void {
  set({method: settingsOf(state, name), settings: {...state.settings, [state.method.method]: state.method}});
}

export function stepMethod(store: Store, step: number): void {
  const names = namesIn(store.state);
  const index = names.indexOf(store.state.method.method) + step;
  chooseMethod(store, names[(index + names.length) % names.length]);
}

/** Shows a method that the user has just run. It keeps those settings of its last text that it still allows. */
export function adoptMethod({state, set}: Store, opened: OpenMethod): void {
  const own = withMethod(state.own, opened);
  const {facts} = opened;
  const gone = state.own.filter((method) => !own.includes(method)).map((method) => method.facts.name);
  const renewed = (old: Configuration): Configuration => {
    const kept = facts.parameters.filter(({name, values}) => values.includes(valueIn(old, name) as ParameterValue));
    const values = Object.fromEntries(kept.map(({name}) => [name, valueIn(old, name)]));
    return configurationOf({...values, rounded: old.rounded, own: facts});
  };
  const without = <Value>(byMethod: Readonly<Record<string, Value>>) =>
    Object.fromEntries(Object.entries(byMethod).filter(([name]) => !gone.includes(name)));
  set({
    own,
    method: gone.length > 0 ? renewed(settingsOf(state, gone[0])) : configurationOf({own: facts}),
    reference: gone.includes(state.reference.method) ? renewed(state.reference) : state.reference,
    settings: without({...state.settings, [state.method.method]: state.method}),
    shaders: without(state.shaders),
    logs: without(state.logs),
  });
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
