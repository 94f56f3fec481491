import {html} from "htl";
import {button} from "../kit/controls.js";
import {notice} from "../kit/notice.js";
import type {Store} from "./store.js";

/** Says so when exact coverage stands in for a method that cannot draw the stamp. */
function standIns(store: Store): HTMLElement {
  const element = html`<div class="bench-notices" data-readout="stand-in"></div>`;
  store.watch(["scene"], ({scene}) => {
    const failed = (["method", "reference"] as const).filter((role) => scene?.[role].problem);
    const words = failed.map(
      (role) => `Exact coverage stands in for the ${role}, ${scene?.request[role].method}. ${scene?.[role].problem}`,
    );
    element.replaceChildren(...words.map((text) => notice(text, "warning")));
  });
  return element;
}

/** Progress and notices, which float over the stamp. The button shows only while there is a notice. */
export function messages(store: Store, ...places: HTMLElement[]): HTMLElement {
  const dismiss = button("Dismiss", () => {
    for (const shown of element.querySelectorAll(".notice")) shown.remove();
  });
  const element = html`<div class="bench-messages">${places}${standIns(store)}${dismiss}</div>`;
  return element;
}
