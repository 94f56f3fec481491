import type {z} from "zod";
import {InputError} from "../../base/errors.js";
import type {Method} from "../../raster/methods/method.js";
import {linesOfValues, type Path, pathText, valueAt, valueOfText} from "./places.js";
import {type Study, studySchema} from "./schema.js";

/** A checked study, which can still say where each of its values stands. */
export interface ParsedStudy {
  readonly study: Study;
  /** The user's methods that it names. */
  readonly own?: readonly Method[];
  /** Such as "study.json, line 4, sources[0].layer". */
  place(path: Path): string;
}

const MOST_MISTAKES = 10;

/** A study that is yet to be checked. The methods that it names must be loaded first, as their parameters are in them. */
export interface Draft {
  readonly value: unknown;
  place(path: Path): string;
}

function draftOf(value: unknown, where: (path: Path) => string): Draft {
  return {value, place: (path) => (path.length > 0 ? `${where(path)}, ${pathText(path)}` : where(path))};
}

/** From a study file's text. */
export function readDraft(text: string, file = "The study"): Draft {
  const lines = linesOfValues(text, file);
  return draftOf(valueOfText(text), (path) => {
    // A missing key is placed at the object that lacks it.
    const depth = path.findLastIndex((_, i) => lines.has(pathText(path.slice(0, i + 1))));
    return `${file}, line ${lines.get(pathText(path.slice(0, depth + 1)))}`;
  });
}

/** From a study that was made in code. */
export const draftStudy = (value: unknown): Draft => draftOf(value, () => "The study");

/** A refusal lists each mistake with its place and the values allowed. */
export function checkDraft({value, place}: Draft, own: readonly Method[] = []): ParsedStudy {
  const {data, error} = studySchema(own).safeParse(value);
  // Fragments, the usual cost, would take a correction to be free.
  if (data) return {study: data.writer?.correct ? {...data, cost: data.cost ?? "operations"} : data, own, place};
  const all = error.issues.flatMap((issue) => mistakes(issue, [], value));
  // Under another version, the other keys may well be right.
  const version = all.filter(({path}) => path[0] === "version" && valueAt(value, path) !== undefined);
  const messages = (version.length > 0 ? version : all).map(({path, message}) => {
    const found = valueAt(value, path);
    if (!message.startsWith("must")) return `${place(path)}: ${message}.`;
    if (found === undefined) return `${place(path)}: is missing, and ${message}.`;
    const shown = JSON.stringify(found);
    return `${place(path)}: ${message}, not ${shown.length > 60 ? `${shown.slice(0, 60)}…` : shown}.`;
  });
  const unique = [...new Set(messages)];
  const more = unique.length > MOST_MISTAKES ? [`There are ${unique.length - MOST_MISTAKES} more mistakes.`] : [];
  throw new InputError([...unique.slice(0, MOST_MISTAKES), ...more].join("\n"));
}

/** Of the forms that a value may take, the one that it got furthest into is the one that was meant. */
function mistakes(issue: z.core.$ZodIssue, outer: Path, root: unknown): {path: Path; message: string}[] {
  const path = [...outer, ...issue.path];
  if (issue.code === "unrecognized_keys")
    return issue.keys.map((key) => ({path: [...path, key], message: issue.message}));
  if (issue.code === "invalid_union") {
    const forms = issue.errors.map((issues) => issues.flatMap((inner) => mistakes(inner, path, root)));
    // A value that is too long or too short for a form has that form's type, at least.
    const sized = issue.errors.findIndex((issues) =>
      issues.some(({code, path}) => code.startsWith("too_") && path.length === 0),
    );
    const inside = forms.filter((form) => form.every((mistake) => mistake.path.length > path.length));
    const meant =
      inside.find((form) =>
        form.some(({path: to}) => typeof valueAt(root, to.slice(0, path.length + 1)) === "object"),
      ) ??
      forms[sized] ??
      inside[0];
    if (meant) return meant;
  }
  return [{path, message: issue.message}];
}
