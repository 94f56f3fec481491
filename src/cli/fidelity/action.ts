import {InputError} from "../../lib/base/errors.js";
import {HISTOGRAM_BINS} from "../../lib/fidelity/compare.js";
import {type Configuration, expand} from "../../lib/fidelity/configuration.js";
import {imagingOf} from "../../lib/fidelity/printed.js";
import type {StampSize} from "../../lib/fidelity/sample.js";
import type {Row} from "../../lib/fidelity/study/results.js";
import {refusalOf, rowsOf, skippedIn} from "../../lib/fidelity/study/run.js";
import {subjectOf} from "../../lib/fidelity/subject.js";
import {sweep} from "../../lib/fidelity/sweep.js";
import {methods} from "../../lib/raster/methods/index.js";
import {sampleText} from "../../lib/report/study/about.js";
import {imagingText} from "../../lib/report/study/printed.js";
import {withWorkers} from "../../node/study/pool.js";
import {type MethodFlags, type SourceFlags, warnOfUnusedFlags} from "../flags.js";
import {openInput, renderOptionsOf} from "../input.js";
import {type OpticsFlags, opticsOf} from "../optics-flags.js";
import {progressLine} from "../study/progress.js";
import {fidelityText} from "./text.js";

export interface FidelityFlags extends SourceFlags, MethodFlags, OpticsFlags {
  readonly field?: number | "all";
  readonly sample?: number | "all";
  readonly seed?: number;
  readonly stamp?: StampSize;
  readonly rounded?: boolean;
  readonly jobs?: number;
  readonly json?: boolean;
  readonly quiet?: boolean;
}

export async function runFidelity(name: string, flags: FidelityFlags): Promise<void> {
  const {method, seed = 1, stamp, jobs, json, quiet} = flags;
  if (method !== undefined || flags.recording !== undefined) warnOfUnusedFlags(flags);
  if (method === "recorded" && flags.recording === undefined) {
    throw new InputError("--method recorded plays back a file. Name a .npy or PNG with --recording.");
  }
  const optics = opticsOf(flags);
  if (flags.field && !optics) throw new InputError("--field says how much is imaged, so it needs --optics.");
  const {source, grid, layer} = openInput(name, flags);
  const imaging = optics && imagingOf(optics, grid.pixel, flags.field);
  const {recording} = await renderOptionsOf(flags, grid);
  const size = flags.sample ?? (flags.window || recording ? "all" : method ? 16 : 4);
  const subject = subjectOf(source, grid, {
    sample: size,
    seed,
    stamp,
    configurations: configurationsOf(flags),
    recording,
    imaging,
  });

  const {onProgress, finish} = progressLine(quiet);
  const [swept] = await withWorkers(jobs, (workers) => sweep([subject], {...workers, onProgress}));
  finish();

  const {stamps, drawn, total} = subject.sample;
  const sample = {sampled: drawn < total, stamps, totalStamps: total, seed};
  const rows = rowsOf(swept, name, sample.sampled);
  const refusal = refusalOf(rows);
  if (refusal) throw new InputError(refusal);
  const skipped = skippedIn(swept);
  const notes = [
    `${name}, layer ${layer}, ${grid.width}×${grid.height} pixels. Measured on ${sampleText(sample)}.`,
    ...(sample.sampled
      ? ["A maximum is the sample's, and ± is half a 95% interval. --sample all measures every stamp."]
      : []),
    ...(imaging ? [imagingText(imaging)] : []),
    ...(skipped.length > 0 ? [`Left out, as the layer has sloped edges: ${skipped.join("; ")}.`] : []),
  ].join("\n");
  if (!json) return console.log(`${notes}\n\n${fidelityText(rows)}`);
  if (!quiet) console.error(notes);
  console.log(
    JSON.stringify(
      rows.map((row) => ({...jsonOf(row), totalStamps: total, seed, ...imaging})),
      null,
      2,
    ),
  );
}

/** With no method named, each one that draws shapes. Masks, which need supersampling most, are tried at each level. */
function configurationsOf(flags: FidelityFlags): Configuration[] {
  if (flags.method !== undefined) return expand([{...flags, method: flags.method}]);
  const drawing = methods.filter(({accepts, direct}) => accepts !== "recording" && !direct);
  return expand(
    drawing.map(({name}) => ({
      ...flags,
      method: name,
      supersample: flags.supersample ?? (name.endsWith("-mask") ? [1, 2, 4] : 1),
    })),
  );
}

/** Every row has the same leading keys. A parameter that its method lacks is null. */
function jsonOf({method, table, supersample, equalize, maxError, meanError, majorShare, minorShare, ...rest}: Row) {
  const {crop, ...worst} = rest.worst ?? {};
  return {
    ...{method, table: table ?? null, supersample: supersample ?? 1, equalize: equalize ?? null},
    ...{maxError, meanError, majorShare, minorShare, ...rest},
    histogram: HISTOGRAM_BINS.map((bin, i) => ({...bin, pixels: rest.histogram[i]})),
    worst: crop ? worst : null,
  };
}
