// What each file that the user opens does to the study in the page.
import {InputError} from "../../../lib/base/errors.js";
import {nameIn, pathsToOpen} from "../../../lib/chapters/study/judging.js";
import {type Change, changed, textOf, valueIn} from "../../../lib/chapters/study/text.js";
import {valueAt} from "../../../lib/fidelity/study/places.js";
import {parseResults} from "../../../lib/fidelity/study/read.js";
import {RESULTS_FORMAT, type Results} from "../../../lib/fidelity/study/results.js";
import {studyText} from "../../../lib/fidelity/study/text.js";
import {lengthText} from "../../../lib/fidelity/writer-choice.js";
import {bytesOf} from "../../kit/file-bytes.js";
import {openLayout, type Source} from "../../kit/layout.js";
import type {Job} from "../../kit/notice.js";
import {isMethodFile, methodTextOf} from "../../kit/own-methods/method-editor.js";
import {openMethodText} from "../../kit/own-methods/open.js";
import {remember} from "../../kit/remembered.js";
import {sweepOf} from "../../kit/results/dataset.js";
import {sourceOf} from "../../kit/study/run.js";
import {deskOf, type Papers, type State} from "./desk.js";

/** Results hold their study and its notes, so both come back. Files that were open belong to another study. */
export function papersOfResults(results: Results, origin: string, layouts: readonly File[] = []): Papers {
  const {study, notes} = results;
  const kept = study.notes && notes !== undefined ? [new File([notes], nameIn(study.notes))] : [];
  const files = new Map([...kept, ...layouts].map((file) => [file.name, file]));
  const text = textOf(study);
  return {name: "study.json", text, origin, files, measured: {results, text, files, checked: []}};
}

/** The same writers, methods and budget, asked of another layout. */
export async function withLayout(state: State, source: Source, job: Job): Promise<Papers> {
  if (!state.study) throw state.problem;
  const layout = await openLayout(source, job);
  const {cell, layer, pixel} = await layout.suggest({}, job).finally(layout.close);
  const {study, files} = state;
  const changes: Change[] = [
    [["sources"], [{...sourceOf(layout), cell, layer}]],
    [["methods"], (study.methods ?? study.sources[0].methods)?.filter((entry) => entry !== "recorded")],
    ...["$schema", "title", "notes", "sample", "pixel", "published"].map((key): Change => [[key], undefined]),
    [["writer", "pixel"], study.writer?.pixel ?? lengthText(pixel)],
  ];
  return {
    name: "study.json",
    text: changed(state.text, changes),
    origin: `A study of ${layout.name}`,
    files: typeof source === "string" ? files : new Map(files).set(source.name, source),
  };
}

/** A study or its results, if the file is either. JSON may also hold a layout. */
async function papersIn(file: File, {files}: State): Promise<Papers | undefined> {
  if (!/\.jsonc?$/i.test(file.name)) return undefined;
  const text = await file.text();
  const origin = `Showing ${file.name}`;
  if (text.includes(RESULTS_FORMAT) || file.name === "results.json")
    return papersOfResults(parseResults(text, file.name), origin);
  if (!/"(sources|methods)"\s*:|\0/.test(text)) return undefined;
  // One with a mistake opens too, so that it can be mended here.
  return {name: file.name, text: studyText(await bytesOf(file), file.name), origin, files};
}

async function withMethod(state: State, file: File, job: Job): Promise<Papers> {
  const entry = sweepOf(await openMethodText({file: `./${file.name}`, text: await methodTextOf(file)}, job));
  const methods = valueAt(valueIn(state.text, state.name), ["methods"]);
  const text = changed(state.text, [Array.isArray(methods) ? [["methods", -1], entry] : [["methods"], [entry]]]);
  return {...state, text, files: new Map(state.files).set(file.name, file)};
}

/** Nothing changes unless every file can be taken. */
export async function withFiles(before: State, chosen: readonly File[], job: Job): Promise<Papers> {
  const results = chosen.find(({name}) => name === "results.json");
  // All the files of an output folder may have been dropped together.
  const files = results ? [results] : chosen;
  const found = await Promise.all(files.map((file) => papersIn(file, before)));
  const studies = found.filter((papers) => papers !== undefined);
  if (studies.length > 1) throw new InputError("These files hold several studies. Open one at a time.");
  const desk = deskOf(studies[0] ?? before);
  let hasLayout = false;
  for (const file of files.filter((_, i) => !found[i])) {
    const {study, files: held} = desk.now;
    const named = study && pathsToOpen(study).map(nameIn).includes(file.name);
    if (named || studies.length > 0) desk.set({files: new Map(held).set(file.name, file)});
    else if (isMethodFile(file)) desk.set(await withMethod(desk.now, file, job));
    else if (hasLayout) throw new InputError("Open one layout at a time, or a study together with those it names.");
    else {
      desk.set({measured: undefined, ...(await withLayout(desk.now, file, job))});
      await remember({source: file});
      hasLayout = true;
    }
  }
  return desk.now;
}
