import {InputError} from "../../base/errors.js";
import type {Box} from "../../layout/grid.js";
import {parseLength, tidy} from "../../layout/window.js";
import {PRINT_ERRORS} from "../../optics/tally.js";
import {STAMP_SIZE} from "../../raster/engine/writer.js";
import {factsOfMethod} from "../../raster/methods/define.js";
import {RECORDED} from "../../raster/methods/index.js";
import {type Configuration, configurationsOf, type Ranges} from "../configuration.js";
import {type Imaging, imagingOf} from "../printed.js";
import type {SampleOptions} from "../sample.js";
import {opticsOf} from "./optics.js";
import type {ParsedStudy} from "./parse.js";
import type {Study, StudySource} from "./schema.js";
import {spellingOf} from "./schema.js";

export const DEFAULT_SAMPLE = 8;
const MOST_CASES = 500;

/** One layer of one source, at one pixel size, in one window. */
export interface Case extends Required<SampleOptions> {
  /** No two cases of a study share a name. */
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

/** A length in µm, as people write it. */
export function lengthText(length: number): string {
  return length < 1 ? `${tidy(length * 1000)} nm` : `${tidy(length)} µm`;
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
  function imagingAt(pixel: number): Imaging | undefined {
    try {
      return study.optics && imagingOf(opticsOf(study.optics), pixel, study.optics.field);
    } catch (error) {
      throw error instanceof InputError ? new InputError(`${place(["optics"])}: ${error.message}`) : error;
    }
  }
  for (const [index, source] of study.sources.entries()) {
    const here = place(["sources", index]);
    const methods = source.methods ?? study.methods;
    if (!methods)
      throw new InputError(`${here}: has no methods. Give it or the study a list, such as "methods": ["trap-table"].`);
    const configurations = configurationsOf(
      methods.map((entry) => rangesOf(entry, own)),
      place(source.methods ? ["sources", index, "methods"] : ["methods"]),
    );
    const playsBack = configurations.some(({method}) => method === RECORDED);
    if (playsBack !== (source.recording !== undefined)) {
      throw new InputError(`${here}: needs both a "recording" and the method "recorded", or neither.`);
    }
    const layers = [...new Set([source.layer].flat())];
    const pixels = [...new Set([source.pixel ?? study.pixel ?? "100nm"].flat().map(parseLength))];
    const windows = (Array.isArray(source.window?.[0]) ? source.window : [source.window]) as (Box | undefined)[];
    if (cases.length + layers.length * pixels.length * windows.length > MOST_CASES) {
      throw new InputError(
        `${here}: takes the study past ${MOST_CASES} combinations of layer, pixel and window, which is the limit. Split it.`,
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
          cases.push({...common, name, layer, pixel, window: box, imaging: imagingAt(pixel)});
        }
      }
    }
  }
  return cases;
}

function rangesOf(entry: NonNullable<Study["methods"]>[number], own: ParsedStudy["own"] = []): Ranges {
  const ranges = (typeof entry === "string" ? {method: entry} : entry) as Ranges;
  const method = own.find((one) => spellingOf(one) === ranges.method);
  return {...ranges, own: method && factsOfMethod(method)};
}
