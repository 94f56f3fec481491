import {InputError} from "../../lib/base/errors.js";
import {HISTOGRAM_BINS} from "../../lib/fidelity/compare.js";
import type {Ranges} from "../../lib/fidelity/configuration.js";
import {expand} from "../../lib/fidelity/configuration.js";
import {imagingOf} from "../../lib/fidelity/printed.js";
import type {Row} from "../../lib/fidelity/study/results.js";
import {refusalOf, rowsOf, skippedIn} from "../../lib/fidelity/study/run.js";
import {sweepWorkloads} from "../../lib/fidelity/sweep.js";
import {workloadOf} from "../../lib/fidelity/workload.js";
import type {StampSize} from "../../lib/raster/engine/writer.js";
import {methods, RECORDED} from "../../lib/raster/methods/index.js";
import {PARAMETERS} from "../../lib/raster/methods/parameters.js";
import {sampleText} from "../../lib/report/study/about.js";
import {imagingText} from "../../lib/report/study/printed.js";
import {withWorkers} from "../../node/study/pool.js";
import type {SourceFlags} from "../flags.js";
import {openInput, recordingOf} from "../input.js";
import type {MethodFlags} from "../method-flags.js";
import {chooseMethod, parametersIn} from "../method-flags.js";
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
  const {method, seed = 1, stamp, rounded, jobs, json, quiet} = flags;
  const chosen = method === undefined && flags.recording === undefined ? undefined : await chooseMethod(flags);
  const configurations = expand((chosen ? [chosen.ranges] : everyMethod(flags)).map((one) => ({...one, rounded})));
  if (method === RECORDED && flags.recording === undefined) {
    throw new InputError(`--method ${RECORDED} plays back a file. Name a .npy or PNG with --recording.`);
  }
  const optics = opticsOf(flags);
  if (flags.field && !optics) throw new InputError("--field says how much is imaged, so it needs --optics.");
  const {source, grid, layer} = openInput(name, flags);
  const imaging = optics && imagingOf(optics, grid.pixel, flags.field);
  const recording = await recordingOf(flags, grid);
  const size = flags.sample ?? (flags.window || recording ? "all" : method ? 16 : 4);
  const workload = workloadOf(source, grid, {
    sample: size,
    seed,
    stamp,
    configurations,
    recording,
    imaging,
  });

  const {onProgress, finish} = progressLine(quiet);
  const [swept] = await withWorkers({jobs, modules: chosen?.module && [chosen.module]}, (workers) =>
    sweepWorkloads([workload], {...workers, own: chosen?.own, onProgress}),
  );
  finish();

  const {stamps, drawn, total} = workload.sample;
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
function everyMethod(flags: FidelityFlags): Ranges[] {
  const given = parametersIn(flags, {name: "Micropixel", parameters: Object.values(PARAMETERS)});
  return methods
    .filter(({direct}) => !direct)
    .map(({name}) => ({
      supersample: name.endsWith("-mask") ? [1, 2, 4] : 1,
      ...given,
      method: name,
      merge: flags.merge,
    }));
}

/** Every row has the same leading keys. A parameter that its method lacks is null, and so is a cost that it does not count. */
function jsonOf({method, table, supersample, equalize, maxError, meanError, majorShare, minorShare, ...rest}: Row) {
  const {crop, ...worst} = rest.worst ?? {};
  return {
    ...{method, table: table ?? null, supersample: supersample ?? 1, equalize: equalize ?? null},
    ...{maxError, meanError, majorShare, minorShare, ...rest},
    ...{tableBytes: rest.tableBytes ?? null, fragments: rest.fragments ?? null},
    histogram: HISTOGRAM_BINS.map((bin, i) => ({...bin, pixels: rest.histogram[i]})),
    worst: crop ? worst : null,
  };
}
