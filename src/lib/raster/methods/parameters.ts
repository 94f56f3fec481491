import {InputError} from "../../base/errors.js";

export type Equalize = "none" | "published" | "spread" | "nested" | "corner";

/** The value of every parameter of our methods. Those that a method does not list hold their defaults. */
export interface Settings {
  readonly table: number;
  readonly angles: number;
  readonly distances: number;
  readonly lookup: "nearest" | "bilinear";
  readonly corners: 3 | 12;
  readonly supersample: 1 | 2 | 4;
  readonly equalize: Equalize;
}

export type ParameterName = keyof Settings;
export type ParameterValue = number | string | boolean;

/** The value of a parameter in options, settings or a row. A user's method may call its parameters anything. */
export function valueIn(holder: object, name: string): ParameterValue | undefined {
  return (holder as Record<string, ParameterValue | undefined>)[name];
}

/** What controls, flags and sweeps know of a parameter. */
export interface Parameter {
  readonly name: string;
  readonly label: string;
  readonly description: string;
  readonly default: ParameterValue;
  /** The values to offer and to sweep. Without a range, they are the only ones allowed. */
  readonly values: readonly ParameterValue[];
  /** Any number from the first to the second is allowed: any whole one, if these and all of `values` are whole. */
  readonly range?: readonly [number, number];
  /** Unless it is given, it takes the value of this other parameter. */
  readonly follows?: string;
}

const TABLE_SIZE = {default: 256, values: [8, 16, 32, 64, 128, 256, 512, 1024], range: [8, 1024]} as const;

export const PARAMETERS: {readonly [Name in ParameterName]: Parameter} = {
  table: {name: "table", label: "Table size", description: "entries along each side of the table", ...TABLE_SIZE},
  angles: {name: "angles", label: "Angles", description: "entries along the angle", follows: "table", ...TABLE_SIZE},
  distances: {
    name: "distances",
    label: "Distances",
    description: "entries along the distance",
    follows: "table",
    ...TABLE_SIZE,
  },
  lookup: {
    name: "lookup",
    label: "Lookup",
    description: "how the table is read between its entries",
    default: "bilinear",
    values: ["nearest", "bilinear"],
  },
  corners: {
    name: "corners",
    label: "Corner cases",
    description: "cases that the solver of corner pixels tells apart",
    default: 12,
    values: [3, 12],
  },
  supersample: {
    name: "supersample",
    label: "Supersampling",
    description: "sub-pixels along each side of a pixel",
    default: 1,
    values: [1, 2, 4],
  },
  equalize: {
    name: "equalize",
    label: "Equalization",
    description: "how an edge chooses its micropixels",
    default: "published",
    values: ["none", "published", "spread", "nested", "corner"],
  },
};

export function isNumeric({values}: Parameter): boolean {
  return values.every((value) => typeof value === "number");
}

export function isWhole({range = [0, 0], values}: Parameter): boolean {
  return [...range, ...values].every(Number.isInteger);
}

/** The values that a parameter allows, in words. */
export function allowedValues(parameter: Parameter): string {
  const {range, values} = parameter;
  if (range) return `a ${isWhole(parameter) ? "whole " : ""}number from ${range[0]} to ${range[1]}`;
  // Intl.ListFormat would load its locale data at every start of the command line.
  return [values.slice(0, -1).join(", "), values.at(-1)].filter((part) => part !== "").join(" or ");
}

export function checkValue(parameter: Parameter, value: unknown): void {
  const {range, values, name} = parameter;
  const isNumber = isWhole(parameter) ? Number.isInteger(value) : Number.isFinite(value);
  const allowed = range
    ? isNumber && Number(value) >= range[0] && Number(value) <= range[1]
    : values.includes(value as ParameterValue);
  if (!allowed) throw new InputError(`${name} must be ${allowedValues(parameter)}, not ${JSON.stringify(value)}.`);
}

/** The checked value that a flag or a link spells. */
export function parseValue(parameter: Parameter, text: string): ParameterValue {
  const listed = parameter.values.find((value) => String(value) === text);
  const value = listed ?? (/^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(text) ? Number(text) : text);
  checkValue(parameter, value);
  return value;
}

/** The checked value of each of these parameters: as the options give it, or else its default. */
export function valuesOf(parameters: readonly Parameter[], options: object = {}): Record<string, ParameterValue> {
  const values: Record<string, ParameterValue> = {};
  for (const parameter of parameters) {
    const {name, follows} = parameter;
    values[name] = valueIn(options, name) ?? (follows ? values[follows] : parameter.default);
    checkValue(parameter, values[name]);
  }
  return values;
}

export const DEFAULT_SETTINGS = valuesOf(Object.values(PARAMETERS)) as unknown as Settings;
