// The chosen method's fragment shader, to edit in place.
import {html} from "htl";
import {methodNamed} from "../../lib/raster/methods/index.js";
import {button} from "../kit/controls.js";
import {progress} from "../kit/notice.js";
import {requestOf, type Store} from "./store.js";

/** Where each method's own work begins, after what it shares with the others. */
const ENTRY = /^(float shade|uvec2 shapeMask|bool lit|void main)\(/m;

export function shaderPanel(store: Store): HTMLElement & {apply(): Promise<void>} {
  const {state} = store;
  /** By method: what stands in the editor, whether or not it compiles. */
  const drafts = new Map<string, string>();
  const status = progress();
  const editor = html<HTMLTextAreaElement>`<textarea aria-label="Fragment shader" spellcheck="false" wrap="off"
    autocapitalize="off" autocomplete="off"></textarea>`;
  const gutter = html`<div class="bench-gutter" aria-hidden="true"></div>`;
  const log = html`<div class="bench-log" role="status" data-readout="log"></div>`;
  const builtIn = (name: string): string => methodNamed(name).gpu.fragment;
  let edited = "";

  function number(): void {
    gutter.textContent = Array.from(editor.value.split("\n"), (_, i) => i + 1).join("\n");
    gutter.scrollTop = editor.scrollTop;
  }
  function scrollTo(line: number): void {
    editor.scrollTop = (line - 3) * Number.parseFloat(getComputedStyle(editor).lineHeight);
  }
  function selectLine(line: number): void {
    const lines = editor.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    editor.focus();
    editor.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
    scrollTo(line);
  }

  /** Only a shader that has drawn the stamp replaces the last good one. */
  async function apply(): Promise<void> {
    const {scene, method} = state;
    const name = method.method;
    const text = drafts.get(name) ?? builtIn(name);
    const fragment = text === builtIn(name) ? undefined : text;
    const keep = (why?: string): void =>
      store.set({logs: {...state.logs, [name]: why}, ...(!why && {shaders: {...state.shaders, [name]: fragment}})});
    if (fragment === undefined) return keep();
    const request = {...requestOf(state), method: {...method, fragment}};
    await status.run("Compiling", async (job) => scene && keep(await scene.ask("attempt", request, job)));
  }

  function load(): void {
    editor.value = drafts.get(edited) ?? builtIn(edited);
    scrollTo(editor.value.slice(0, Math.max(0, editor.value.search(ENTRY))).split("\n").length);
    number();
  }
  function revert(): void {
    drafts.delete(edited);
    load();
    void apply();
  }

  editor.oninput = () => {
    drafts.set(edited, editor.value);
    number();
  };
  editor.onscroll = () => gutter.scrollTo(0, editor.scrollTop);
  editor.onkeydown = (event) => {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    void apply();
  };
  store.watch(["method", "panel"], ({method, panel}) => {
    if (panel !== "shader" || edited === method.method) return;
    edited = method.method;
    // It can be scrolled only once it is in sight.
    requestAnimationFrame(load);
  });
  store.watch(["method", "logs", "shaders"], ({method: {method: name}, logs, shaders}) => {
    const lines = logs[name]?.split("\n").map((text) => {
      const line = /^\w+: \d+:(\d+):/.exec(text)?.[1];
      return line ? button(text, () => selectLine(Number(line))) : html`<div>${text}</div>`;
    });
    const running = shaders[name] === undefined ? "The built-in shader is drawing." : "Your shader is drawing.";
    log.replaceChildren(...(lines ? ["That did not work, so the last good picture stays.", ...lines] : [running]));
  });
  const element = html`<div class="bench-shader"><div class="bench-editor">${gutter}${editor}</div>
    <div class="bench-apply">${button("Apply (Ctrl+Enter)", apply)}${button("Revert", revert)}${log}${status}</div></div>`;
  return Object.assign(element, {apply});
}
