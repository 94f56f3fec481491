import {html} from "htl";
import {labelOfCase, type Part, type Switch} from "../../../lib/fidelity/timing/cases.js";
import {PUBLISHED_TIMINGS} from "../../../lib/fidelity/timing/published.js";
import {BACKEND_NAMES, SWITCHES, switchResults, type TimingRow} from "../../../lib/fidelity/timing/rows.js";
import {controls} from "../../kit/controls.js";
import {bytes, significant} from "../../kit/format.js";
import {table} from "../../kit/table.js";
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
function madeBy(timings: Timings, part: Part): HTMLElement {
  return timings.text(() => {
    const clocks = new Set(
      timings.of(part).flatMap(({clock}) => (clock ? [clock === "wall" ? "the wall clock" : "timer queries"] : [])),
    );
    return (
      timings.source(timings.of(part)) + (clocks.size > 0 ? ` Drawing is timed by ${[...clocks].join(" or ")}.` : "")
    );
  });
}

export function thesisTable(timings: Timings): HTMLElement {
  const pattern = patternControl();
  const rows = () =>
    PUBLISHED_TIMINGS.filter((row) => row.pattern === pattern.value).map((published) => {
      const label = labelOfCase(published);
      const ours = timings.of("thesis").find((row) => row.pattern === pattern.value && row.label === label);
      return {...(ours && medians(ours)), label, published: published.stamp, idle: published.withoutDrawing};
    });
  const render = (text: string, {idle}: {idle: number}): Node =>
    html`<span class="published">${text}&nbsp;(${significant(idle)})</span>`;
  return timings.follow(
    table({
      id: "thesis-table",
      caption: html`<span>The thesis's table of 6.2, in milliseconds a stamp. <span class="published">Its own figures</span>
        have the run without drawing in brackets. On <i>mixed</i>, our rectangle methods draw each trapezoid's bounding
        box. ${madeBy(timings, "thesis")}</span>`,
      wide: true,
      controls: controls(pattern),
      rows,
      columns: [{key: "label", label: "Method"}, {...number("published", "Published"), render}, ...STAMP, ...PHASES],
    }),
  );
}

const SUBJECT = [
  {key: "pattern", label: "Pattern"},
  {key: "label", label: "Method"},
];

export function kernelTable(timings: Timings): HTMLElement {
  return timings.follow(
    table({
      id: "kernels",
      caption: html`<span>The compute kernels, in milliseconds a stamp. ${madeBy(timings, "kernels")}</span>`,
      wide: true,
      rows: () => timings.of("kernels").map(medians),
      columns: [...SUBJECT, ...STAMP, ...PHASES],
    }),
  );
}

export function cpuTable(timings: Timings): HTMLElement {
  return timings.follow(
    table({
      id: "cpu",
      caption: html`<span>From flat shapes to grey levels on the CPU, in milliseconds a stamp. ${madeBy(timings, "cpu")}</span>`,
      rows: () => timings.of("cpu").map(medians),
      columns: [...SUBJECT, ...STAMP, number("maxError", "Largest error")],
    }),
  );
}

export function switchTable(timings: Timings): HTMLElement {
  const rows = () =>
    switchResults(timings.rows).map(({off, on, before, after, gain, clear}) => ({
      ...SWITCHES[on.switch as Switch],
      where: `${BACKEND_NAMES[on.backend]}${on.software ? " in software" : ""}`,
      pattern: on.pattern,
      ...{off: before.median, on: after.median, gain, clear, bytesOff: off.bytes, bytesOn: on.bytes},
    }));
  return timings.follow(
    table({
      id: "switches",
      caption: html`<span>Each idea off and on, in milliseconds a stamp. A gain in brackets lies within the spread of the
        batches. ${madeBy(timings, "switches")}</span>`,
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
    }),
  );
}
