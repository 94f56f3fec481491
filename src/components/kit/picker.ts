import {html} from "htl";
import {InputError} from "../../lib/base/errors.js";
import {PATTERN_NAMES, type PatternName} from "../../lib/layout/patterns/index.js";
import type {FileChoices} from "../../lib/layout/read.js";
import {choiceControls, maskControls} from "./choice-controls.js";
import {button} from "./controls.js";
import {fileButton, onDrop} from "./drop.js";
import {whenNeeded} from "./figure.js";
import {questionIn} from "./file-questions.js";
import {type Choice, type OpenLayout, openLayout, type Source, servedFile, servedName, sourceName} from "./layout.js";
import {coalesce, inWords, type Job, notice, type Progress, progress} from "./notice.js";

export interface PickerOptions {
  /** What opens if `micropixel notebook` was given no file. Default: nothing. */
  readonly pattern?: PatternName;
  /** The first choice in that pattern. What it leaves out is suggested. */
  readonly choice?: Partial<Choice>;
  /** False leaves out the choice of stamp. */
  readonly stamps?: boolean;
  /** Adds tone inversion, mirroring and magnification. */
  readonly mask?: boolean;
  /** Sees each file first, and returns true for one that is not to be opened as a layout. */
  takes?(file: File): boolean;
  /** May add to what is wanted of a layout, before the rest is suggested. */
  complete?(layout: OpenLayout, wanted: Partial<Choice>, job: Job): Promise<Partial<Choice>>;
}

export interface Picker extends HTMLElement {
  readonly layout?: OpenLayout;
  readonly choice?: Choice;
  /** Its progress bar and errors, which a page may move elsewhere. */
  readonly status: Progress;
  /** Opens the served file or the pattern now, without waiting to be scrolled to. */
  start(): void;
  open(source: Source, wanted?: Partial<Choice>): Promise<void>;
  /** Without a column and a row, a busy stamp is suggested. */
  choose(wanted: Partial<Choice>): Promise<void>;
  /** Calls back again with the same choice, as after a change of method. */
  refresh(): Promise<void>;
}

/**
 * Opens a file, dropped anywhere on the page, or a pattern, and lets the reader choose a stamp of it. `onChoice` runs
 * under the picker's progress bar, and what it throws is shown there. A file that is refused leaves the last one open.
 */
export function layoutPicker(
  {pattern, choice: first, stamps = true, mask, takes, complete}: PickerOptions,
  onChoice: (layout: OpenLayout, choice: Choice, job: Required<Job>) => unknown,
): Picker {
  const state: {layout?: OpenLayout; choice?: Choice} = {};
  const status = progress();
  const name = html`<strong class="picker-name"></strong>`;
  const choices = html`<div class="controls"></div>`;
  const remarks = html`<div class="picker-remarks"></div>`;
  let cellSummary: OpenLayout["summary"];
  let running: Promise<unknown> | undefined;

  async function settle(layout: OpenLayout, asked: Partial<Choice>, job: Required<Job>): Promise<void> {
    const wanted = (await complete?.(layout, asked, job)) ?? asked;
    const whole = [wanted.cell, wanted.layer, wanted.pixel, wanted.column, wanted.row].every((v) => v !== undefined);
    const choice = {...(whole ? {} : await layout.suggest(wanted, job)), ...wanted} as Choice;
    const same = layout === state.layout && choice.cell === state.choice?.cell;
    const summary = same ? cellSummary : await layout.summarize(choice.cell, job);
    const window = await layout.window(choice, job);
    job.signal.throwIfAborted();
    if (layout !== state.layout) {
      state.layout?.close();
      name.textContent = layout.name;
      remarks.replaceChildren(...layout.warnings.slice(0, 5).map((warning) => notice(inWords(warning), "warning")));
    }
    Object.assign(state, {layout, choice});
    cellSummary = summary;
    const focused = choices.querySelector(":focus")?.ariaLabel;
    choices.replaceChildren(...choiceControls(summary, choice, stamps ? window : undefined, ask));
    if (mask) choices.append(...maskControls(choice, ask));
    [...choices.querySelectorAll<HTMLElement>("input, select")].find((c) => c.ariaLabel === focused)?.focus();
    await onChoice(layout, choice, job);
  }

  async function run(label: string, work: (job: Required<Job>) => unknown): Promise<void> {
    running = status.run(label, work);
    await running;
  }

  async function ask(wanted: () => Partial<Choice>): Promise<void> {
    const {layout} = state;
    if (layout) await run("Rendering", (job) => settle(layout, wanted(), job));
  }

  async function open(label: string, get: (job: Job) => Promise<Source>, wanted = {}, given: FileChoices = {}) {
    for (const answer of remarks.querySelectorAll("button")) answer.remove();
    await run(`Opening ${label}`, async (job) => {
      const layout = await openLayout(await get(job), {...job, ...given}).catch((error) => {
        const question = error instanceof InputError ? questionIn(error.message) : undefined;
        for (const [text, answer] of question?.answers ?? []) {
          remarks.append(button(text, () => open(label, get, wanted, {...given, ...answer})));
        }
        if (question) error.message = question.message;
        throw error;
      });
      await settle(layout, wanted, job).finally(() => layout !== state.layout && layout.close());
    });
  }
  const openSource: Picker["open"] = (source, wanted) => open(sourceName(source), async () => source, wanted);
  const openFile = ([file]: File[]): unknown => takes?.(file) || openSource(file);

  const patterns = PATTERN_NAMES.map((known) => button(known, () => openSource(known)));
  const element = html`<div class="picker">
    <div class="picker-source">
      <span class="picker-file">${fileButton("Open a layout…", openFile)}
        <span>or drop one on the page. It stays on this machine.</span></span>
      <span class="picker-patterns" role="group" aria-label="Patterns"><span>Patterns</span>${patterns}</span>
    </div>
    ${name}${choices}${status}${remarks}
  </div>`;
  onDrop(element, ([file]) => {
    if (takes?.(file)) return;
    element.scrollIntoView({block: "start"});
    void openSource(file);
  });
  function start(): void {
    const served = servedName();
    if (running) return;
    if (served) void open(served, (job) => servedFile(served, job));
    else if (pattern) void openSource(pattern, first);
  }
  whenNeeded(element, start);
  Object.defineProperties(element, {layout: {get: () => state.layout}, choice: {get: () => state.choice}});
  return Object.assign(element, {
    status,
    start,
    open: openSource,
    choose: (wanted: Partial<Choice>) => ask(() => wanted),
    refresh: coalesce(async () => {
      // Work under way may be opening a file, and must not be cancelled.
      for (let awaited: unknown; awaited !== running; await awaited) awaited = running;
      const {layout, choice} = state;
      if (layout && choice) await run("Rendering", (job) => onChoice(layout, choice, job));
    }),
  });
}
