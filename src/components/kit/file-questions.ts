// Some files are refused until the reader answers a question, which the command line would take as a flag.
import {option} from "../../lib/base/errors.js";
import {USUAL_UNITS} from "../../lib/layout/formats/dxf/units.js";
import type {FileChoices} from "../../lib/layout/read.js";

export interface Question {
  /** The refusal, worded for buttons. */
  readonly message: string;
  readonly answers: readonly (readonly [label: string, choices: FileChoices])[];
}

/** The question that a refusal asks, if any. */
export function questionIn(message: string): Question | undefined {
  const asks = (name: keyof FileChoices): boolean => message.includes(option(name));
  const reworded = (name: keyof FileChoices, words: string): string => message.replace(option(name), words);
  if (asks("allowMissingCells")) {
    const answers = [["Open it without the missing cells", {allowMissingCells: true}]] as const;
    return {message: reworded("allowMissingCells", "the button below"), answers};
  }
  if (asks("unit")) {
    return {
      message: reworded("unit", "a button below"),
      answers: USUAL_UNITS.map((unit) => [`It is in ${unit}`, {unit}]),
    };
  }
  if (!asks("member")) return undefined;
  const quoted = message.slice(message.indexOf(" layouts: ")).match(/"(?:[^"\\]|\\.)*"/g) ?? [];
  const answers = quoted.map((name) => [`Open ${name}`, {member: JSON.parse(name)}] as const);
  return {message: reworded("member", "a button below"), answers};
}
