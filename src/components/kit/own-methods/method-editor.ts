// Where a user opens, edits and runs a method of their own.
import {html} from "htl";
import {InputError} from "../../../lib/base/errors.js";
import {isModulePath} from "../../../lib/raster/methods/own.js";
import {codeEditor} from "../code-editor.js";
import {button, select} from "../controls.js";
import {saveFile} from "../download.js";
import {fileButton} from "../drop.js";
import {type Job, type Progress, progress} from "../notice.js";
import {keepDrafts, readDrafts} from "./drafts.js";
import {type MethodText, type OpenMethod, openMethodText} from "./open.js";

export interface MethodEditor extends HTMLElement {
  /** Its progress bar and errors, which a page may move elsewhere. */
  readonly status: Progress;
  /** Opens and runs a file that the user has chosen. */
  take(file: File): Promise<void>;
}

export const isMethodFile = ({name}: File): boolean => isModulePath(name);

const MOST_BYTES = 2 ** 22;

export async function methodTextOf(file: File): Promise<string> {
  if (!isMethodFile(file)) throw new InputError(`${file.name} is no method. Choose a .mjs or .js file.`);
  if (file.size > MOST_BYTES) throw new InputError(`${file.name} is over 4 MiB, the limit for a method in a page.`);
  const text = await file.text();
  if (text.includes("\0")) throw new InputError(`${file.name} is not UTF-8 text. Save it as UTF-8.`);
  return text.replace(/\r\n?/g, "\n");
}

/** `onRun` runs under the editor's progress bar, and what it throws is shown there. */
export function methodEditor(
  first: MethodText,
  onRun: (method: OpenMethod, job: Required<Job>) => unknown,
): MethodEditor {
  const drafts = readDrafts(first);
  /** By file: what last ran. */
  const ran = new Map<string, OpenMethod>();
  /** The files whose text was typed in since they were opened. */
  const edited = new Set<string>();
  const status = progress();
  const files = html`<span class="contents"></span>`;
  const state = html`<span class="editor-state" role="status" data-readout="own-method"></span>`;
  const editor = codeEditor("Your method", {onEdit, onApply: () => run()});
  let file = "";

  function describe(): void {
    const last = ran.get(file);
    if (!last) state.textContent = `${file} has not been run.`;
    else if (last.code.text === drafts.get(file)) state.textContent = `In use, as the method “${last.facts.name}”.`;
    else state.textContent = `Edited. The results of “${last.facts.name}” are still those of the text that last ran.`;
  }
  function keep(name: string, text: string): void {
    drafts.delete(name);
    keepDrafts(drafts.set(name, text));
    describe();
  }
  function onEdit(text: string): void {
    edited.add(file);
    keep(file, text);
  }
  function show(name: string, text = drafts.get(name) ?? ""): void {
    [file, editor.text] = [name, text];
    keep(name, text);
  }
  function listFiles(): void {
    const choice = select({label: "File", values: [...drafts.keys()].sort(), value: file}, (name) => show(name));
    choice.addEventListener("input", (event) => event.stopPropagation());
    files.replaceChildren(...(drafts.size > 1 ? [choice] : []));
  }

  async function run(chosen?: File): Promise<void> {
    await status.run(`Running ${chosen?.name ?? file}`, async (job) => {
      if (chosen) {
        const text = await methodTextOf(chosen);
        const replaced = drafts.get(chosen.name);
        // What was typed here, and saved nowhere, is not lost to a file of the same name.
        if (replaced !== undefined && edited.delete(chosen.name) && replaced !== text)
          keep(`edited-${chosen.name}`, replaced);
        show(chosen.name, text);
        listFiles();
      }
      const method = await openMethodText({file, text: editor.text}, job);
      await onRun(method, job);
      for (const [name, {facts}] of ran) if (facts.name === method.facts.name) ran.delete(name);
      ran.set(method.code.file, method);
    });
    describe();
  }

  const save = (): void => saveFile(file, new Blob([editor.text], {type: "text/javascript"}));
  const open = fileButton("Open a method…", ([chosen]) => run(chosen), {accept: ".mjs,.js"});
  show([...drafts.keys()].at(-1) ?? first.file);
  listFiles();
  const element = html`<div class="editor-panel">${editor}<div class="editor-actions">
    ${button("Run (Ctrl+Enter)", () => run())}${open}${button("Save", save)}${files}${state}${status}</div></div>`;
  return Object.assign(element, {status, take: run});
}
