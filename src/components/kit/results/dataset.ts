import type {Results, Row, SourceResult} from "../../../lib/fidelity/study/results.js";
import type {Study} from "../../../lib/fidelity/study/schema.js";
import type {PatternName} from "../../../lib/layout/patterns/index.js";
import {counted} from "../../../lib/report/measures.js";
import {count} from "../format.js";
import {type OpenLayout, openLayout} from "../layout.js";
import type {OpenMethod} from "../own-methods/open.js";
import {filesOf, type StudyInput} from "../study/run.js";

/** One source's results, and the way back to its geometry. */
export interface Dataset {
  readonly source: SourceResult;
  readonly rows: readonly Row[];
  /** The study of this source alone. */
  readonly study: Study;
  /** The user's methods that have rows in it, and are open on this page. */
  readonly own?: readonly OpenMethod[];
  /** Set if the GPU back end drew it: the choice that was made, and the device's name. */
  readonly gpu?: StudyInput["gpu"];
  readonly backend?: string;
  open(): Promise<OpenLayout>;
}

const patterns = new Map<PatternName, Promise<OpenLayout>>();

function openPattern(name: PatternName): Promise<OpenLayout> {
  const opened = patterns.get(name) ?? openLayout(name);
  patterns.set(name, opened);
  return opened;
}

/** For a study that has one layer, pixel size and window for each source. They are patterns, unless `layout` is given. */
export function datasetsOf(
  {study, sources, rows, backend}: Results,
  layout?: OpenLayout,
  gpu?: Dataset["gpu"],
): Dataset[] {
  return sources.map((source, i) => ({
    source,
    rows: rows.filter((row) => row.source === source.name),
    study: {...study, sources: [study.sources[i]]},
    gpu,
    backend,
    open: async () => layout ?? openPattern(study.sources[i].pattern as PatternName),
  }));
}

/** What runs a dataset's study again, with the user's methods that have rows in it. */
export async function inputOf({study, open, own = [], gpu}: Dataset): Promise<StudyInput & {study: Study}> {
  const files = study.sources[0].file ? filesOf(await open()) : undefined;
  return {
    study: {...study, methods: [...(study.methods ?? []), ...own.map(sweepOf)]},
    files,
    code: own.map(({code}) => code),
    // A method of the user's runs on the CPU alone.
    gpu: own.length > 0 ? undefined : gpu,
  };
}

/** A study's entry for every value of every parameter of a method of the user's. */
export function sweepOf({code, facts}: OpenMethod): NonNullable<Study["methods"]>[number] {
  return {method: code.file, ...Object.fromEntries(facts.parameters.map(({name}) => [name, "all"]))};
}

/** Such as "4 random stamps of 512 × 2048 pixels, out of 256 in logic". */
export function sampleText({source, study, backend, own = []}: Dataset): string {
  const {name, stamps, stamp, sampled, totalStamps} = source;
  const onCpu = own.length > 0 ? ". The CPU draws your methods, and any check on all the stamps" : "";
  const drawn = backend ? `, drawn by ${backend}${onCpu}` : "";
  const place = `${study.sources[0].window ? "a window of " : ""}${name}${drawn}`;
  const size = `of ${stamp.join(" × ")} pixels`;
  if (sampled) return `${counted(stamps.length, "random stamp")} ${size}, out of ${count(totalStamps)} in ${place}`;
  return `${stamps.length > 1 ? "all " : ""}${counted(stamps.length, "stamp")} ${size} in ${place}`;
}

export function rowNamed(rows: readonly Row[], source: string, label: string): Row {
  const row = rows.find((each) => each.source === source && each.label === label);
  if (!row) throw new Error(`The data has no row "${label}" for ${source}.`);
  return row;
}
