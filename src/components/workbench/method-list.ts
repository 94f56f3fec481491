// Every method: whether it works, which is the reference, and what a stamp takes.
import {html} from "htl";
import type {Table} from "../../lib/report/table.js";
import {button} from "../kit/controls.js";
import {downloads, tableFormats} from "../kit/download.js";
import {significant} from "../kit/format.js";
import {coalesce, notice, progress} from "../kit/notice.js";
import {chooseMethod, makeReference, setupOf} from "./actions.js";
import {nameOf, namesIn, type Store} from "./store.js";

const COLUMNS: Table["columns"] = [
  {key: "method", label: "Method"},
  {key: "works", label: "Works"},
  {key: "whole", label: "With drawing", format: (time) => significant(time)},
  {key: "transfer", label: "Without", format: (time) => significant(time)},
  {key: "renderer", label: "Renderer"},
];

export function methodList(store: Store): HTMLElement {
  const {state} = store;
  const status = progress();
  const problem = html`<div class="bench-problem" data-readout="problem"></div>`;
  /** By method: why it cannot draw this stamp, or undefined if it can. One that is not checked yet is absent. */
  const problems = new Map<string, string | undefined>();
  /** By method: the inputs of its last check. It is checked again when they change. */
  const checked = new Map<string, unknown[]>();
  /** A time holds for one stamp and one setup. */
  const times = new WeakMap<object, Map<string, {whole: number; transfer?: number; renderer: string}>>();
  const keyOf = (name: string): string => JSON.stringify(setupOf(state, name));
  const timeOf = (name: string) => state.scene && times.get(state.scene.content)?.get(keyOf(name));

  /** A user's method may fail only once it draws. */
  function whyNot(name: string): string | undefined {
    const drawn = state.scene?.request.method.method === name ? state.scene.method.problem : undefined;
    return state.logs[name] ?? problems.get(name) ?? drawn;
  }

  function rowOf(name: string) {
    const chosen = html<HTMLInputElement>`<input type="radio" name="bench-method" aria-label="Show ${name}"
      oninput=${() => chooseMethod(store, name)}>`;
    const reference = html<HTMLInputElement>`<input type="radio" name="bench-reference"
      aria-label="Make ${name} the reference" onclick=${() => makeReference(store, name)}>`;
    const [works, whole, transfer] = ["works", "time", "transfer"].map(
      (key) => html`<td data-readout="${key}-${name}">`,
    );
    const element = html`<tr><th scope="row"><label>${chosen}${name}</label></th>${works}<td>${reference}</td>
      ${whole}${transfer}</tr>`;
    return {name, element, chosen, reference, works, whole, transfer};
  }
  let rows: ReturnType<typeof rowOf>[] = [];
  const body = html`<tbody></tbody>`;
  const table = html`<table class="bench-methods"><thead><tr>
    <th scope="col">Method</th><th scope="col">Works</th><th scope="col" title="The reference">Ref.</th>
    <th scope="col" title="Mean milliseconds a stamp, with upload and readback">ms</th>
    <th scope="col" title="The same without drawing: only upload, expansion and readback">I/O ms</th>
  </tr></thead>${body}</table>`;

  function update(): void {
    for (const {name, element, chosen, reference, works, whole, transfer} of rows) {
      const why = whyNot(name);
      const time = timeOf(name);
      chosen.checked = name === state.method.method;
      reference.checked = name === state.reference.method;
      element.classList.toggle("chosen", chosen.checked);
      element.classList.toggle("broken", why !== undefined);
      works.textContent = why !== undefined ? "no" : problems.has(name) ? "yes" : "…";
      works.title = why ?? "";
      for (const [cell, value] of [[whole, time?.whole] as const, [transfer, time?.transfer] as const]) {
        cell.textContent = value === undefined ? "–" : significant(value, 3);
        cell.dataset.value = String(value ?? "");
      }
    }
    const why = state.logs[state.method.method] ?? problems.get(state.method.method);
    if (problem.textContent !== (why ?? "")) problem.replaceChildren(...(why ? [notice(why, "warning")] : []));
  }

  const check = coalesce(async () => {
    table.ariaBusy = "true";
    for (const name of namesIn(state)) {
      // Each method is a call of its own, so that a new scene never waits for more than one.
      const {scene, drawing} = state;
      if (!scene || drawing) break;
      const setup = setupOf(state, name);
      const grounds = [scene.content, state.reloads, setup.merge, setup.fragment];
      if (grounds.every((value, i) => value === checked.get(name)?.[i])) continue;
      checked.set(name, grounds);
      problems.set(name, await scene.ask("check", setup).catch((error: Error) => error.message));
      update();
    }
    table.ariaBusy = null;
  });

  async function time(names: readonly string[]): Promise<void> {
    const {scene} = state;
    if (!scene || state.timing) return;
    const measured = times.get(scene.content) ?? new Map();
    times.set(scene.content, measured);
    store.set({timing: true});
    await status.run("Timing", async ({signal, onProgress}) => {
      for (const [i, name] of names.entries()) {
        const [key, setup] = [keyOf(name), setupOf(state, name)];
        if (state.scene?.content !== scene.content) return;
        onProgress(i / names.length);
        if (await scene.ask("check", setup, {signal})) continue;
        measured.set(key, await scene.ask("time", setup, {signal}));
        update();
      }
    });
    store.set({timing: false});
  }

  function results(): Table {
    const rows = namesIn(state).map((name) => {
      const works = whyNot(name) === undefined;
      return {method: nameOf(setupOf(state, name)), works, ...timeOf(name)};
    });
    return {columns: COLUMNS, rows, caption: "Mean milliseconds a stamp."};
  }

  store.watch(["own"], ({own}) => {
    rows = namesIn(state).map((name) => rows.find((row) => row.name === name) ?? rowOf(name));
    body.replaceChildren(...rows.map(({element}) => element));
    for (const {facts} of own) problems.delete(facts.name);
  });
  store.watch(["reloads"], () => problems.clear());
  store.watch(["scene", "method", "reference", "shaders", "logs", "reloads", "own"], update);
  store.watch(["drawing"], check);
  const buttons = [
    button("Time this", () => time([state.method.method])),
    button("Time all", () => time(namesIn(state))),
  ];
  return html`<figure id="methods" class="bench-group">${table}
    <div class="controls">${buttons}${downloads("methods", tableFormats(results))}</div>${status}${problem}</figure>`;
}
