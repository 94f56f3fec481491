// The study as a form. Its text is the one truth: each control reads it and changes it.
import {html} from "htl";
import {type Change, listOfText, listText} from "../../../lib/chapters/study/text.js";
import {COSTS, LIMITED, type Limited} from "../../../lib/fidelity/budget.js";
import type {Study} from "../../../lib/fidelity/study/schema.js";
import {tidy} from "../../../lib/layout/window.js";
import {PRINT_ERRORS} from "../../../lib/optics/tally.js";
import {methods} from "../../../lib/raster/methods/index.js";
import type {Method} from "../../../lib/raster/methods/method.js";
import {COST_NAMES, limitOf, MEASURES} from "../../../lib/report/measures.js";
import {codeEditor} from "../../kit/code-editor.js";
import {controls, field, select, toggle} from "../../kit/controls.js";
import {errorNotice} from "../../kit/notice.js";
import type {Desk} from "./desk.js";
import {bind, draftIn, listField} from "./fields.js";
import {sourceFields} from "./source-fields.js";

const listIn = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);

function writerFields(desk: Desk): HTMLElement {
  const pixels = ({sources}: Partial<Study>) => [["pixel"], ...listIn(sources).map((_, i) => ["sources", i, "pixel"])];
  const sizes = (value: unknown): unknown[] => (Array.isArray(listIn(value)[0]) ? listIn(value) : value ? [value] : []);
  const at = (key: string) => ["writer", key];
  return controls(
    listField(desk, {label: "Pixel sizes", path: at("pixel"), usual: "100 nm", size: 14, elsewhere: pixels}),
    listField(desk, {label: "Levels", path: at("levels"), usual: "any", size: 7}),
    listField(desk, {
      label: "Passes",
      path: at("passes"),
      usual: "1",
      size: 6,
      elsewhere: () => [["optics", "passes"]],
    }),
    listField(desk, {
      label: "Stamps",
      path: at("stamp"),
      usual: "512x2048",
      elsewhere: () => [["stamp"]],
      toText: (value) => listText(sizes(value).map((size) => listIn(size).join("x") || size)),
      fromText: (text) => listOfText(text.replace(/(\d+)\s*[x×]\s*(\d+)/gi, "[$1, $2]")),
    }),
    listField(desk, {label: "Stamp period", path: at("period"), usual: "none", size: 6}),
  );
}

function opticsFields(desk: Desk): HTMLElement {
  const on = toggle({label: "Simulate the print, for errors in nm"}, (wanted) =>
    desk.edit(
      [["optics"], wanted ? {} : undefined],
      ...(wanted ? [] : [[["writer", "correct"], undefined] as Change]),
      ...(wanted ? [] : PRINT_ERRORS.map((key): Change => [["budget", key], undefined])),
    ),
  );
  const fields = controls(
    listField(desk, {label: "Wavelength", path: ["optics", "wavelength"], usual: "assumed", size: 7}),
    listField(desk, {label: "NA", path: ["optics", "na"], usual: "assumed", size: 7}),
    listField(desk, {label: "Or a spot of", path: ["optics", "spot"], usual: "none", size: 7}),
    listField(desk, {
      label: "Corrections (off, fast, fit)",
      path: ["writer", "correct"],
      usual: "off",
      size: 11,
      elsewhere: () => [["optics", "correct"]],
    }),
  );
  bind(desk, on, ({optics}) => {
    fields.hidden = !optics;
    return optics !== undefined;
  });
  return controls(on, fields);
}

/** The values that a method is first tried with. */
const FIRST_TRIED: Readonly<Record<string, number[]>> = {table: [16, 64, 256], supersample: [1, 2]};

function methodFields(desk: Desk, {name, parameters}: Method): HTMLElement {
  const entries = (draft = draftIn(desk.now)) => listIn(draft?.methods) as (string | Record<string, unknown> | null)[];
  const isThis = (entry: ReturnType<typeof entries>[0]): boolean =>
    (typeof entry === "string" ? entry : entry?.method) === name;
  const offered = parameters.filter((parameter) => parameter.name in FIRST_TRIED);
  const first = {method: name, ...Object.fromEntries(offered.map(({name: key}) => [key, FIRST_TRIED[key]]))};
  const on = toggle({label: name}, (wanted) => {
    const others = entries().filter((entry) => !isThis(entry));
    desk.edit([["methods"], wanted ? [...others, offered.length > 0 ? first : name] : others]);
  });
  const fields = offered.map(({name: key, label, default: usual}) => {
    const control = field({label, value: "", size: 11}, (text) => {
      const index = entries().findIndex(isThis);
      const value = listOfText(text);
      desk.edit(
        entries()[index] === name
          ? [["methods", index], {method: name, [key]: value}]
          : [["methods", index, key], value],
      );
    });
    Object.assign(control.querySelector("input") as HTMLElement, {
      ariaLabel: `${label} of ${name}`,
      placeholder: usual,
    });
    return bind(desk, control, (draft) => {
      const entry = entries(draft).find(isThis);
      control.hidden = entry === undefined;
      return listText(typeof entry === "object" ? entry?.[key] : undefined);
    });
  });
  bind(desk, on, (draft) => entries(draft).some(isThis));
  return html`<div class="study-method">${on}${fields}</div>`;
}

function limitField(desk: Desk, key: Limited, complaint: HTMLElement): HTMLElement {
  const {label, unit, scale} = MEASURES[key];
  const control = field(
    {label: `${label} ≤${unit === MEASURES.maxError.unit ? "" : ` (${unit})`}`, value: "", size: 5},
    (text) => {
      try {
        desk.edit([["budget", key], text.trim() === "" ? undefined : limitOf(key, text)]);
      } catch (error) {
        control.value = shownIn(draftIn(desk.now) ?? {});
        complaint.replaceChildren(errorNotice(error));
      }
    },
  );
  function shownIn({budget, optics}: Partial<Study>): string {
    const limit = budget?.[key];
    control.hidden = !optics && limit === undefined && PRINT_ERRORS.some((inNanometres) => inNanometres === key);
    return typeof limit === "number" ? String(tidy(limit * scale)) : listText(limit);
  }
  return bind(desk, control, shownIn);
}

function budgetFields(desk: Desk): HTMLElement {
  const complaint = html`<div></div>`;
  desk.watch(() => complaint.replaceChildren());
  const cost = select({label: "Cheapest by", values: COSTS, format: (key) => COST_NAMES[key].label}, (key) =>
    desk.edit([["cost"], key]),
  );
  const verify = toggle({label: "Check the answer on every stamp"}, (on) =>
    desk.edit([["verify"], on ? undefined : false]),
  );
  return html`<div class="study-group">
    ${controls(...LIMITED.map((key) => limitField(desk, key, complaint)))}
    ${controls(
      bind(desk, cost, (draft) => draft.cost ?? "fragments"),
      bind(desk, verify, (draft) => draft.verify !== false),
    )}${complaint}</div>`;
}

/** Milliseconds after the last key before the text counts. */
const TYPING = 300;

function textEditor(desk: Desk, run: () => unknown): HTMLElement {
  let timer: number | undefined;
  function commit(): void {
    if (timer === undefined) return;
    clearTimeout(timer);
    timer = undefined;
    desk.set({text: editor.text});
  }
  function onEdit(): void {
    clearTimeout(timer);
    timer = window.setTimeout(commit, TYPING);
  }
  function onApply(): void {
    commit();
    run();
  }
  const editor = codeEditor("The study's text", {onEdit, onApply});
  editor.addEventListener("focusout", commit);
  const element = html<HTMLDetailsElement>`<details><summary>The same as text, with every setting</summary>${editor}</details>`;
  desk.watch((state) => {
    if (timer === undefined && editor.text !== state.text) editor.text = state.text;
    // The form cannot mend what it cannot read.
    if (!draftIn(state)) element.open = true;
  });
  return element;
}

export function studyForm(desk: Desk, run: () => unknown): HTMLElement {
  const part = (title: string, ...content: Node[]) =>
    html<HTMLFieldSetElement>`<fieldset><legend>${title}</legend><div class="study-group">${content}</div></fieldset>`;
  const parts = [
    part("Layout", sourceFields(desk)),
    part("Writers", writerFields(desk), opticsFields(desk)),
    part("Methods", html`<div class="study-methods">${methods.map((method) => methodFields(desk, method))}</div>`),
    part("Budget", budgetFields(desk)),
  ];
  desk.watch((state) => parts.map((one) => one.toggleAttribute("disabled", !draftIn(state))));
  return html`<div class="study-settings">${parts}${textEditor(desk, run)}</div>`;
}
