import {html} from "htl";
import {InputError} from "../../lib/base/errors.js";
import {PATTERN_NAMES, type PatternName} from "../../lib/layout/patterns/index.js";
import type {FileChoices} from "../../lib/layout/read.js";
import {isAskedFor, keepInAddress} from "./address/state.js";
import {choiceForm} from "./choice-form.js";
import {button, controls} from "./controls.js";
import {fileButton, onDrop} from "./drop.js";
import {whenNeeded} from "./figure.js";
import {questionIn} from "./file-questions.js";
import {fitChoice} from "./fit-choice.js";
import {type Choice, type OpenLayout, openLayout, type Source, servedFile, servedName, sourceName} from "./layout.js";
import {type LayoutLink, patternNamed, readLayoutLink, writeLayoutLink} from "./layout-link.js";
import {coalesce, inWords, type Job, notice, progress} from "./notice.js";
import {forget, recall, remember, rememberChoice} from "./remembered.js";

export interface PickerOptions {
  /** What opens if the reader has no layout open, and `micropixel notebook` was given none. Default: nothing. */
  readonly pattern?: PatternName;
  /** The first choice in that pattern. What it leaves out is suggested. */
  readonly choice?: Partial<Choice>;
  /** False leaves out the choice of stamp. */
  readonly stamps?: boolean;
  /** False leaves out the pixel's size, where the page has its own control for that. */
  readonly pixel?: boolean;
  /** Adds tone inversion, mirroring and magnification. */
  readonly mask?: boolean;
  /** They are dimmed whenever they are not what the picker's controls ask for. */
  readonly results?: readonly HTMLElement[];
  /** Hears the same, for results that need more than dimming. */
  onOutdated?(outdated: boolean): void;
  /** Sees each file first, and returns true for one that is not to be opened as a layout. */
  takes?(file: File): boolean;
  /** May add to what is wanted of a layout, before the rest is suggested. */
  complete?(layout: OpenLayout, wanted: Partial<Choice>, job: Job): Promise<Partial<Choice>>;
}

export interface Picker extends HTMLElement {
  readonly layout?: OpenLayout;
  readonly choice?: Choice;
  /** Its progress bars, errors and notes, which a page may move elsewhere. */
  readonly status: HTMLElement;
  /** Opens the reader's layout, the served file or the pattern now, without waiting to be scrolled to. */
  start(): Promise<void>;
  /** Opens what a link names. For a file that is not at hand it says so, and ends once the reader has opened any. */
  follow(link: LayoutLink): Promise<void>;
  /** Without a column and a row, a busy stamp is suggested. */
  choose(wanted: Partial<Choice>): Promise<void>;
  /** Calls back again with the same choice, as after a change of method. */
  refresh(): Promise<void>;
}

interface Opening {
  readonly name: string;
  get(job: Job): Source | Promise<Source>;
  readonly choice?: Partial<Choice>;
  readonly choices?: FileChoices;
  /** Whether the reader chose it here, so that it is to follow them. */
  readonly chosen?: boolean;
}

const openingOf = (source: Source): Opening => ({name: sourceName(source), get: () => source});

/**
 * Opens a file, dropped anywhere on the page, or a pattern, and lets the reader choose a stamp of it. `onChoice` runs
 * under the picker's progress bar, and what it throws is shown there. A file that is refused disturbs nothing.
 */
export function layoutPicker(
  options: PickerOptions,
  onChoice: (layout: OpenLayout, choice: Choice, job: Required<Job>) => unknown,
): Picker {
  const {pattern, stamps = true, pixel = true, mask = false, results = [], takes, complete} = options;
  const state: {layout?: OpenLayout; choice?: Choice; summary?: OpenLayout["summary"]} = {};
  const [opening, drawing] = [progress(), progress()];
  const name = html`<strong class="picker-name"></strong>`;
  const [notes, remarks] = [html`<div class="picker-remarks"></div>`, html`<div class="picker-remarks"></div>`];
  const form = choiceForm({stamps, pixel, mask}, () => ask(form.read, true));
  const keptNote = html`<span class="picker-kept" hidden>Kept in this browser for every page. ${button("Forget it", forgetLayout)}</span>`;
  let running: Promise<unknown> | undefined;
  /** Whether the controls ask for something that has not been settled. */
  let ahead = false;
  let keptName: string | undefined;
  let awaited: (LayoutLink & {done(): void}) | undefined;

  function setOutdated(outdated: boolean): void {
    for (const result of results) Object.assign(result, {inert: outdated}).classList.toggle("outdated", outdated);
    options.onOutdated?.(outdated);
  }

  async function resolve(layout: OpenLayout, wanted: Partial<Choice>, job: Job) {
    const whole = [wanted.cell, wanted.layer, wanted.pixel, wanted.column, wanted.row].every((v) => v !== undefined);
    const choice = {...(whole ? {} : await layout.suggest(wanted, job)), ...wanted} as Choice;
    const same = layout === state.layout && choice.cell === state.choice?.cell;
    const summary = (same && state.summary) || (await layout.summarize(choice.cell, job));
    const window = await layout.window(choice, job);
    job.signal?.throwIfAborted();
    return {layout, choice, summary, window};
  }

  function adopt({window, ...next}: Awaited<ReturnType<typeof resolve>>, byReader?: boolean): void {
    Object.assign(state, next);
    ahead = false;
    form.show(next.summary, next.choice, window);
    keptNote.hidden = next.layout.name !== keptName || typeof next.layout.source === "string";
    if (byReader) changed();
    if (byReader && next.layout.name === keptName) void rememberChoice(keptName, next.choice);
  }

  async function draw(prepare?: (job: Job) => Promise<void>): Promise<void> {
    setOutdated(true);
    running = drawing.run("Rendering", async (job) => {
      await prepare?.(job);
      await onChoice(state.layout as OpenLayout, state.choice as Choice, job);
      job.signal.throwIfAborted();
      setOutdated(false);
    });
    await running;
  }

  async function ask(wanted: () => Partial<Choice>, byReader = false): Promise<void> {
    const {layout} = state;
    if (!layout) return;
    ahead ||= byReader;
    if (byReader) opening.dismiss();
    if (!awaited) notes.replaceChildren();
    await draw(async (job) => {
      const asked = wanted();
      adopt(await resolve(layout, (await complete?.(layout, asked, job)) ?? asked, job), byReader);
    });
  }

  async function load(what: Opening, job: Job): Promise<OpenLayout> {
    return openLayout(await what.get(job), {...job, ...what.choices}).catch((error) => {
      const question = error instanceof InputError ? questionIn(error.message) : undefined;
      if (question) {
        const answers = question.answers.map(([text, answer]) =>
          button(text, () => open({...what, choices: {...what.choices, ...answer}})),
        );
        opening.offer(controls(...answers));
        error.message = question.message;
      }
      throw error;
    });
  }

  async function open(what: Opening): Promise<void> {
    const opened = await opening.run(`Opening ${what.name}`, async (job) => {
      const layout = await load(what, job);
      try {
        const link = what.chosen && typeof layout.source !== "string" ? awaited : undefined;
        const asked = link?.choice ?? what.choice ?? {};
        const {choice, notes: said} = await fitChoice(layout, (await complete?.(layout, asked, job)) ?? asked, job);
        if (link && link.name !== layout.name)
          said.unshift(`The link was made for ${link.name}, and this is ${layout.name}.`);
        return {next: await resolve(layout, choice, job), said};
      } catch (error) {
        layout.close();
        throw error;
      }
    });
    if (!opened) return;
    const {layout, choice} = opened.next;
    drawing.clear();
    state.layout?.close();
    name.textContent = layout.name;
    notes.replaceChildren(...opened.said.map((note) => notice(note)));
    remarks.replaceChildren(...layout.warnings.slice(0, 5).map((warning) => notice(inWords(warning), "warning")));
    const link = awaited;
    awaited = undefined;
    adopt(opened.next, what.chosen);
    await Promise.all([draw(), what.chosen && keep(layout, choice)]);
    link?.done();
  }

  async function keep(layout: OpenLayout, choice: Choice): Promise<void> {
    const {source, choices} = layout;
    const kept = await remember({source, choices, choice});
    keptName = kept ? layout.name : undefined;
    if (state.layout === layout) keptNote.hidden = !kept || typeof source === "string";
  }

  async function forgetLayout(): Promise<void> {
    await forget();
    keptName = undefined;
    keptNote.hidden = true;
    notes.replaceChildren(notice(`${state.layout?.name} is no longer kept. It stays open until you leave this page.`));
  }

  /** What can be opened with no help from the reader, the likeliest first. */
  async function atHand(): Promise<Opening[]> {
    const [kept, served] = [await recall(), servedName()];
    keptName = kept && sourceName(kept.source);
    return [
      ...(kept ? [{...kept, ...openingOf(kept.source)}] : []),
      ...(served ? [{name: served, get: (job: Job) => servedFile(served, job)}] : []),
    ];
  }

  let started = false;
  async function start(): Promise<void> {
    if (started || isAskedFor(element)) return;
    started = true;
    element.ariaBusy = "true";
    // Without a pattern of its own, a figure is only for the reader's files.
    const first = (await atHand()).find((one) => pattern || !patternNamed(one.name));
    element.ariaBusy = null;
    if (opening.isRunning() || state.layout) return;
    if (first) await open(first);
    else if (pattern) await open({...openingOf(pattern), choice: options.choice});
  }

  async function follow({name: wanted, choice}: LayoutLink): Promise<void> {
    started = true;
    awaited?.done();
    awaited = undefined;
    const [{layout}, known] = [state, patternNamed(wanted)];
    element.ariaBusy = "true";
    const found = (await atHand()).find((one) => one.name === wanted) ?? (known && openingOf(known));
    element.ariaBusy = null;
    if (layout?.name === wanted) return ask(() => choice);
    if (found) return open({...found, choice});
    notes.replaceChildren(notice(`This link shows ${wanted}. Open that file or drop it here, and the view returns.`));
    await new Promise<void>((done) => {
      awaited = {name: wanted, choice, done};
    });
  }

  const choose = (source: Source): Promise<void> => open({...openingOf(source), chosen: true});
  const patterns = PATTERN_NAMES.map((known) => button(known, () => choose(known)));
  const status = html`<div class="picker-status">${opening}${drawing}${notes}</div>`;
  const element = html`<div class="picker">
    <div class="picker-source">
      <span class="picker-file">${fileButton("Open a layout…", ([file]) => takes?.(file) || choose(file))}
        <span>or drop one on the page. It stays on this machine.</span></span>
      <span class="picker-patterns" role="group" aria-label="Patterns"><span>Patterns</span>${patterns}</span>
    </div>
    <div class="picker-title">${name}${keptNote}</div>${form}${status}${remarks}
  </div>`;
  const changed = keepInAddress(element, {
    name: "layout",
    get: () => (state.layout && state.choice ? writeLayoutLink({name: state.layout.name, choice: state.choice}) : ""),
    set: (text) => follow(readLayoutLink(text)),
  });
  onDrop(element, ([file]) => {
    if (takes?.(file)) return;
    element.scrollIntoView({block: "start"});
    void choose(file);
  });
  setOutdated(true);
  whenNeeded(element, () => void start());
  Object.defineProperties(element, {layout: {get: () => state.layout}, choice: {get: () => state.choice}});
  return Object.assign(element, {
    status,
    start,
    follow,
    choose: (wanted: Partial<Choice>) => ask(() => wanted),
    refresh: coalesce(async () => {
      setOutdated(true);
      // Work under way may be settling a choice, and must not be cancelled.
      for (let last: unknown; last !== running; await last) last = running;
      // Controls that were refused are refused again, so that their error stays.
      if (ahead) await ask(form.read, true);
      else if (state.layout) await draw();
    }),
  });
}
