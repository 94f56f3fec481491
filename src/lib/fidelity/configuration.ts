import {InputError} from "../base/errors.js";
import {shellPath, shellWord} from "../base/shell.js";
import {formatCount} from "../layout/limits.js";
import type {RenderOptions} from "../raster/engine/pixel-source.js";
import {pixelSource} from "../raster/engine/sources.js";
import {checkMethod, factsOfMethod} from "../raster/methods/define.js";
import type {Method, MethodFacts} from "../raster/methods/method.js";
import {methodTitle} from "../raster/methods/own.js";
import type {Parameter} from "../raster/methods/parameters.js";
import {
  checkValue,
  PARAMETERS,
  type ParameterName,
  type Settings,
  valueIn,
  valuesOf,
} from "../raster/methods/parameters.js";

/** A method with a value for each of its parameters, and none for those of other methods. It is plain data. */
export interface Configuration extends Partial<Settings> {
  readonly method: string;
  /** Present for a user's method. It describes the method and holds none of its code. */
  readonly own?: MethodFacts;
  readonly merge: boolean;
  /** Whether the output is rounded to whole grey levels before it is judged. The thesis judged it unrounded. */
  readonly rounded: boolean;
}

type Named = Pick<Configuration, "method" | "own">;

/** A method by its name, and those of its settings that were given. It is plain data. */
export type MethodOptions = Named & Partial<Omit<Configuration, "rounded">>;

/** A method, and one value or a list of values for `merge`, `rounded` and any of its parameters. */
export interface Ranges {
  readonly method: NonNullable<RenderOptions["method"]>;
  readonly own?: MethodFacts;
  readonly [parameter: string]: unknown;
}

export const PARAMETER_NAMES = Object.keys(PARAMETERS) as ParameterName[];

/** What is known of a configuration's method, be it ours or the user's. */
export function methodOf({method, own}: Named): MethodFacts {
  return own ?? pixelSource({method}).facts;
}

function namedBy({method, own}: {method?: RenderOptions["method"]; own?: MethodFacts}): Named {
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
  options: RenderOptions & Partial<Pick<Configuration, "own" | "rounded">>,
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
  return {...named, ...values, merge: mergeOf(named, options.merge), rounded: options.rounded ?? false};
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
  const {method, own, merge, rounded} = configuration;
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
  if (rounded) details.push("rounded");
  return `${method} ${details.filter(Boolean).join(", ")}`.trim();
}

/** Every combination of each entry's values, in order and without repeats. */
export function expand(entries: readonly Ranges[]): Configuration[] {
  const all = entries.flatMap((entry) => {
    const named = namedBy(entry);
    const names = methodOf(named).parameters.map(({name}) => name);
    // The first parameter varies fastest. Of ours that is the table's size, as in the thesis's tables.
    const inOrder = named.own ? names : PARAMETER_NAMES.filter((name) => names.includes(name));
    let combinations: Named[] = [named];
    for (const key of ["rounded", "merge", ...inOrder.toReversed()]) {
      const values = [entry[key]].flat();
      combinations = combinations.flatMap((others) => values.map((value) => ({...others, [key]: value})));
    }
    return combinations.map(configurationOf);
  });
  return [...new Map(all.map((configuration) => [labelOf(configuration), configuration])).values()];
}

const MOST_CONFIGURATIONS = 5000;

/** As `expand`, where a parameter may also be "all" or {from, to}. `place` names the list in a refusal. */
export function configurationsOf(entries: readonly Ranges[], place: string): Configuration[] {
  const ranges = entries.map((entry): Ranges => {
    const {parameters} = methodOf(namedBy(entry));
    return {...entry, ...Object.fromEntries(parameters.map((one) => [one.name, listed(one, entry[one.name])]))};
  });
  const size = (entry: object) => Object.values(entry).reduce((product, values) => product * [values].flat().length, 1);
  const count = ranges.reduce((sum, entry) => sum + size(entry), 0);
  if (count > MOST_CONFIGURATIONS) {
    throw new InputError(
      `${place}: makes ${formatCount(count)} configurations, and the limit is ${formatCount(MOST_CONFIGURATIONS)}. List fewer values.`,
    );
  }
  return expand(ranges);
}

/** A span of a parameter with a range doubles from its start, and includes its end. */
function listed(parameter: Parameter, given: unknown): unknown {
  if (given === "all") return parameter.values;
  if (typeof given !== "object" || given === null || Array.isArray(given)) return given;
  const {from, to} = given as {from: number; to: number};
  for (const end of [from, to]) checkValue(parameter, end);
  const within = parameter.values.filter((value) => from <= Number(value) && Number(value) <= to);
  if (!parameter.range) return within;
  // Doubling would never get anywhere.
  if (from <= 0) return [from, ...within, to];
  const values = [];
  for (let value = from; value < to; value *= 2) values.push(value);
  return [...values, to];
}

/** The flags of `micropixel render` that choose a configuration. */
export function flagsOf(configuration: Configuration): string {
  const {method, own, merge, table, rounded} = configuration;
  const flags = methodOf(configuration).parameters.flatMap(({name, follows, default: usual}) => {
    const value = valueIn(configuration, name);
    if (own) return `--param ${shellWord(`${name}=${value}`)}`;
    const needed = follows ? table === undefined : name === "table" ? table !== undefined : value !== usual;
    return needed ? `--${name} ${value}` : [];
  });
  if (merge !== mergeOf(configuration)) flags.push(merge ? "--merge" : "--no-merge");
  return [`--method ${shellPath(own?.file ?? method)}`, ...flags, ...(rounded ? [] : ["--float"])].join(" ");
}

/** The user's methods among some configurations, each once. */
export function ownMethodsIn(configurations: readonly Named[]): MethodFacts[] {
  return [...new Map(configurations.flatMap(({own}) => (own ? [[own.name, own]] : []))).values()];
}
