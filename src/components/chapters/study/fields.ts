// Controls that each stand for one value in the study's text, and follow it when the text is edited.
import type {JSONPath} from "jsonc-parser";
import {type Change, listOfText, listText, valueIn} from "../../../lib/chapters/study/text.js";
import {valueAt} from "../../../lib/fidelity/study/places.js";
import type {Study} from "../../../lib/fidelity/study/schema.js";
import {type Control, field} from "../../kit/controls.js";
import type {Desk, State} from "./desk.js";

/** What a study holds, right or wrong. Undefined while its text is not JSON. */
export function draftIn({text, name}: State): Partial<Study> | undefined {
  try {
    const value = valueIn(text, name);
    return typeof value === "object" && value && !Array.isArray(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** Sets a control whenever its value in the study changes, and so never under the hand that types in it. */
export function bind<Value>(desk: Desk, control: Control<Value>, read: (draft: Partial<Study>) => Value) {
  let shown: Value | undefined;
  desk.watch((state) => {
    const draft = draftIn(state);
    const value = draft && read(draft);
    if (draft && (value !== shown || !control.matches(":focus-within"))) control.value = value as Value;
    shown = value;
  });
  return control;
}

export interface ListField {
  readonly label: string;
  readonly path: JSONPath;
  /** What holds while it is empty. */
  readonly usual?: string;
  readonly size?: number;
  /** Other places where a study may hold the same. The field shows the first, and an edit takes them away. */
  elsewhere?(draft: Partial<Study>): JSONPath[];
  toText?(value: unknown): string;
  fromText?(text: string): unknown;
}

/** One value, or several with commas between them. */
export function listField(desk: Desk, options: ListField): HTMLElement {
  const {label, path, usual = "", size = 10, elsewhere, toText = listText, fromText = listOfText} = options;
  const control = field({label, value: "", size}, (text) => {
    const others = elsewhere?.(draftIn(desk.now) ?? {}) ?? [];
    desk.edit(...others.map((other): Change => [other, undefined]), [path, fromText(text)]);
  });
  control.querySelector("input")?.setAttribute("placeholder", usual);
  return bind(desk, control, (draft) =>
    toText([path, ...(elsewhere?.(draft) ?? [])].map((at) => valueAt(draft, at)).find((value) => value !== undefined)),
  );
}
