import {html} from "htl";
import {MODES, type View} from "../../lib/workbench/view.js";
import {radios} from "../kit/controls.js";
import {toggleHide, toggleOverlay, togglePanel} from "./actions.js";
import {OVERLAYS} from "./overlays/index.js";
import {canHide, type Store} from "./store.js";

export const MODE_NAMES: Record<View["mode"], string> = {
  single: "Method",
  side: "Side by side",
  swipe: "Swipe",
  error: "Error map",
};

function pressable(label: string, key: string, onClick: () => void): HTMLButtonElement {
  return html<HTMLButtonElement>`<button type="button" aria-keyshortcuts=${key} onclick=${onClick}>${label}</button>`;
}

/** The choice of view and of overlays. */
export function toolbar(store: Store): HTMLElement {
  const modes = radios({label: "View", values: MODES, format: (mode) => MODE_NAMES[mode]}, (mode) => store.set({mode}));
  const switches = OVERLAYS.map((overlay) =>
    pressable(overlay.label, overlay.key, () => toggleOverlay(store, overlay)),
  );
  const hide = pressable("Hide others", "H", () => toggleHide(store));
  hide.title = "Draw only the selected primitive (H)";
  store.watch(["mode", "overlays", "method", "reference", "shaders", "recording", "hide", "selection"], (state) => {
    modes.value = state.mode;
    for (const [i, {name, key, description, unavailable}] of OVERLAYS.entries()) {
      const why = unavailable?.(state);
      const ariaPressed = String(!why && state.overlays.includes(name));
      Object.assign(switches[i], {disabled: why !== undefined, title: why ?? `${description} (${key})`, ariaPressed});
    }
    hide.disabled = !state.selection || !canHide(state);
    hide.ariaPressed = String(state.hide && !hide.disabled);
  });
  return html`<div class="bench-tools">${modes}
    <div class="bench-switches" role="group" aria-label="Overlays">${switches}</div>${hide}</div>`;
}

/** Panels under the stamp, one at a time. The open one's button closes it. */
export function drawer(store: Store, panels: Record<string, [label: string, key: string, HTMLElement]>): HTMLElement {
  const entries = Object.entries(panels).map(([name, [label, key, content]]) => {
    const tab = pressable(label, key, () => togglePanel(store, name as View["panel"]));
    tab.title = key;
    return {name, tab, content};
  });
  const body = html`<div class="bench-drawer-body" tabindex="0" role="region">${entries.map(({content}) => content)}</div>`;
  const element = html`<div class="bench-drawer"><div class="bench-tabs">${entries.map(({tab}) => tab)}</div>${body}</div>`;
  store.watch(["panel"], ({panel}) => {
    element.dataset.panel = panel;
    Object.assign(body, {hidden: panel === "none", ariaLabel: panels[panel]?.[0]});
    for (const {name, tab, content} of entries) {
      tab.ariaExpanded = String(name === panel);
      content.hidden = name !== panel;
    }
  });
  return element;
}
