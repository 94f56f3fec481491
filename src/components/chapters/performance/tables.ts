import {html} from "htl";
import {labelOfCase, type Part, type Switch} from "../../../lib/fidelity/timing/cases.js";
import {PUBLISHED_TIMINGS} from "../../../lib/fidelity/timing/published.js";
import {SWITCHES, switchResults, type TimingRow, whereOf} from "../../../lib/fidelity/timing/rows.js";
import type {Value} from "../../../lib/report/table.js";
import {type Control, controls} from "../../kit/controls.js";
import {bytes, percent, significant} from "../../kit/format.js";
import {type TableColumn, type TableOptions, table} from "../../kit/table.js";
import {patternControl} from "./points.js";
import type {Timings} from "./timings.js";

const number = (key: string, label: string) => ({key, label, format: (value: number) => significant(value)});

const STAMP = [number("stamp", "Stamp"), number("min", "Least"), number("max", "Most")];
const PHASES = [
  number("upload", "Upload"),
  number("draw", "Draw"),
  number("withoutDrawing", "No drawing"),
  number("readback", "Readback"),
  number("prepare", "Prepare"),
  number("bandwidth", "GiB/s"),
];

function medians(row: TimingRow) {
  const phases = ["stamp", "prepare", "upload", "draw", "withoutDrawing", "readback"] as const;
  return {...row, ...row.stamp, ...Object.fromEntries(phases.map((phase) => [phase, row[phase]?.median]))};
}

/** What made a part's rows, and which clock timed their drawing. */
function madeBy(timings: Timings, part: Part): string {
  const rows = timings.of(part);
  const clocks = new Set(
    rows.flatMap(({clock}) => (clock ? [clock === "wall" ? "the wall clock" : "timer queries"] : [])),
  );
  return timings.source(rows) + (clocks.size > 0 ? ` Drawing is timed by ${[...clocks].join(" or ")}.` : "");
}

/** What a CSV file must say of each row, as it has no caption. */
const PROVENANCE = ["pattern", "unit", "backend", "renderer", "software", "origin", "date"];

interface TimesTable<Row extends object> extends TableOptions<Row> {
  readonly part: Part;
  readonly columns: readonly TableColumn<Row>[];
  /** The one pattern that is on show, if no column names it. */
  readonly pattern?: Control<string>;
}

/** A table of a part's times. Its caption and each of its downloads say what was timed, in what unit, and on what. */
function timesTable<Row extends object>(timings: Timings, options: TimesTable<Row>): HTMLElement {
  const {part, columns, pattern} = options;
  const last = columns[columns.length - 1];
  const added = PROVENANCE.filter((key) => !columns.some((column) => column.key === key));
  const csv = [last.key, ...added].map((key) => ({
    key,
    value: (row: Record<string, Value>) => (key === "unit" ? "ms a stamp" : row[key]),
  }));
  const shown = (): string => (pattern ? `The pattern is ${pattern.value}. ` : "");
  const note = timings.text(() => shown() + madeBy(timings, part), pattern);
  return timings.follow(
    table({
      ...options,
      caption: html`<span>${options.caption} ${note}</span>`,
      controls: pattern && controls(pattern),
      columns: [...columns.slice(0, -1), {...last, csv}],
      pictureNote: () => `Times are in milliseconds a stamp. ${note.textContent}`,
    }),
  );
}

export function thesisTable(timings: Timings): HTMLElement {
  const pattern = patternControl();
  const rows = () =>
    PUBLISHED_TIMINGS.filter((row) => row.pattern === pattern.value).map((published) => {
      const label = labelOfCase(published);
      const ours = timings.of("thesis").find((row) => row.pattern === pattern.value && row.label === label);
      return {
        ...(ours && medians(ours)),
        label,
        pattern: pattern.value,
        published: published.stamp,
        idle: published.withoutDrawing,
      };
    });
  const render = (text: string, {idle}: {idle: number}): Node =>
    html`<span class="published">${text}&nbsp;(${significant(idle)})</span>`;
  return timesTable(timings, {
    part: "thesis",
    id: "thesis-table",
    caption: html`<span>The thesis's table of 6.2, in milliseconds a stamp. <span class="published">Its own figures</span>
        have the run without drawing in brackets. On <i>mixed</i>, our rectangle methods draw each trapezoid's bounding
        box.</span>`,
    wide: true,
    pattern,
    rows,
    columns: [{key: "label", label: "Method"}, {...number("published", "Published"), render}, ...STAMP, ...PHASES],
  });
}

const SUBJECT = [
  {key: "pattern", label: "Pattern"},
  {key: "label", label: "Method"},
];

export function kernelTable(timings: Timings): HTMLElement {
  return timesTable(timings, {
    part: "kernels",
    id: "kernels",
    caption: html`<span>The compute kernels, in milliseconds a stamp.</span>`,
    wide: true,
    rows: () => timings.of("kernels").map(medians),
    columns: [...SUBJECT, ...STAMP, ...PHASES],
  });
}

export function cpuTable(timings: Timings): HTMLElement {
  return timesTable(timings, {
    part: "cpu",
    id: "cpu",
    caption: html`<span>From flat shapes to grey levels on the CPU, in milliseconds a stamp.</span>`,
    rows: () => timings.of("cpu").map(medians),
    columns: [...SUBJECT, ...STAMP, number("maxError", "Largest error")],
  });
}

export function switchTable(timings: Timings): HTMLElement {
  const rows = () =>
    switchResults(timings.rows).map(({off, on, before, after, gain, clear}) => ({
      ...on,
      ...SWITCHES[on.switch as Switch],
      where: whereOf(on),
      ...{off: before.median, on: after.median, gain, clear, bytesOff: off.bytes, bytesOn: on.bytes},
    }));
  return timesTable(timings, {
    part: "switches",
    id: "switches",
    caption: html`<span>Each idea off and on, in milliseconds a stamp. A gain in brackets lies within the spread of the
        batches.</span>`,
    wide: true,
    rows,
    columns: [
      {key: "title", label: "Idea"},
      {key: "where", label: "Where"},
      {key: "pattern", label: "Pattern"},
      {key: "what", label: "Timed"},
      number("off", "Off"),
      number("on", "On"),
      {...number("gain", "Gain"), render: (text, {clear}) => (clear ? `${text}×` : `(${text}×)`)},
      {key: "bytesOff", label: "Sent, off", format: bytes},
      {key: "bytesOn", label: "Sent, on", format: bytes},
    ],
  });
}

export function backendTable(timings: Timings): HTMLElement {
  const rows = () => timings.of("backend").map((row) => ({...medians(row), ...row.work, where: whereOf(row)}));
  return timesTable(timings, {
    part: "backend",
    id: "backend",
    caption: `The GPU back end beside the CPU, in milliseconds a stamp from flat shapes to grey levels, readback included. The last five columns are counted, not timed. Dispatches are never scaled up from a strip.`,
    wide: true,
    rows,
    columns: [
      ...SUBJECT,
      {key: "where", label: "Where"},
      ...STAMP,
      {key: "bytes", label: "Sent", format: bytes},
      {key: "bytesRead", label: "Read", format: bytes},
      number("dispatches", "Dispatches"),
      number("shapesVisited", "Shapes a pixel"),
      {key: "shareOnCpu", label: "Tiles on CPU", format: (share) => percent(share)},
    ],
  });
}
