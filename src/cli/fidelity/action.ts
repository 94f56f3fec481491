import {InputError} from "../../lib/base/errors.js";
import {UNROUNDED} from "../../lib/base/tone.js";
import {HISTOGRAM_BINS} from "../../lib/fidelity/compare.js";
import {levelsWarnings} from "../../lib/fidelity/configuration.js";
import {checkErrorMap, errorMapOf} from "../../lib/fidelity/error-map.js";
import {imagingOf} from "../../lib/fidelity/printed.js";
import type {Ranges} from "../../lib/fidelity/ranges.js";
import {expand, forLevels} from "../../lib/fidelity/ranges.js";
import {refusalOf, rowsOf, skippedIn} from "../../lib/fidelity/rows.js";
import type {Row} from "../../lib/fidelity/study/results.js";
import {sweepWorkloads} from "../../lib/fidelity/sweep.js";
import {workloadOf} from "../../lib/fidelity/workload.js";
import {chooseCell} from "../../lib/layout/hierarchy.js";
import {tidy} from "../../lib/layout/window.js";
import type {Encoder} from "../../lib/output/file.js";
import {FORMATS} from "../../lib/output/formats.js";
import type {StampSize} from "../../lib/raster/engine/writer.js";
import {methods, RECORDED} from "../../lib/raster/methods/index.js";
import {PARAMETERS, valueIn} from "../../lib/raster/methods/parameters.js";
import {markerSets} from "../../lib/report/markers.js";
import {signed} from "../../lib/report/measures.js";
import {sampleText} from "../../lib/report/study/about.js";
import {uncorrected} from "../../lib/report/study/caveats.js";
import {imagingText} from "../../lib/report/study/printed.js";
import {ZLIB} from "../../node/render/formats/deflate.js";
import {withWorkers} from "../../node/study/pool.js";
import {withBackend} from "../backend.js";
import type {BackendFlags} from "../backend-flags.js";
import type {SourceFlags} from "../flags.js";
import {openInput, recordingOf, warn} from "../input.js";
import type {MethodFlags} from "../method-flags.js";
import {chooseMethod, parametersIn} from "../method-flags.js";
import {type OpticsFlags, opticsOf} from "../optics-flags.js";
import type {PlaceFlags} from "../places.js";
import {spotsWanted} from "../places.js";
import {checkSideFiles, writeMarkers, writeSideFile} from "../side-files.js";
import {progressLine} from "../study/progress.js";
import {fidelityText} from "./text.js";

export interface FidelityFlags extends SourceFlags, BackendFlags, MethodFlags, OpticsFlags, PlaceFlags {
  readonly levels?: number;
  /** In µm. */
  readonly bias?: number;
  readonly errorMap?: string;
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
  const {method, seed = 1, stamp, rounded, levels, errorMap, markers, jobs, json, quiet} = flags;
  const chosen = method === undefined && flags.recording === undefined ? undefined : await chooseMethod(flags);
  const ranges = (chosen ? [chosen.ranges] : everyMethod(flags)).map((one) => ({...one, rounded}));
  const configurations = forLevels(expand(ranges), [levels]);
  if (errorMap && configurations.length > 1)
    throw new InputError("--error-map shows one configuration. Name it with --method.");
  checkSideFiles([markers, errorMap], [name, flags.recording]);
  if (method === RECORDED && flags.recording === undefined) {
    throw new InputError(`--method ${RECORDED} plays back a file. Name it with --recording.`);
  }
  const optics = opticsOf(flags);
  if (flags.field && !optics) throw new InputError("--field says how much is imaged, so it needs --optics.");
  const {layout, source, grid, layer} = await openInput(name, flags);
  const imaging = optics && imagingOf(optics, grid.pixel, flags.field);
  const recording = await recordingOf(flags, grid);
  if (errorMap) checkErrorMap(grid);
  for (const few of levelsWarnings(configurations, recording)) warn(few);
  const size = flags.sample ?? (flags.window || recording ? "all" : method ? 16 : 4);
  const workload = workloadOf(source, grid, {
    sample: size,
    seed,
    stamp,
    configurations,
    recording,
    imaging,
    bias: flags.bias && tidy(flags.bias / grid.pixel),
    spots: spotsWanted(flags),
  });

  const {onProgress, finish} = progressLine(quiet);
  const [swept] = await withBackend(flags, chosen?.own, async (backend) => {
    const rows = await withWorkers({jobs, backend, modules: chosen?.module && [chosen.module]}, (workers) =>
      sweepWorkloads([workload], {...workers, own: chosen?.own, onProgress}),
    );
    finish();
    return rows;
  });

  const {stamps, drawn, total} = workload.sample;
  const sample = {sampled: drawn < total, stamps, totalStamps: total, seed};
  const rows = rowsOf(swept, name, workload);
  const refusal = refusalOf(rows);
  if (refusal) throw new InputError(refusal);
  const left = uncorrected(rows);
  if (left) warn(left);
  if (markers) {
    const [cell, side] = [chooseCell(layout, flags.cell).name, grid.pixel / (flags.magnify ?? 1)];
    await writeMarkers(
      markers,
      rows.flatMap((row) => markerSets(row, cell, side)),
    );
  }
  if (errorMap) {
    const encode = FORMATS[errorMap.toLowerCase().endsWith(".npy") ? "npy" : "tif"].encode as Encoder;
    await writeSideFile(
      errorMap,
      encode(errorMapOf(workload, configurations[0], chosen?.own), {tone: UNROUNDED, pixel: grid.pixel}, ZLIB),
    );
  }
  const skipped = skippedIn(swept);
  const notes = [
    `${name}, layer ${layer}, ${grid.width}×${grid.height} pixels. Measured on ${sampleText(sample)}.`,
    ...(sample.sampled
      ? ["A maximum is the sample's, and ± is half a 95% interval. --sample all measures every stamp."]
      : []),
    ...(flags.bias
      ? [`Both the method's pixels and the exact ones are biased by ${signed(tidy(1000 * flags.bias))} nm.`]
      : []),
    ...(imaging ? [imagingText(imaging)] : []),
    ...(rows[0].correction
      ? ["Errors in grey levels are the method's own, before the correction. Costs include it."]
      : []),
    ...(skipped.length > 0 ? [`Left out, as the layer has sloped edges: ${skipped.join("; ")}.`] : []),
  ].join("\n");
  if (!json) return console.log(`${notes}\n\n${fidelityText(rows, flags.worst !== undefined)}`);
  if (!quiet) console.error(notes);
  console.log(
    JSON.stringify(
      rows.map((row) => ({...jsonOf(row), totalStamps: total, seed, edgeBias: flags.bias, ...imaging})),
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
  const {crop: _, ...worstEdge} = rest.worstEdge ?? {};
  return {
    ...{method, table: table ?? null, supersample: supersample ?? 1, equalize: equalize ?? null},
    ...{maxError, meanError, majorShare, minorShare, ...rest},
    ...{tableBytes: rest.tableBytes ?? null, fragments: rest.fragments ?? null, operations: rest.operations ?? null},
    ...(rest.writer && {levels: valueIn(rest, "levels") ?? rest.writer.levels}),
    worstEdge: rest.worstEdge && worstEdge,
    histogram: HISTOGRAM_BINS.map((bin, i) => ({...bin, pixels: rest.histogram[i]})),
    worst: crop ? worst : null,
  };
}
