// Which edits of a study need a new run, and what its results become under those that do not.
import {InputError} from "../../base/errors.js";
import {restsOnSample} from "../../fidelity/budget.js";
import {pathsIn} from "../../fidelity/study/bytes.js";
import {casesOf} from "../../fidelity/study/cases.js";
import {nextToCheck, withChecked} from "../../fidelity/study/check.js";
import {checkDraft, readDraft} from "../../fidelity/study/parse.js";
import type {Results, Row} from "../../fidelity/study/results.js";
import type {Study} from "../../fidelity/study/schema.js";
import {isModulePath} from "../../raster/methods/own.js";

const methodOf = (entry: unknown): unknown => (entry as {method?: unknown} | null)?.method ?? entry;

const namesModule = (entry: unknown): boolean =>
  typeof methodOf(entry) === "string" && isModulePath(`${methodOf(entry)}`);

/** Checks a study's text and runs no code, so the entries of a user's methods are left for the run to check. */
export function checkText(text: string, file: string): Study {
  const draft = readDraft(text, file);
  const value = JSON.parse(JSON.stringify(draft.value), (key, list) =>
    key === "methods" && Array.isArray(list) ? list.map((entry) => (namesModule(entry) ? "exact" : entry)) : list,
  );
  casesOf(checkDraft({...draft, value}));
  return draft.value as Study;
}

export function modulesIn(study: Study): string[] {
  const entries = [study, ...study.sources].flatMap(({methods = []}) => methods);
  return [...new Set(entries.filter(namesModule).map((entry) => `${methodOf(entry)}`))];
}

/** A browser tells only a file's name, so that is what a path is matched by. */
export const nameIn = (path: string): string => path.split(/[/\\]/).at(-1) as string;

/** Every path that a study names. Two files of one name cannot be told apart in a page. */
export function pathsToOpen(study: Study): string[] {
  const paths = [...pathsIn(study), ...modulesIn(study)];
  const plain = (path: string): string => path.replace(/^\.[/\\]/, "");
  for (const path of paths) {
    const twin = paths.find((other) => nameIn(other) === nameIn(path) && plain(other) !== plain(path));
    if (twin) throw new InputError(`A page cannot tell ${path} from ${twin}, as it sees no folders. Rename one.`);
  }
  return paths;
}

/** Whether two studies measure the same. They may still judge it differently. */
export function measureAlike(a: Study, b: Study): boolean {
  const sorted = (_: string, value: unknown): unknown =>
    value && typeof value === "object" && !Array.isArray(value)
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => a.localeCompare(b)))
      : value;
  const measured = ({$schema, title, budget, cost, verify, published, ...rest}: Study) => JSON.stringify(rest, sorted);
  return measured(a) === measured(b);
}

/** The results of a sample under a study's budget, with those of the known checks that a fresh run would make. */
export function judge(sample: Results, study: Study, checked: readonly Row[]): Results {
  let results: Results = {...sample, study};
  for (;;) {
    const next = nextToCheck(results);
    // A check under a budget in grey levels has imaged too little for one in nm.
    const whole = checked.find(
      (row) =>
        row.source === next?.source &&
        row.label === next.label &&
        (row.undrawable || !restsOnSample(row, study.budget)),
    );
    if (!whole) return results;
    results = withChecked(results, whole);
  }
}
