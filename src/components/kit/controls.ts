// Each control is an element with a `value`. The reader's changes call `onInput`, then bubble up as `input` events.
import {html} from "htl";
import {keepInAddress} from "./address/state.js";
import {fixed, significant} from "./format.js";

export interface Control<Value> extends HTMLElement {
  /** Setting it from code does not call `onInput`. */
  value: Value;
}

export type Listener<Value> = (value: Value) => void;

/** How a control stands in the address: under its label, as text. `read` gives nothing for a text that it cannot take. */
interface Spelling<Value> {
  readonly label: string;
  write(value: Value): string;
  read(text: string): {value: Value} | undefined;
}

function control<Value>(
  element: HTMLElement,
  spelling: Spelling<Value>,
  get: () => Value,
  set: Listener<Value>,
  onInput?: Listener<Value>,
) {
  const changed = keepInAddress(element, {
    name: spelling.label,
    get: () => spelling.write(get()),
    set(text) {
      const found = spelling.read(text);
      if (!found || spelling.write(get()) === text) return;
      set(found.value);
      element.dispatchEvent(new Event("input", {bubbles: true}));
    },
  });
  element.addEventListener("input", () => {
    changed();
    onInput?.(get());
  });
  return Object.defineProperty(element, "value", {get, set}) as Control<Value>;
}

function spellingOf<Value>({label, values, format = String}: ChoiceOptions<Value>): Spelling<Value> {
  const write = (value: Value): string => (typeof value === "object" ? format(value) : String(value));
  return {label, write, read: (text) => values.map((value) => ({value})).find(({value}) => write(value) === text)};
}

export interface SliderOptions {
  readonly label: string;
  readonly value: number;
  readonly min?: number;
  readonly max?: number;
  readonly step?: number;
  /** In place of a range: the only values, evenly spaced along the slider. */
  readonly values?: readonly number[];
  format?(value: number): string;
}

export function slider(options: SliderOptions, onInput?: Listener<number>): Control<number> {
  const {label, values, min = 0, max = 1, step = (max - min) / 100, format = (v) => significant(v, 4)} = options;
  const range = values ? {min: 0, max: values.length - 1, step: 1} : {min, max, step};
  const input = html<HTMLInputElement>`<input type="range" aria-label=${label} ${range}>`;
  const shown = html`<span class="control-value" aria-hidden="true"></span>`;
  const get = (): number => values?.[input.valueAsNumber] ?? input.valueAsNumber;
  const show = (): void => {
    shown.textContent = input.ariaValueText = format(get());
  };
  const set = (value: number): void => {
    input.valueAsNumber = values ? values.findLastIndex((v) => v <= value) : value;
    show();
  };
  input.oninput = show;
  set(options.value);
  const read = (text: string) =>
    Number.isFinite(Number.parseFloat(text)) ? {value: Number.parseFloat(text)} : undefined;
  return control(
    html`<label class="control slider"><span>${label}</span>${input}${shown}</label>`,
    {label, write: String, read},
    get,
    set,
    onInput,
  );
}

export interface ChoiceOptions<Value> {
  readonly label: string;
  readonly values: readonly Value[];
  /** Default: the first. */
  readonly value?: Value;
  format?(value: Value): string;
}

let groups = 0;

/** For two to five short choices, all in sight. */
export function radios<Value>(options: ChoiceOptions<Value>, onInput?: Listener<Value>): Control<Value> {
  const {label, values, value = values[0], format = String} = options;
  const name = `radios-${++groups}`;
  const inputs = values.map((v) => html<HTMLInputElement>`<input type="radio" name=${name} checked=${v === value}>`);
  const choices = inputs.map((input, i) => html`<label>${input}<span>${format(values[i])}</span></label>`);
  const element = html`<div class="control" role="radiogroup" aria-label=${label}>
    <span>${label}</span><div class="segments">${choices}</div>
  </div>`;
  const set = (chosen: Value): void => {
    for (const [i, input] of inputs.entries()) input.checked = values[i] === chosen;
  };
  return control(element, spellingOf(options), () => values[inputs.findIndex(({checked}) => checked)], set, onInput);
}

export function select<Value>(options: ChoiceOptions<Value>, onInput?: Listener<Value>): Control<Value> {
  const {label, values, value = values[0], format = String} = options;
  const input = html<HTMLSelectElement>`<select aria-label=${label}></select>`;
  for (const v of values) input.add(new Option(format(v), typeof v === "object" ? format(v) : String(v)));
  const set = (chosen: Value): void => {
    input.selectedIndex = values.indexOf(chosen);
  };
  set(value);
  const element = html`<label class="control"><span>${label}</span>${input}</label>`;
  return control(element, spellingOf(options), () => values[input.selectedIndex], set, onInput);
}

export function toggle(options: {label: string; value?: boolean}, onInput?: Listener<boolean>): Control<boolean> {
  const input = html<HTMLInputElement>`<input type="checkbox" checked=${options.value ?? false}>`;
  const set = (value: boolean): void => {
    input.checked = value;
  };
  const element = html`<label class="control toggle">${input}<span>${options.label}</span></label>`;
  return control(element, spellingOf({...options, values: [false, true]}), () => input.checked, set, onInput);
}

/** Text that counts once it is entered, not at every key. */
export function field(
  {label, value, size = 10, type = "text"}: {label: string; value: string; size?: number; type?: "text" | "number"},
  onInput?: Listener<string>,
): Control<string> {
  // Beside the text there is padding and, for a number, the browser's two arrows.
  const width = size + (type === "number" ? 6 : 3);
  const input = html<HTMLInputElement>`<input type=${type} aria-label=${label} value=${value} spellcheck="false"
    autocomplete="off" style=${{width: `${width}ch`}}>`;
  const element = html`<label class="control"><span>${label}</span>${input}</label>`;
  element.classList.toggle("number", type === "number");
  input.oninput = (event) => event.stopPropagation();
  input.onchange = () => element.dispatchEvent(new Event("input", {bubbles: true}));
  const set = (text: string): void => {
    input.value = text;
  };
  return control(element, {label, write: String, read: (text) => ({value: text})}, () => input.value, set, onInput);
}

export function button(label: string, onClick: () => void): HTMLButtonElement {
  return html<HTMLButtonElement>`<button type="button" onclick=${() => onClick()}>${label}</button>`;
}

/** A line of controls or readouts, which wraps. */
export function controls(...parts: Node[]): HTMLElement {
  return html`<div class="controls">${parts}</div>`;
}

export interface Readout extends HTMLElement {
  /** `tone` is the class of a colour, such as "exact" or what `severity` gives. */
  set(value: number | string, tone?: string): void;
}

/** A labelled number that follows a figure. Tests find it by `name`, and read its value in full. */
export function readout(name: string, label: string | Node, format: (value: number) => string = fixed): Readout {
  const output = html`<output data-readout=${name} aria-live="off">–</output>`;
  const set: Readout["set"] = (value, tone = "") => {
    output.textContent = typeof value === "number" ? format(value) : value;
    output.dataset.value = String(value);
    output.className = tone;
  };
  return Object.assign(html`<label class="readout"><span>${label}</span>${output}</label>`, {set});
}
