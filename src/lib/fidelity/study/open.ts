import {InputError, option, respell} from "../../base/errors.js";
import {openSource} from "../../geometry/source.js";
import {type Grid, gridBox} from "../../layout/grid.js";
import {chooseCell} from "../../layout/hierarchy.js";
import {listLayers} from "../../layout/layers.js";
import type {Layout} from "../../layout/model.js";
import {pattern} from "../../layout/patterns/index.js";
import {type FileChoices, loadLayout} from "../../layout/read.js";
import {summarize} from "../../layout/summary.js";
import type {Recording} from "../../raster/recording/recording.js";
import {readRecording} from "../../raster/recording/recording.js";
import {type Workload, workloadOf} from "../workload.js";
import {position} from "../worst.js";
import type {Case} from "./cases.js";
import {choicesIn} from "./choices.js";
import type {SourceResult} from "./results.js";
import type {StudySource} from "./schema.js";

/** How a study reaches the files that it names. */
export interface StudyFiles {
  layout(path: string, options: FileChoices): Promise<{layout: Layout; sha256?: string}>;
  recording?(
    path: string,
    grid: Grid,
    options: {full?: number; passes?: number},
  ): Promise<{recording: Recording; sha256?: string}>;
}

/** From a way to read a file's bytes. */
export function studyFiles(
  read: (path: string) => {bytes: Uint8Array; sha256?: string},
  warn: (message: string) => void,
): StudyFiles {
  return {
    async layout(path, options) {
      const {bytes, sha256} = read(path);
      const onWarning = (message: string) => warn(`${path}: ${asKeys(message)}`);
      return {layout: await loadLayout(bytes, {...options, onWarning}), sha256};
    },
    async recording(path, grid, {full, passes = 1}) {
      if (passes > 1) throw new InputError("A recording of several passes is read only by the command line.");
      const {bytes, sha256} = read(path);
      return {recording: readRecording(bytes, grid, full), sha256};
    },
  };
}

/** A message with the library's options spelt as a study's keys. */
const asKeys = (message: string) =>
  respell(message, (key) => `"${key}"${key === "allowMissingCells" || key === "fillOutlines" ? ": true" : ""}`);

export interface OpenCase extends Workload {
  readonly result: Omit<SourceResult, "skipped">;
  /** Where its source stands in the study, for messages. */
  readonly place: string;
  /** The same with every stamp in place of the sample. */
  inFull(): Workload;
}

interface Input {
  readonly layout: Layout;
  readonly sha256?: string;
  /** A pattern has a layer and a window of its own. */
  readonly layer?: string;
  readonly grid?: Grid;
}

/** Opens each case's layer and draws its sample. A refusal names the source's place in the study. */
export async function openCases(cases: readonly Case[], files?: StudyFiles, spots?: number): Promise<OpenCase[]> {
  const inputs = new Map<string, Input>();
  async function inputOf(source: StudySource): Promise<Input> {
    const [{pattern: name, file}, choices] = [source, choicesIn(source)];
    const key = JSON.stringify([name, file, choices]);
    const input = inputs.get(key) ?? (name ? pattern(name) : await files?.layout(file as string, choices));
    if (!input) throw new InputError("Only patterns can be opened here.");
    inputs.set(key, input);
    return input;
  }
  const opened = [];
  for (const one of cases) {
    try {
      opened.push(await openCase(one, await inputOf(one.source), files, spots));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      throw new InputError(`${one.place}: ${asKeys(error.message)}`);
    }
  }
  return opened;
}

async function openCase(one: Case, input: Input, files?: StudyFiles, spots?: number): Promise<OpenCase> {
  const {name, source, pixel, stamp, seed} = one;
  const {layout, sha256} = input;
  const cell = chooseCell(layout, source.cell).name;
  const layer = one.layer ?? input.layer ?? onlyLayer(layout, cell);
  const {invert, mirror, magnify} = source;
  const view = openSource(layout, {cell, layer, invert, mirror, magnify});
  const grid = view.grid(pixel, one.window ?? (input.grid && gridBox(input.grid)));
  const recorded =
    source.recording === undefined
      ? undefined
      : await files?.recording?.(source.recording, grid, {full: source.full, passes: one.imaging?.optics.passes});
  const options = {...one, recording: recorded?.recording, spots};
  const workload = workloadOf(view, grid, options);
  const {sample} = workload;
  const [x0, y0, x1, y1] = gridBox(grid).map(position);
  return {
    ...workload,
    place: one.place,
    inFull: () => workloadOf(view, grid, {...options, sample: "all"}),
    result: {
      name,
      input: source.file ?? `pattern:${source.pattern}`,
      sha256,
      recordingSha256: recorded?.sha256,
      cell,
      layer,
      invert,
      mirror,
      magnify,
      pixel,
      window: [x0, y0, x1, y1],
      stamp,
      seed,
      sampled: sample.drawn < sample.total,
      stamps: sample.stamps,
      totalStamps: sample.total,
      imaging: one.imaging,
    },
  };
}

function onlyLayer(layout: Layout, cell: string): string {
  const keys = summarize(layout, cell).cell?.layers.map(({key}) => key) ?? [];
  if (keys.length === 1) return keys[0];
  if (keys.length === 0) throw new InputError(`The cell has no shapes. Choose another with ${option("cell")}.`);
  throw new InputError(
    `The layout has ${keys.length} layers. Choose with ${option("layer")} from ${listLayers(layout, keys)}.`,
  );
}
