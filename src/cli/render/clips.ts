// render --windows
import {InputError} from "../../lib/base/errors.js";
import {describeTone} from "../../lib/base/tone.js";
import {boxInLayout} from "../../lib/geometry/mask-place.js";
import type {Source} from "../../lib/geometry/source.js";
import {formatCount} from "../../lib/layout/limits.js";
import {type ListedWindow, parseWindowList} from "../../lib/layout/window-list.js";
import {readBytes, STANDARD} from "../../node/read.js";
import {clipFile, clipGrids} from "../../node/render/clips.js";
import {explained} from "../../node/render/disk.js";
import {boxOf, type Job} from "../../node/render/job.js";
import {progress} from "../../node/render/progress.js";
import {store} from "../export/action.js";
import {warn} from "../input.js";
import type {RenderFlags} from "./action.js";
import {describe, type Written} from "./facts.js";

/** Each is about one whole image. */
const UNFIT = ["window", "tiles", "shard", "recording", "distortion", "correct"] as const;

const nameOf = (list: string): string => (list === STANDARD ? "The list of windows" : list);

/** Checks the flags and reads the list, which both come before the layout so that a mistake is reported at once. */
export function listedWindows(file: string, list: string, flags: RenderFlags, format: string): ListedWindow[] {
  const unfit = UNFIT.find((flag) => flags[flag] !== undefined) ?? ((flags.passes ?? 1) > 1 && "passes");
  if (unfit) throw new InputError(`--windows writes one array of clips, so it cannot go with --${unfit}.`);
  if (format !== "npy")
    throw new InputError("--windows writes one array of clips. Give --out a name that ends in .npy.");
  if (file === STANDARD && list === STANDARD)
    throw new InputError("Standard input can be the layout or the list, not both.");
  return parseWindowList(readBytes(list), nameOf(list));
}

export async function renderClips(
  job: Job,
  source: Source,
  windows: readonly ListedWindow[],
  flags: RenderFlags,
): Promise<Written> {
  const grids = clipGrids(windows, source, job.grid.pixel, nameOf(flags.windows as string));
  const write = (text: string): unknown => flags.quiet || process.stderr.write(text);
  const shown = progress(grids.length, {write, terminal: process.stderr.isTTY});
  let empty = 0;
  const chunks = await clipFile(job, source, grids, (isEmpty) => {
    empty += Number(isEmpty);
    shown.step();
  });
  await store(job.path, chunks)
    .catch((error) => Promise.reject(explained(error, job.path)))
    .finally(() => shown.end());
  if (empty === grids.length) {
    warn(`every window is empty. The layer lies within ${boxInLayout(flags, source.bounds).join(",")} µm.`);
  }
  const {width, height, pixel} = grids[0];
  const {window, origin, ...facts} = describe({...job, grid: grids[0]});
  const boxes = grids.map((grid) => boxOf(grid, {...grid, x: 0, y: 0}));
  return {
    facts: {...facts, shape: [grids.length, height, width], windows: boxes},
    summary: `Wrote ${flags.out}: ${formatCount(grids.length)} clips of ${width} × ${height} pixels of ${pixel} µm, ${describeTone(job.tone)}.`,
  };
}
