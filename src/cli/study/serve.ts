import {statSync} from "node:fs";
import {RESULTS_FORMAT} from "../../lib/fidelity/study/results.js";
import {readBytes} from "../../node/read.js";

/** What `micropixel notebook PATH` shows if the path is a study, its results or their folder. Otherwise nothing. */
export async function resultsToServe(path: string): Promise<string | undefined> {
  const isFolder = statSync(path, {throwIfNoEntry: false})?.isDirectory();
  // A layout can be JSON too, but has no sources.
  const start =
    !isFolder && /\.json$/i.test(path) ? new TextDecoder().decode(readBytes(path).subarray(0, 2 ** 20)) : "";
  if (!isFolder && !/"sources"\s*:/.test(start)) return undefined;
  const {readResults, readStudy} = await import("../../node/study/files.js");
  if (isFolder || start.includes(`"${RESULTS_FORMAT}"`)) return JSON.stringify(readResults(path));
  const [{executeStudy}, {progressLine}] = await Promise.all([
    import("../../node/study/execute.js"),
    import("./progress.js"),
  ]);
  const {onProgress, begin, finish} = progressLine();
  const onCheck = (label: string, source: string) => void begin(`Checking ${label} on every stamp of ${source}`);
  const {results} = await executeStudy(await readStudy(path), {onProgress, onCheck});
  finish();
  return JSON.stringify(results);
}
