import {InputError} from "../../base/errors.js";
import type {Box} from "../../layout/grid.js";
import {parseLength} from "../../layout/window.js";
import {isCorrected} from "../../optics/settings.js";
import {PRINT_ERRORS} from "../../optics/tally.js";
import type {StampSize} from "../../raster/engine/writer.js";
import {STAMP_SIZE} from "../../raster/engine/writer.js";
import {factsOfMethod} from "../../raster/methods/define.js";
import {RECORDED} from "../../raster/methods/index.js";
import {type Configuration, forWriter} from "../configuration.js";
import {type Imaging, imagingOf} from "../printed.js";
import type {Ranges} from "../ranges.js";
import {configurationsOf, forLevels} from "../ranges.js";
import type {SampleOptions} from "../sample.js";
import type {WriterChoice} from "../writer-choice.js";
import {lengthText} from "../writer-choice.js";
import {opticsOf} from "./optics.js";
import type {ParsedStudy} from "./parse.js";
import type {Study, StudySource} from "./schema.js";
import {spellingOf} from "./schema.js";

export const DEFAULT_SAMPLE = 8;
const MOST_CASES = 500;

/** One layer of one source in one window, cut and exposed in one way. */
export interface Case extends Required<SampleOptions> {
  /** Only the cases of one source under the writer's candidates share a name. */
  readonly name: string;
  /** Where its source stands in the study, for messages. */
  readonly place: string;
  readonly source: StudySource;
  readonly layer?: string;
  /** In µm. */
  readonly pixel: number;
  readonly window?: Box;
  readonly configurations: readonly Configuration[];
  readonly imaging?: Imaging;
}

/** Spells a study out: each source's layers, pixel sizes and windows in every combination. */
export function casesOf({study, own, place}: ParsedStudy): Case[] {
  const cases: Case[] = [];
  const names = new Set<string>();
  const inNanometres = PRINT_ERRORS.find((key) => study.budget?.[key] !== undefined);
  if (inNanometres && !study.optics) {
    throw new InputError(
      `${place(["budget", inNanometres])}: limits the print, so the study needs "optics". For the assumed ones, add "optics": {}.`,
    );
  }
  const cuts = cutsOf({study, place});
  function imagingAt(pixel: number, {passes, correct}: WriterChoice): Imaging | undefined {
    try {
      return (
        study.optics &&
        imagingOf(
          {...opticsOf(study.optics), ...(passes && {passes}), ...(correct && {correct})},
          pixel,
          study.optics.field,
        )
      );
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${place(["optics"])}: ${error.message}`) : error;
    }
  }
  for (const [index, source] of study.sources.entries()) {
    const here = place(["sources", index]);
    const methods = source.methods ?? study.methods;
    if (!methods)
      throw new InputError(`${here}: has no methods. Give it or the study a list, such as "methods": ["trap-table"].`);
    const listed = configurationsOf(
      methods.map((entry) => rangesOf(entry, own)),
      place(source.methods ? ["sources", index, "methods"] : ["methods"]),
    );
    const configurations = forLevels(listed, [study.writer?.levels].flat());
    const playsBack = configurations.some(({method}) => method === RECORDED);
    if (playsBack !== (source.recording !== undefined)) {
      throw new InputError(`${here}: needs both a "recording" and the method "recorded", or neither.`);
    }
    const layers = [...new Set([source.layer].flat())];
    const pixels = [...new Set([source.pixel ?? study.pixel ?? "100nm"].flat().map(parseLength))];
    const windows = (Array.isArray(source.window?.[0]) ? source.window : [source.window]) as (Box | undefined)[];
    if (cases.length + layers.length * pixels.length * windows.length * cuts.length > MOST_CASES) {
      throw new InputError(
        `${here}: takes the study past ${MOST_CASES} combinations of layer, pixel, window and writer, which is the limit. Split it.`,
      );
    }
    const sample = source.sample ?? study.sample ?? (source.window || playsBack ? "all" : DEFAULT_SAMPLE);
    const common = {
      place: here,
      source,
      configurations,
      sample,
      seed: study.seed ?? 1,
      stamp: study.stamp ?? STAMP_SIZE,
    };
    for (const layer of layers) {
      for (const pixel of pixels) {
        for (const [w, box] of windows.entries()) {
          const parts = [
            source.name ?? source.pattern ?? source.file?.split(/[/\\]/).at(-1),
            (source.name === undefined || layers.length > 1) && layer,
            pixels.length > 1 && `at ${lengthText(pixel)}`,
            windows.length > 1 && `window ${w + 1}`,
          ];
          const name = parts.filter(Boolean).join(" ");
          if (names.has(name))
            throw new InputError(`${here}: is called "${name}", like an earlier source. Give it a "name" of its own.`);
          names.add(name);
          for (const cut of cuts) {
            const chosen = {
              pixel: cut.pixel ?? pixel,
              stamp: cut.stamp ?? common.stamp,
              configurations: configurations.map((one) => forWriter(one, cut)),
            };
            cases.push({...common, ...chosen, name, layer, window: box, imaging: imagingAt(chosen.pixel, cut)});
          }
        }
      }
    }
  }
  return cases;
}

/** Each combination of the writer's pixel, stamp, passes and correction. Its levels need no other stamps, so they are not among these. */
function cutsOf({study, place}: Pick<ParsedStudy, "study" | "place">): WriterChoice[] {
  const {writer = {}, optics} = study;
  const refuse = (key: string, cause: string) => new InputError(`${place(["writer", key])}: ${cause}.`);
  const elsewhere = {
    pixel: [study, ...study.sources].some(({pixel}) => pixel),
    stamp: study.stamp,
    passes: optics?.passes,
    correct: optics?.correct,
  };
  for (const key of ["pixel", "stamp", "passes", "correct"] as const) {
    if (writer[key] && elsewhere[key]) throw refuse(key, `is also given outside "writer". Keep one`);
  }
  const passCounts = [...new Set([writer.passes].flat())];
  const corrections = [...new Set([writer.correct].flat())];
  const NEEDS_OPTICS = 'only in the print, so the study needs "optics". For the assumed ones, add "optics": {}';
  if (!optics && passCounts.some((passes = 1) => passes > 1)) throw refuse("passes", `show ${NEEDS_OPTICS}`);
  if (!optics && corrections.some((correct) => isCorrected({correct})))
    throw refuse("correct", `shows ${NEEDS_OPTICS}`);
  const pixels = [...new Set([writer.pixel].flat().map((text) => (text === undefined ? text : parseLength(text))))];
  const given = (Array.isArray(writer.stamp?.[0]) ? writer.stamp : [writer.stamp]) as (StampSize | undefined)[];
  const stamps = [...new Map(given.map((stamp) => [`${stamp}`, stamp])).values()];
  return pixels.flatMap((pixel) =>
    stamps.flatMap((stamp) =>
      passCounts.flatMap((passes) => corrections.map((correct) => ({pixel, stamp, passes, correct}))),
    ),
  );
}

function rangesOf(entry: NonNullable<Study["methods"]>[number], own: ParsedStudy["own"] = []): Ranges {
  const ranges = (typeof entry === "string" ? {method: entry} : entry) as Ranges;
  const method = own.find((one) => spellingOf(one) === ranges.method);
  return {...ranges, own: method && factsOfMethod(method)};
}
