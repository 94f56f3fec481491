// JavaScript ignores a misspelt option in silence, so each public function looks for those.
import {quote} from "../layout/names.js";
import type {RenderOptions} from "../raster/engine/pixel-source.js";
import {levelsIn} from "../raster/engine/render.js";
import {levelsWarning, pixelSource} from "../raster/engine/sources.js";
import {checkMethod, type MethodDefinition} from "../raster/methods/define.js";
import type {Method} from "../raster/methods/method.js";
import {PARAMETERS} from "../raster/methods/parameters.js";

/** The same options with a method of your own, whose parameters may be called anything. */
export type WithOwnMethod<Options> = Omit<Options, keyof typeof PARAMETERS | "method"> & {
  readonly method: Method | MethodDefinition;
  readonly [parameter: string]: unknown;
};

/** A function that is called for every stamp says each thing once. */
const said = new Set<string>();

export function warn(message: string): void {
  if (!said.has(message)) console.warn(`Micropixel: ${message}`);
  said.add(message);
}

export function warnOfUnknown(caller: string, options: object | undefined, known: readonly string[]): void {
  for (const [key, value] of Object.entries(options ?? {})) {
    if (value === undefined || known.includes(key)) continue;
    warn(`${caller} has no option ${quote(key)}, and ignores it. It has: ${known.join(", ")}.`);
  }
}

/** `call`, but it first warns of the keys that it does not know in its argument number `position`, from 0. */
export function knowing<Call extends (...args: never[]) => unknown>(
  caller: string,
  call: Call,
  position: number,
  known: readonly string[] | ((options: never) => readonly string[]),
): Call {
  return ((...args: never[]) => {
    const options = args[position];
    if (typeof options === "object" && options !== null) {
      warnOfUnknown(caller, options, typeof known === "function" ? known(options) : known);
    } else if (typeof options === "string") {
      warn(`${caller} takes its options as an object, and ignores the text ${quote(options)}.`);
      args.length = position;
    }
    return call(...args);
  }) as Call;
}

/** Each of our methods ignores the others' parameters, so that one set of options serves them all. */
export function parameterNames(method: RenderOptions["method"]): string[] {
  const isOwn = typeof method === "object" && method !== null;
  return isOwn ? checkMethod(method).parameters.map(({name}) => name) : Object.keys(PARAMETERS);
}

/** The options of a function that renders, and these further ones. */
export function renderOptions(...more: string[]) {
  return (options: RenderOptions & {stages?: {distortion?: object}}): string[] => {
    // A row of results may serve as options.
    if ("histogram" in options) return Object.keys(options);
    if (more.includes("stages")) warnOfUnknown("stages", options.stages, STAGE_NAMES);
    const levels = levelsIn(options);
    const few = levels && levelsWarning(pixelSource(options), levels);
    if (few) warn(few);
    return ["method", "float", "levels", "merge", "recording", ...more, ...parameterNames(options.method)];
  };
}

export const STAGE_NAMES = ["bias", "distortion", "calibration"];
