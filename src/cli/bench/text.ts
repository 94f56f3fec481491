import {PARTS, type Part} from "../../lib/fidelity/timing/cases.js";
import {WRITER_PERIOD} from "../../lib/fidelity/timing/published.js";
import {
  BACKEND_NAMES,
  SWITCHES,
  sourcesOf,
  switchResults,
  type TimingRow,
  whereOf,
} from "../../lib/fidelity/timing/rows.js";
import type {Spread} from "../../lib/fidelity/timing/sample.js";
import {STAMP_HEIGHT, STAMP_WIDTH} from "../../lib/layout/grid.js";
import {columns} from "../columns.js";

const TITLES: Record<Part, string> = {
  cpu: "The methods on the CPU, from flat shapes to grey levels",
  thesis: "The thesis's table (6.2)",
  kernels: "Compute kernels",
  switches: "The thesis's future work, off and on",
  backend: "The GPU back end beside the CPU, from flat shapes to grey levels, readback included",
};

const brief = (value?: number): string => value?.toLocaleString("en-US", {maximumSignificantDigits: 3}) ?? "";
const range = ({min, max}: Spread): string => `${brief(min)}–${brief(max)}`;

const NUMBERS: Record<string, (row: TimingRow) => string> = {
  stamp: (row) => brief(row.stamp.median),
  range: (row) => range(row.stamp),
  "no drawing": (row) => brief(row.withoutDrawing?.median),
  upload: (row) => brief(row.upload?.median),
  draw: (row) => brief(row.draw?.median),
  readback: (row) => brief(row.readback?.median),
  prepare: (row) => brief(row.prepare.median),
  "GiB/s": (row) => brief(row.bandwidth),
  "max error": (row) => row.maxError?.toFixed(3) ?? "",
};

function timesTable(rows: readonly TimingRow[]): string {
  const shown = Object.entries(NUMBERS).filter(([, text]) => rows.some(text));
  const lines = rows.map((row) => [row.pattern, row.label, ...shown.map(([, text]) => text(row))]);
  return columns(
    [["pattern", "method", ...shown.map(([title]) => title)], ...lines],
    shown.map((_, i) => i + 2),
  );
}

function backendTable(rows: readonly TimingRow[]): string {
  const lines = rows.map(({pattern, label, stamp, prepare, bytes, work}, i) => [
    pattern,
    label,
    whereOf(rows[i]),
    brief(stamp.median),
    range(stamp),
    brief(prepare.median),
    ...(work && bytes !== undefined
      ? [bytes / 1000, work.bytesRead / 1000, work.dispatches, work.shapesVisited, 100 * work.shareOnCpu].map((n) =>
          brief(n),
        )
      : ["", "", "", "", ""]),
  ]);
  const counted = ["kB sent", "kB read", "dispatches", "shapes a pixel", "% on CPU"];
  return columns(
    [["pattern", "method", "where", "stamp", "range", "prepare", ...counted], ...lines],
    [3, 4, 5, 6, 7, 8, 9, 10],
  );
}

function switchesTable(rows: readonly TimingRow[]): string {
  const lines = switchResults(rows).map(({on, before, after, gain, clear}) => {
    const {title, what} = SWITCHES[on.switch as keyof typeof SWITCHES];
    const times = [before, after].map(({median}) => brief(median));
    return [
      title,
      BACKEND_NAMES[on.backend],
      on.pattern,
      what,
      ...times,
      `${brief(gain)}×`,
      clear ? "" : "within the spread",
    ];
  });
  return columns([["switch", "where", "pattern", "timed", "off", "on", "gain", ""], ...lines], [4, 5, 6]);
}

const TABLES: Partial<Record<Part, typeof timesTable>> = {switches: switchesTable, backend: backendTable};

export function benchText(rows: readonly TimingRow[]): string {
  const sections = PARTS.flatMap((part) => {
    const own = rows.filter((row) => row.part === part);
    if (own.length === 0) return [];
    const wrong = own.filter((row) => !row.verified).map((row) => `Wrong pixels, so not to be trusted: ${row.label}`);
    return [TITLES[part], ...sourcesOf(own), (TABLES[part] ?? timesTable)(own), ...wrong].join("\n");
  });
  const heading = `Median milliseconds for a stamp of ${STAMP_WIDTH} × ${STAMP_HEIGHT} pixels. The writer takes one every ${WRITER_PERIOD} ms.`;
  return [heading, ...sections].join("\n\n");
}
