import {mkdtempSync, rmSync} from "node:fs";
import {tmpdir} from "node:os";
import {join} from "node:path";
import {onTestFinished} from "vitest";
import {checkDraft, draftStudy, readDraft} from "../../src/lib/fidelity/study/parse.js";
import {runStudy} from "../../src/lib/fidelity/study/run.js";
import {readLayout} from "../../src/lib/layout/read.js";

export const parseStudy = (text, file) => checkDraft(readDraft(text, file));

/** Runs a study whose sources name keys of `layouts`, each a list of shapes in µm. */
export async function resultsOf(study, layouts = {}, options = {}) {
  const files = {layout: (name) => ({layout: readLayout(new TextEncoder().encode(JSON.stringify(layouts[name])))})};
  return (await runStudy(checkDraft(draftStudy({version: 1, ...study})), {files, ...options})).results;
}

/** Slanted wedges in a row, each a little unlike the last. */
export const wedges = (count) =>
  Array.from({length: count}, (_, i) => ({
    polygon: [
      [2 * i + 0.113, 0.127],
      [2 * i + 1.871, 0.3 + 0.07 * i],
      [2 * i + 0.5 + 0.09 * i, 1.819],
    ],
  }));

/** A folder that lasts as long as the test. */
export function scratch() {
  const folder = mkdtempSync(join(tmpdir(), "micropixel-"));
  onTestFinished(() => rmSync(folder, {recursive: true}));
  return folder;
}
