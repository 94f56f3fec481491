// The user's methods in a study: modules that it names by path or, in a study made in code, method values.
import {InputError} from "../../base/errors.js";
import {checkMethod} from "../../raster/methods/define.js";
import type {Method} from "../../raster/methods/method.js";
import {checkOwnNames, isModulePath} from "../../raster/methods/own.js";
import {checkDraft, type Draft, type ParsedStudy} from "./parse.js";
import type {Path} from "./places.js";
import {spellingOf} from "./schema.js";

const isObject = (value: unknown): value is Record<string, unknown> => typeof value === "object" && value !== null;

/** Loads, and so runs, each module that a draft names, and then checks the draft. */
export async function openDraft(draft: Draft, load: (path: string) => Promise<Method>): Promise<ParsedStudy> {
  const own = new Map<unknown, Method>();

  /** How the checked study spells a method. */
  async function spell(method: unknown, path: Path): Promise<unknown> {
    const file = typeof method === "string" && isModulePath(method) ? method : undefined;
    if (!file && !(isObject(method) && "render" in method)) return method;
    try {
      const opened = own.get(method) ?? (file ? {...(await load(file)), file} : checkMethod(method));
      own.set(method, opened);
      checkOwnNames([...own.values()]);
      return spellingOf(opened);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${draft.place(path)}: ${error.message}`) : error;
    }
  }

  /** The study or one of its sources. Whatever has the wrong form is left for the check to name. */
  async function spellIn(holder: unknown, path: Path): Promise<unknown> {
    if (!isObject(holder) || !Array.isArray(holder.methods)) return holder;
    const methods = [];
    for (const [i, entry] of holder.methods.entries()) {
      const at = [...path, "methods", i];
      const withRanges = isObject(entry) && "method" in entry;
      methods.push(
        withRanges ? {...entry, method: await spell(entry.method, [...at, "method"])} : await spell(entry, at),
      );
    }
    return {...holder, methods};
  }

  let value = await spellIn(draft.value, []);
  if (isObject(value) && Array.isArray(value.sources)) {
    const sources = [];
    for (const [i, source] of value.sources.entries()) sources.push(await spellIn(source, ["sources", i]));
    value = {...value, sources};
  }
  return checkDraft({...draft, value}, [...own.values()]);
}
