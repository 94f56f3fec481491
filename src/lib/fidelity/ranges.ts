// From lists of values to every configuration that they make.

import {InputError} from "../base/errors.js";
import {formatCount} from "../layout/limits.js";
import type {RenderOptions} from "../raster/engine/pixel-source.js";
import type {MethodFacts} from "../raster/methods/method.js";
import type {Parameter} from "../raster/methods/parameters.js";
import {checkValue} from "../raster/methods/parameters.js";
import type {Configuration, Named} from "./configuration.js";
import {configurationOf, forWriter, labelOf, methodOf, namedBy, PARAMETER_NAMES} from "./configuration.js";

/** A method, and one value or a list of values for `merge`, `rounded` and any of its parameters. */
export interface Ranges {
  readonly method: NonNullable<RenderOptions["method"]>;
  readonly own?: MethodFacts;
  readonly [parameter: string]: unknown;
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
  return distinct(all);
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

/** Each configuration with each number of levels. */
export function forLevels(
  configurations: readonly Configuration[],
  counts: readonly (number | undefined)[],
): Configuration[] {
  return distinct(counts.flatMap((levels) => configurations.map((one) => forWriter(one, {levels}))));
}

const distinct = (all: readonly Configuration[]): Configuration[] => [
  ...new Map(all.map((one) => [labelOf(one), one])).values(),
];
