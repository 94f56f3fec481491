import {InputError} from "../../base/errors.js";
import type {Recording} from "../recording/recording.js";

export type Equalize = "none" | "published" | "spread" | "nested" | "corner";

/** The value of every parameter. A method reads those that it lists, and sees the defaults of the others. */
export interface Settings {
  readonly table: number;
  readonly angles: number;
  readonly distances: number;
  readonly lookup: "nearest" | "bilinear";
  readonly corners: 3 | 12;
  readonly supersample: 1 | 2 | 4;
  readonly equalize: Equalize;
  /** What `recorded` plays back. */
  readonly recording?: Recording;
}

export type ParameterName = Exclude<keyof Settings, "recording">;

/** What controls, flags and sweeps know of a parameter. */
export interface Parameter {
  readonly name: ParameterName;
  readonly label: string;
  readonly description: string;
  readonly default: number | string;
  /** The values to offer and to sweep. Without a range, they are the only ones allowed. */
  readonly values: readonly (number | string)[];
  /** Any whole number from the first to the second is allowed. */
  readonly range?: readonly [number, number];
  /** Unless it is given, it takes the value of this other parameter. */
  readonly follows?: ParameterName;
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

/** The values that a parameter allows, in words. */
export function allowedValues({range, values}: Parameter): string {
  if (range) return `a whole number from ${range[0]} to ${range[1]}`;
  // Intl.ListFormat would load its locale data at every start of the command line.
  return [values.slice(0, -1).join(", "), values.at(-1)].filter((part) => part !== "").join(" or ");
}

export function checkValue(parameter: Parameter, value: unknown): void {
  const {range, values, name} = parameter;
  const allowed = range
    ? typeof value === "number" && Number.isInteger(value) && value >= range[0] && value <= range[1]
    : values.includes(value as number | string);
  if (!allowed) throw new InputError(`${name} must be ${allowedValues(parameter)}, not ${JSON.stringify(value)}.`);
}

/** Checks the options that a method lists, and fills in the rest. */
export function resolveSettings(parameters: readonly Parameter[], options: Partial<Settings> = {}): Settings {
  const settings: Record<string, unknown> = {recording: options.recording};
  for (const {name, default: value} of Object.values(PARAMETERS)) settings[name] = value;
  for (const parameter of parameters) {
    const {name, follows} = parameter;
    settings[name] = options[name] ?? (follows ? settings[follows] : parameter.default);
    checkValue(parameter, settings[name]);
  }
  return settings as unknown as Settings;
}
