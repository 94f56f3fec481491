import {readFileSync} from "node:fs";
import {dirname} from "node:path";
import {parseStudy} from "../../lib/fidelity/study/parse.js";
import type {StudyInput} from "./execute.js";

export function readStudy(file: string): StudyInput {
  return {...parseStudy(new TextDecoder().decode(readFileSync(file)), file), folder: dirname(file)};
}
