// What a reader is told of a chart's fields: the words on its axes, and never a name from the code.
import type * as Plot from "@observablehq/plot";
import {MEASURES} from "../../lib/report/measures.js";
import type {Column} from "../../lib/report/table.js";
import {significant} from "./format.js";

/** The parts of one of Plot's marks that name its fields. */
interface Mark {
  channels?: Record<string, {value?: unknown; scale?: unknown; label?: string}>;
  tip?: unknown;
}

const marksOf = ({marks = []}: Plot.PlotOptions): Mark[] =>
  (marks as unknown[]).flat(Infinity).filter((mark) => (mark as Mark)?.channels) as Mark[];

/** A transform, such as stacking, keeps the field's name as its label. */
function fieldOf(value: unknown): string | undefined {
  return typeof value === "string" ? value : (value as {label?: string} | undefined)?.label;
}

/** Such as "Max error" for maxError. */
function inWords(key: string): string {
  const spaced = key.replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`);
  return (MEASURES as Record<string, {label: string}>)[key]?.label ?? spaced.charAt(0).toUpperCase() + spaced.slice(1);
}

const shortened = (value: number): string => significant(value, 4);

/** A column for every key of the rows, under its axis's label where it has an axis of its own. */
export function columnsOf(rows: readonly object[], options: Plot.PlotOptions): Column[] {
  const channels = marksOf(options).flatMap((mark) => Object.values(mark.channels ?? {}));
  const labels = new Map<string | undefined, unknown>();
  for (const scale of ["x", "y"] as const) {
    const keys = new Set(channels.filter((one) => one.scale === scale).map(({value}) => fieldOf(value)));
    keys.delete(undefined);
    if (keys.size === 1) labels.set([...keys][0], options[scale]?.label);
  }
  const keys = [...new Set(rows.flatMap(Object.keys))];
  return keys.map((key) => ({key, label: (labels.get(key) as string) || inWords(key), format: shortened}));
}

/** Gives each tip words and short numbers, and leaves out what only groups the points. */
export function tidyTips(options: Plot.PlotOptions): void {
  for (const mark of marksOf(options)) {
    if (!mark.tip) continue;
    const format: Record<string, unknown> = {};
    for (const [name, channel] of Object.entries(mark.channels ?? {})) {
      const field = fieldOf(channel.value);
      if (field) channel.label ??= inWords(field);
      const isPlace = /^f?[xy][12]?$/.test(name);
      if (name === "z" || (!field && !isPlace && /^(fill|stroke|opacity|symbol|r|text)/.test(name)))
        format[name] = false;
      else if (name !== "title")
        format[name] = (value: unknown) => (typeof value === "number" ? shortened(value) : String(value));
    }
    const given: {format?: object} =
      typeof mark.tip === "string" ? ({pointer: mark.tip} as object) : typeof mark.tip === "object" ? mark.tip : {};
    mark.tip = {...given, format: {...format, ...given.format}};
  }
}
