import {InputError} from "../base/errors.js";
import {shellPath, shellWord} from "../base/shell.js";
import {toneOfLevels} from "../base/tone.js";
import type {RenderOptions} from "../raster/engine/pixel-source.js";
import {levelsWarning, pixelSource} from "../raster/engine/sources.js";
import {checkMethod, factsOfMethod} from "../raster/methods/define.js";
import type {Method, MethodFacts} from "../raster/methods/method.js";
import {methodTitle} from "../raster/methods/own.js";
import {PARAMETERS, type ParameterName, type Settings, valueIn, valuesOf} from "../raster/methods/parameters.js";
import type {Recording} from "../raster/recording/recording.js";
import type {WriterChoice} from "./writer-choice.js";
import {lengthText, writerText} from "./writer-choice.js";

/** A method with a value for each of its parameters, and none for those of other methods. It is plain data. */
export interface Configuration extends Partial<Settings> {
  readonly method: string;
  /** Present for a user's method. It describes the method and holds none of its code. */
  readonly own?: MethodFacts;
  readonly merge: boolean;
  /** Whether the output is rounded to whole grey levels before it is judged. The thesis judged it unrounded. */
  readonly rounded: boolean;
  /** What was chosen of the writer. With `levels`, pixels are rounded to those, and errors are told in them. */
  readonly writer?: WriterChoice;
}

/** The same configuration for a writer. Its levels, if it has any, replace the 65 that `rounded` means. */
export function forWriter(configuration: Configuration, choice: WriterChoice): Configuration {
  const given = Object.entries({...configuration.writer, ...choice}).filter(([, value]) => value !== undefined);
  const {writer: _, ...rest} = configuration;
  if (given.length === 0) return rest;
  const writer: WriterChoice = Object.fromEntries(given);
  if (writer.levels !== undefined) toneOfLevels(writer.levels);
  return {...rest, rounded: rest.rounded || writer.levels !== undefined, writer};
}

/** What to say of the configurations that have fewer values than their writer has levels. */
export function levelsWarnings(configurations: readonly Configuration[], recording?: Recording): string[] {
  const ours = configurations.filter(({own, writer}) => !own && writer?.levels);
  return [...new Set(ours.flatMap((one) => levelsWarning(pixelSource({...one, recording}), one.writer?.levels) ?? []))];
}

export type Named = Pick<Configuration, "method" | "own">;

/** A method by its name, and those of its settings that were given. It is plain data. */
export type MethodOptions = Named & Partial<Omit<Configuration, "rounded">>;

export const PARAMETER_NAMES = Object.keys(PARAMETERS) as ParameterName[];

/** What is known of a configuration's method, be it ours or the user's. */
export function methodOf({method, own}: Named): MethodFacts {
  return own ?? pixelSource({method}).facts;
}

export function namedBy({method, own}: {method?: RenderOptions["method"]; own?: MethodFacts}): Named {
  if (typeof method === "object" && method !== null) {
    const facts = factsOfMethod(checkMethod(method));
    return {method: facts.name, own: facts};
  }
  return own ? {method: own.name, own} : {method: method ?? "exact"};
}

function mergeOf({method, own}: Named, merge?: boolean): boolean {
  return own ? (merge ?? own.disjoint) : pixelSource({method, merge}).merge;
}

/** Checks options and fills in their defaults, so that two ways to ask for the same thing come out equal. */
export function configurationOf(
  options: RenderOptions & Partial<Pick<Configuration, "own" | "rounded" | "writer">>,
): Configuration {
  const named = namedBy(options);
  const {parameters} = methodOf(named);
  const settings = valuesOf(parameters, options);
  const values: Record<string, unknown> = {};
  for (const {name} of parameters) {
    // `table` only stands for `angles` and `distances`. Where those differ, it has no value.
    const followers = new Set(parameters.filter((p) => p.follows === name).map((p) => settings[p.name]));
    if (followers.size <= 1) values[name] = [...followers][0] ?? settings[name];
  }
  const configuration = {...named, ...values, merge: mergeOf(named, options.merge), rounded: options.rounded ?? false};
  return forWriter(configuration, options.writer ?? {});
}

/** The options that render a configuration. `own` holds the user's methods that are open. */
export function optionsFor<Given extends Named>(configuration: Given, own: readonly Method[] = []) {
  const facts = configuration.own;
  const method = facts ? own.find(({name}) => name === facts.name) : configuration.method;
  if (method) return {...configuration, method};
  throw new InputError(`${methodTitle(methodOf(configuration))} is not open. Open it first.`);
}

/** A short name, such as "trap-mask 256×256, 2×2 SS". No two configurations share one. */
export function labelOf(configuration: Configuration, leaveOut: readonly string[] = []): string {
  const {method, own, merge, rounded, writer} = configuration;
  const details = methodOf(configuration).parameters.map(({name, follows, default: usual}) => {
    const value = valueIn(configuration, name);
    if (follows || leaveOut.includes(name)) return "";
    // A reader cannot know the defaults of a user's method, and they may change from one run to the next.
    if (own) return `${name} ${value}`;
    if (name === "table") return `${configuration.angles ?? value}×${configuration.distances ?? value}`;
    if (value === usual) return "";
    return name === "supersample" ? `${value}×${value} SS` : `${name} ${value}`;
  });
  if (merge !== mergeOf(configuration)) details.push(merge ? "merged" : "unmerged");
  if (rounded && !writer?.levels) details.push("rounded");
  return [`${method} ${details.filter(Boolean).join(", ")}`.trim(), writerText(writer, leaveOut)]
    .filter(Boolean)
    .join(" at ");
}

/** The flags of `micropixel render` that choose a configuration. */
export function flagsOf(configuration: Configuration): string {
  const {method, own, merge, table, rounded, writer = {}} = configuration;
  const flags = methodOf(configuration).parameters.flatMap(({name, follows, default: usual}) => {
    const value = valueIn(configuration, name);
    if (own) return `--param ${shellWord(`${name}=${value}`)}`;
    const needed = follows ? table === undefined : name === "table" ? table !== undefined : value !== usual;
    return needed ? `--${name} ${value}` : [];
  });
  if (merge !== mergeOf(configuration)) flags.push(merge ? "--merge" : "--no-merge");
  if (writer.pixel) flags.push(`--pixel ${lengthText(writer.pixel).replace(" ", "").replace("µ", "u")}`);
  if (writer.levels) flags.push(`--levels ${writer.levels}`);
  return [`--method ${shellPath(own?.file ?? method)}`, ...flags, ...(rounded ? [] : ["--float"])].join(" ");
}

/** The user's methods among some configurations, each once. */
export function ownMethodsIn(configurations: readonly Named[]): MethodFacts[] {
  return [...new Map(configurations.flatMap(({own}) => (own ? [[own.name, own]] : []))).values()];
}
