// The picker's controls. They hold what the reader wants, which runs ahead of what is on show.
import {InputError} from "../../lib/base/errors.js";
import {type Grid, stampCount} from "../../lib/layout/grid.js";
import type {LayoutSummary} from "../../lib/layout/summary.js";
import {parseLength} from "../../lib/layout/window.js";
import {layerControls} from "./choice-controls.js";
import {type Control, controls, field, select, toggle} from "./controls.js";
import {without} from "./fit-choice.js";
import {length} from "./format.js";
import type {Choice} from "./layout.js";

export interface ChoiceForm extends HTMLElement {
  /** What it leaves out is to be suggested. Throws for a field that cannot be understood. */
  read(): Partial<Choice>;
  /** Fills in what has been settled. A field that is being typed in is left alone. */
  show(summary: LayoutSummary, choice: Choice, window: Grid): void;
}

const MIRRORS = {x: "left to right", y: "top to bottom"};

function parseMagnification(text: string): number {
  const times = Number(text.replace(/[x×]\s*$/i, ""));
  if (times > 0 && Number.isFinite(times)) return times;
  throw new InputError(`The magnification must be a number greater than zero, such as 4, not "${text}".`);
}

function parseIndex(text: string): number {
  if (/^\d+$/.test(text.trim())) return Number(text);
  throw new InputError(`A stamp's number is a whole number from 0, not "${text}".`);
}

const PARSERS = {pixel: parseLength, magnify: parseMagnification, column: parseIndex, row: parseIndex};
type Typed = keyof typeof PARSERS;

export function choiceForm(has: {pixel: boolean; stamps: boolean; mask: boolean}, onEdit: () => void): ChoiceForm {
  let wanted: Partial<Choice> = {};
  /** Texts that were entered since the last choice was settled. */
  const typed = new Map<Typed, string>();
  const STAMP = ["column", "row"] as const;

  /** `lapsing` is what the change makes meaningless. */
  function edit(change: Partial<Choice>, ...lapsing: (keyof Choice)[]): void {
    wanted = {...without(wanted, ...lapsing), ...change};
    for (const key of lapsing) typed.delete(key as Typed);
    onEdit();
  }
  /** The text that each field had when it was last entered or filled in. */
  const resting = new Map<Control<string>, string>();
  function typedField(key: Typed, options: Omit<Parameters<typeof field>[0], "value">, ...lapsing: (keyof Choice)[]) {
    const control = field({...options, value: ""}, (text) => {
      typed.set(key, text);
      resting.set(control, text);
      edit({}, ...lapsing);
    });
    return control;
  }
  function fill(control: Control<string>, text: string): void {
    if (control.matches(":focus-within") && control.value !== resting.get(control)) return;
    control.value = text;
    resting.set(control, text);
  }

  const layers = controls();
  const pixel = typedField("pixel", {label: "Pixel", size: 7}, ...STAMP);
  const indices = STAMP.map((key, i) => typedField(key, {label: `Stamp ${"XY"[i]}`, type: "number", size: 5}));
  const mirror = select<Choice["mirror"]>(
    {label: "Mirror", values: [undefined, "x", "y"], format: (axis) => (axis ? MIRRORS[axis] : "none")},
    (axis) => edit({mirror: axis}, ...STAMP),
  );
  const magnify = typedField("magnify", {label: "Magnify", size: 5}, ...STAMP);
  const invert = toggle({label: "Invert tone"}, (on) => edit({invert: on}));
  const element = controls(
    layers,
    ...(has.pixel ? [pixel] : []),
    ...(has.stamps ? indices : []),
    ...(has.mask ? [mirror, magnify, invert] : []),
  );
  element.hidden = true;

  let listed: LayoutSummary | undefined;
  const show: ChoiceForm["show"] = (summary, choice, window) => {
    if (summary !== listed || choice.cell !== wanted.cell || choice.layer !== wanted.layer) {
      const focused = layers.querySelector(":focus")?.ariaLabel;
      const onCell = (cell: string) => edit({cell}, "layer", ...STAMP);
      layers.replaceChildren(...layerControls(summary, choice, onCell, (layer) => edit({layer}, ...STAMP)));
      [...layers.querySelectorAll<HTMLElement>("input, select")].find(({ariaLabel}) => ariaLabel === focused)?.focus();
    }
    [listed, wanted] = [summary, choice];
    typed.clear();
    fill(pixel, length(choice.pixel).replaceAll(",", ""));
    fill(magnify, String(choice.magnify ?? 1));
    for (const [i, count] of stampCount(window).entries()) {
      fill(indices[i], String(choice[STAMP[i]]));
      Object.assign(indices[i].querySelector("input") as HTMLElement, {min: 0, max: count - 1});
      indices[i].title = `From 0 to ${count - 1}`;
    }
    [mirror.value, invert.value, element.hidden] = [choice.mirror, choice.invert ?? false, false];
  };
  const read = () => ({...wanted, ...Object.fromEntries([...typed].map(([key, text]) => [key, PARSERS[key](text)]))});
  return Object.assign(element, {read, show});
}
