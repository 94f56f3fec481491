// The chosen method's fragment shader, to edit in place.
import {html} from "htl";
import {pixelSource} from "../../lib/raster/engine/sources.js";
import {codeEditor} from "../kit/code-editor.js";
import {button} from "../kit/controls.js";
import {progress} from "../kit/notice.js";
import {requestOf, type Store} from "./store.js";

/** Where each method's own work begins, after what it shares with the others. */
const ENTRY = /^(float cover|float shade|uvec2 shapeMask|bool lit|void main)\(/m;

export function shaderPanel(store: Store): HTMLElement & {apply(): Promise<void>} {
  const {state} = store;
  /** By method: what stands in the editor, whether or not it compiles. */
  const drafts = new Map<string, string>();
  const status = progress();
  const editor = codeEditor("Fragment shader", {onEdit: (text) => drafts.set(edited, text), onApply: apply});
  const log = html`<div class="editor-log" role="status" data-readout="log"></div>`;
  let edited = "";

  /** Empty for a user's method that has no shader. */
  function builtIn(name: string): string {
    const own = state.own.find(({facts}) => facts.name === name);
    return (own ? own.fragment : pixelSource({method: name}).shader?.fragment) ?? "";
  }

  /** Only a shader that has drawn the stamp replaces the last good one. */
  async function apply(): Promise<void> {
    const {scene, method} = state;
    const name = method.method;
    const text = drafts.get(name) ?? builtIn(name);
    const fragment = text === builtIn(name) ? undefined : text;
    const keep = (why?: string): void =>
      store.set({logs: {...state.logs, [name]: why}, ...(!why && {shaders: {...state.shaders, [name]: fragment}})});
    if (fragment === undefined || editor.hidden) return keep();
    const request = requestOf({...state, shaders: {[method.method]: fragment}});
    await status.run("Compiling", async (job) => scene && keep(await scene.ask("attempt", request, job)));
  }

  function load(): void {
    editor.text = drafts.get(edited) ?? builtIn(edited);
    editor.scrollToLine(editor.text.slice(0, Math.max(0, editor.text.search(ENTRY))).split("\n").length);
  }
  function revert(): void {
    drafts.delete(edited);
    load();
    void apply();
  }

  store.watch(["own"], ({own}) => {
    // An edit of a method's shader does not outlast the method's own text.
    for (const {facts} of own) if (state.shaders[facts.name] === undefined) drafts.delete(facts.name);
    edited = "";
  });
  store.watch(["method", "panel"], ({method, panel}) => {
    if (panel !== "shader" || edited === method.method) return;
    edited = method.method;
    // It can be scrolled only once it is in sight.
    requestAnimationFrame(load);
  });
  store.watch(["method", "logs", "shaders"], ({method: {method: name}, logs, shaders}) => {
    const lines = logs[name]?.split("\n").map((text) => {
      const line = /^\w+: \d+:(\d+):/.exec(text)?.[1];
      return line ? button(text, () => editor.selectLine(Number(line))) : html`<div>${text}</div>`;
    });
    editor.hidden = builtIn(name) === "";
    const drawing = shaders[name] === undefined ? "The built-in shader is drawing." : "Your shader is drawing.";
    const running = editor.hidden ? `${name} has no shader. Its render function is drawing, on the CPU.` : drawing;
    log.replaceChildren(...(lines ? ["That did not work, so the last good picture stays.", ...lines] : [running]));
  });
  const element = html`<div class="editor-panel">${editor}
    <div class="editor-actions">${button("Apply (Ctrl+Enter)", apply)}${button("Revert", revert)}${log}${status}</div></div>`;
  return Object.assign(element, {apply});
}
