// What a configuration asks of the writer's data path.
import type {Load, Row} from "../../fidelity/study/results.js";
import {milliseconds} from "../../fidelity/writer-choice.js";
import {formatCount} from "../../layout/limits.js";
import {brief, bytes} from "../measures.js";
import {SOURCE} from "./columns.js";
import type {TableBlock} from "./model.js";

/** The figures of one row. Those of time need the stamp period, in milliseconds. */
export function dataPathOf({source, primitives, load}: Row & {load: Load}, period = Number.NaN) {
  const {pixels, bits, passes, stamps, stampPixels, mostPrimitives, meanMilliseconds, mostMilliseconds} = load;
  return {
    source,
    pixels: pixels * passes,
    bytes: Math.ceil((pixels * passes * bits) / 8),
    stamps: stamps * passes,
    meanPrimitives: primitives,
    mostPrimitives,
    gigabitsPerSecond: (stampPixels * bits) / period / 1e6,
    writeSeconds: (stamps * passes * period) / 1000,
    meanMilliseconds,
    mostMilliseconds,
    margin: mostMilliseconds && period / mostMilliseconds,
  };
}

const whole = (count: number): string => formatCount(Math.round(count));

/** None for results that are older than these figures. */
export function dataPathTables(rows: readonly Row[], period?: string): TableBlock[] {
  const known = rows.filter((row): row is Row & {load: Load} => row.load !== undefined);
  if (known.length === 0) return [];
  const figures = known.map((row) => dataPathOf(row, milliseconds(period ?? "")));
  const which = new Set(known.map(({label}) => label)).size === 1 ? known[0].label : "each source's configuration";
  const among = known.some(({sampled}) => sampled) ? "the sample's stamps" : "the stamps that are not empty";
  const volume = {
    id: "data",
    caption: `The data of ${which}, for each whole window and all passes, uncompressed. Primitives are the rectangles and trapezoids in one of ${among}.`,
    table: {
      columns: [
        SOURCE,
        {key: "pixels", label: "Pixels", format: whole},
        {key: "bytes", label: "Data", format: bytes},
        {key: "stamps", label: "Stamps", format: whole},
        {key: "meanPrimitives", label: "Primitives, mean", format: whole},
        {key: "mostPrimitives", label: "Busiest stamp", format: whole},
      ],
      rows: figures,
    },
  };
  if (period === undefined) return [volume];
  const columns = {
    gigabitsPerSecond: "Rate needed (Gbit/s)",
    writeSeconds: "Write time (s)",
    meanMilliseconds: "Render, mean (ms)",
    mostMilliseconds: "Slowest (ms)",
    margin: "Margin",
  };
  const time = {
    id: "time",
    caption: `At one stamp every ${period}, empty ones included. Render times are measured, not counted: one thread of the CPU model on the machine that ran the study, after fracture. The margin is the period over the slowest of them, and below 1 that thread would fall behind.`,
    table: {
      columns: [SOURCE, ...Object.entries(columns).map(([key, label]) => ({key, label, format: brief}))],
      rows: figures,
    },
  };
  return [volume, time];
}
