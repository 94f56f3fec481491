// A study's text, as a form reads and changes it. Comments and layout that a change does not touch stay as they are.
import {applyEdits, type JSONPath, modify} from "jsonc-parser";
import {linesOfValues, valueAt, valueOfText} from "../../fidelity/study/places.js";
import type {Study} from "../../fidelity/study/schema.js";

export const textOf = (study: Study): string => `${JSON.stringify(study, null, 2)}\n`;

/** Throws for a mistake of syntax. Nothing else is checked. */
export function valueIn(text: string, file: string): unknown {
  linesOfValues(text, file);
  return valueOfText(text);
}

/** Undefined takes a value away. */
export type Change = readonly [path: JSONPath, value: unknown];

/** An empty one of these means nothing, or is refused. */
const DROPPED_WHEN_EMPTY = ["writer", "budget"];

export function changed(text: string, changes: readonly Change[]): string {
  const apply = (before: string, [path, value]: Change): string =>
    value === undefined && valueAt(valueOfText(before), path) === undefined
      ? before
      : applyEdits(before, modify(before, path, value, {formattingOptions: {insertSpaces: true, tabSize: 2}}));
  const after = changes.reduce(apply, text);
  const empty = DROPPED_WHEN_EMPTY.filter((key) => JSON.stringify(valueAt(valueOfText(after), [key])) === "{}");
  return empty.reduce((before, key) => apply(before, [[key], undefined]), after);
}

const RANGE_AS_JSON = /^\{"from":([\d.]+),"to":([\d.]+)\}$/;
const RANGE_AS_TEXT = /^([\d.]+)\s+to\s+([\d.]+)$/;

/** A value or a list of them, as one types it in a field. */
export function listText(value: unknown): string {
  return [value ?? []]
    .flat()
    .map((item) => (typeof item === "object" ? JSON.stringify(item).replace(RANGE_AS_JSON, "$1 to $2") : String(item)))
    .join(", ");
}

/** The way back. What is neither a number nor JSON stays text, for the study's check to judge. */
export function listOfText(text: string): unknown {
  const items = (text.match(/\{[^}]*\}|\[[^\]]*\]|[^,\s][^,]*/g) ?? []).map((item) => {
    try {
      return JSON.parse(item.trim().replace(/^\./, "0.").replace(RANGE_AS_TEXT, '{"from":$1,"to":$2}'));
    } catch {
      return item.trim();
    }
  });
  return items.length > 1 ? items : items[0];
}
