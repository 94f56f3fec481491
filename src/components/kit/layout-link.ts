// A layout and a choice in it, as text for an address. Only the file's name goes there.
import {PATTERN_NAMES, type PatternName} from "../../lib/layout/patterns/index.js";
import type {Choice} from "./layout.js";

export interface LayoutLink {
  /** A file's name, or "pattern:NAME". */
  readonly name: string;
  readonly choice: Partial<Choice>;
}

export function patternNamed(name: string): PatternName | undefined {
  return PATTERN_NAMES.find((known) => name === `pattern:${known}`);
}

const positive = (text: string): number | undefined =>
  Number(text) > 0 && Number(text) < Infinity ? Number(text) : undefined;
const whole = (text: string): number | undefined => (/^\d+$/.test(text) ? Number(text) : undefined);
const READERS: {[Key in keyof Choice]-?: (text: string) => Choice[Key] | undefined} = {
  cell: String,
  layer: String,
  pixel: positive,
  magnify: positive,
  mirror: (text) => (text === "x" || text === "y" ? text : undefined),
  invert: (text) => text === "true",
  column: whole,
  row: whole,
};

/** Such as "chip.gds,layer:68/20,pixel:0.1". */
export function writeLayoutLink({name, choice}: LayoutLink): string {
  const fields = Object.entries(choice).flatMap(([key, value]) =>
    value === undefined || value === false ? [] : `${key}:${value}`,
  );
  return [name, ...fields].map((text) => text.replace(/[,%]/g, encodeURIComponent)).join();
}

/** What cannot be read is left out. */
export function readLayoutLink(text: string): LayoutLink {
  const [name, ...fields] = text.split(",").map((part) => part.replace(/%2[C5]/g, decodeURIComponent));
  const values = Object.entries(READERS).map(([key, read]) => {
    const field = fields.find((one) => one.startsWith(`${key}:`));
    return [key, field === undefined ? undefined : read(field.slice(key.length + 1))];
  });
  return {name, choice: Object.fromEntries(values.filter(([, value]) => value !== undefined))};
}
