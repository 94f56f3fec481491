import {choicesOf, type FileChoices} from "../../layout/formats/reading.js";
import {parseLength} from "../../layout/window.js";
import type {StudySource} from "./schema.js";

/** How a source of a study takes its file. */
export function choicesIn({joinWithin, ...source}: StudySource): FileChoices {
  return choicesOf({...source, joinWithin: joinWithin === undefined ? undefined : parseLength(joinWithin)});
}
