import {configure, merges} from "../raster/engine/render.js";
import {methodNamed} from "../raster/methods/index.js";
import {PARAMETERS, type ParameterName, type Settings} from "../raster/methods/parameters.js";

/** A method with a value for each of its parameters, and none for those of other methods. It is valid RenderOptions. */
export interface Configuration extends Partial<Pick<Settings, ParameterName>> {
  readonly method: string;
  readonly merge: boolean;
  /** Whether the output is rounded to whole grey levels before it is judged. The thesis judged it unrounded. */
  readonly rounded: boolean;
}

/** A method, and one value or a list of values for any of its parameters. */
export type Ranges = {readonly method: string} & {
  readonly [Key in Exclude<keyof Configuration, "method">]?: Configuration[Key] | readonly Configuration[Key][];
};

export const PARAMETER_NAMES = Object.keys(PARAMETERS) as ParameterName[];

/** Checks options and fills in their defaults, so that two ways to ask for the same thing come out equal. */
export function configurationOf(options: Partial<Configuration>): Configuration {
  const {method, settings} = configure(options);
  const values: Record<string, unknown> = {};
  for (const {name} of method.parameters) {
    // `table` only stands for `angles` and `distances`. Where those differ, it has no value.
    const followers = new Set(method.parameters.filter((p) => p.follows === name).map((p) => settings[p.name]));
    if (followers.size <= 1) values[name] = [...followers][0] ?? settings[name];
  }
  return {method: method.name, ...values, merge: merges(options), rounded: options.rounded ?? false};
}

/** A short name, such as "trap-mask 256×256, 2×2 SS". No two configurations share one. */
export function labelOf(configuration: Configuration, leaveOut: readonly ParameterName[] = []): string {
  const {method, merge, rounded} = configuration;
  const {parameters} = methodNamed(method);
  const details = parameters.map(({name, follows, default: usual}) => {
    const value = configuration[name];
    if (follows || leaveOut.includes(name)) return "";
    if (name === "table") return `${configuration.angles ?? value}×${configuration.distances ?? value}`;
    if (value === usual) return "";
    return name === "supersample" ? `${value}×${value} SS` : `${name} ${value}`;
  });
  if (merge !== merges({method})) details.push(merge ? "merged" : "unmerged");
  if (rounded) details.push("rounded");
  return `${method} ${details.filter(Boolean).join(", ")}`.trim();
}

/** Every combination of each entry's values, in order and without repeats. */
export function expand(entries: readonly Ranges[]): Configuration[] {
  const all = entries.flatMap((entry) => {
    let combinations: Partial<Configuration>[] = [{method: entry.method}];
    // Table size varies fastest, as in the thesis's tables.
    for (const key of ["rounded", "merge", ...PARAMETER_NAMES.toReversed()] as const) {
      const values = [entry[key]].flat();
      combinations = combinations.flatMap((others) => values.map((value) => ({...others, [key]: value})));
    }
    return combinations.map(configurationOf);
  });
  return [...new Map(all.map((configuration) => [labelOf(configuration), configuration])).values()];
}

/** The flags of `micropixel render` that choose a configuration. */
export function flagsOf(configuration: Configuration): string {
  const {method, merge, table, rounded} = configuration;
  const flags = methodNamed(method)
    .parameters.filter(({name, follows, default: usual}) => {
      if (follows) return table === undefined;
      return name === "table" ? table !== undefined : configuration[name] !== usual;
    })
    .map(({name}) => `--${name} ${configuration[name]}`);
  if (merge !== merges({method})) flags.push(merge ? "--merge" : "--no-merge");
  return [`--method ${method}`, ...flags, ...(rounded ? [] : ["--float"])].join(" ");
}
