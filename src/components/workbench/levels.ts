import {html} from "htl";
import {MOST_LEVELS} from "../../lib/base/tone.js";
import {levelsWarnings} from "../../lib/fidelity/configuration.js";
import {field} from "../kit/controls.js";
import {count} from "../kit/format.js";
import {notice} from "../kit/notice.js";
import type {Store} from "./store.js";

/** The writer's grey levels. Empty leaves pixels unrounded, and tells them in 64ths. */
export function levelsControl(store: Store): HTMLElement {
  const remark = html`<div></div>`;
  const control = field({label: "Writer's levels", value: "", size: 6}, (text) => {
    const levels = text.trim() === "" ? undefined : Number(text);
    if (levels === undefined || (Number.isInteger(levels) && levels >= 2 && levels <= MOST_LEVELS)) {
      store.set({levels});
      return show();
    }
    show();
    remark.replaceChildren(notice(`Give a whole number from 2 to ${count(MOST_LEVELS)}, not “${text}”.`, "error"));
  });
  control.title =
    "Empty and full included, such as 16 or 256. Pixels are rounded to these, and errors are told in them.";
  control.querySelector("input")?.setAttribute("placeholder", "any");

  function show(): void {
    const {levels, scene} = store.state;
    control.value = String(levels ?? "");
    const warnings = scene ? levelsWarnings([scene.method.setup], scene.content.recording) : [];
    remark.replaceChildren(...warnings.map((warning) => notice(warning, "warning")));
  }
  store.watch(["levels"], show);
  // A scene may arrive while the next number is being typed.
  store.watch(
    ["scene"],
    () => (control.matches(":focus-within") && control.value !== `${store.state.levels ?? ""}`) || show(),
  );
  return html`<div>${control}${remark}</div>`;
}
