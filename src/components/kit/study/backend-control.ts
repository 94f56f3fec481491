import {html} from "htl";
import {select, toggle} from "../controls.js";
import type {StudyInput} from "./study-worker.js";

/** The pages' `--backend` and `--software`. `gpu` gives the choice as a study's run takes it. */
export function backendControl(onChange?: () => unknown): HTMLElement & {gpu(): StudyInput["gpu"]} {
  const backend = select({label: "Draw on", values: ["CPU", "GPU"]}, () => {
    software.hidden = backend.value !== "GPU";
    onChange?.();
  });
  const software = toggle({label: "Software"}, () => onChange?.());
  Object.assign(software, {title: "Accept a software adapter in place of a GPU. It is slow.", hidden: true});
  const gpu = (): StudyInput["gpu"] => (backend.value === "GPU" ? {software: software.value} : undefined);
  return Object.assign(html`<span class="contents">${backend}${software}</span>`, {gpu});
}
