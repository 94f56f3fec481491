// What a study reads: its own file and notes, layouts, recordings, and the results of an earlier run.
import {createHash} from "node:crypto";
import {statSync} from "node:fs";
import {dirname, isAbsolute, join} from "node:path";
import {readBytes} from "../../cli/input.js";
import {InputError} from "../../lib/base/errors.js";
import type {StudyFiles} from "../../lib/fidelity/study/open.js";
import {type ParsedStudy, parseStudy} from "../../lib/fidelity/study/parse.js";
import {parseResults} from "../../lib/fidelity/study/read.js";
import type {Results} from "../../lib/fidelity/study/results.js";
import {readLayout} from "../../lib/layout/read.js";
import {readRecording} from "../../lib/raster/recording/recording.js";

export interface StudyInput extends ParsedStudy {
  /** Where its paths start. */
  readonly folder: string;
  readonly notes?: string;
}

const MOST_BYTES = 2 ** 20;

/** Text without its byte-order mark, and with Unix line ends. */
function readText(file: string, what: string): string {
  const bytes = readBytes(file);
  if (bytes.length > MOST_BYTES)
    throw new InputError(`${file} is over 1 MiB, the limit for ${what}. Is it the right file?`);
  const text = new TextDecoder().decode(bytes);
  if (/[\0\ufffd]/.test(text)) throw new InputError(`${file} is not UTF-8 text. If it is ${what}, save it as UTF-8.`);
  return text.replace(/\r\n?/g, "\n");
}

/** A study written on Windows runs anywhere. */
export function pathFrom(folder: string, path: string): string {
  return isAbsolute(path) ? path : join(folder, path.replaceAll("\\", "/"));
}

export function readStudy(file: string): StudyInput {
  const parsed = parseStudy(readText(file, "a study"), file);
  const [folder, {notes}] = [dirname(file), parsed.study];
  try {
    return {...parsed, folder, notes: notes && readText(pathFrom(folder, notes), "a study's notes")};
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${parsed.place(["notes"])}: ${error.message}`) : error;
  }
}

export function studyFiles(folder: string): StudyFiles {
  function read(path: string) {
    const bytes = readBytes(pathFrom(folder, path));
    return {bytes, sha256: createHash("sha256").update(bytes).digest("hex")};
  }
  return {
    layout(path, options) {
      const {bytes, sha256} = read(path);
      const onWarning = (message: string) => console.error(`Warning: ${path}: ${message}`);
      return {layout: readLayout(bytes, {...options, onWarning}), sha256};
    },
    recording(path, grid, full) {
      const {bytes, sha256} = read(path);
      return {recording: readRecording(bytes, grid, full), sha256};
    },
  };
}

/** From a study's output folder, or from its results.json. */
export function readResults(path: string): Results {
  const file = statSync(path, {throwIfNoEntry: false})?.isDirectory() ? join(path, "results.json") : path;
  return parseResults(new TextDecoder().decode(readBytes(file)), file);
}
