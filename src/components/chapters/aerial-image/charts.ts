// The charts of what was worked out ahead, and the numbers that the prose quotes.
import * as Plot from "@observablehq/plot";
import {extent, max, pairs} from "d3";
import {html} from "htl";
import {ARRAY, PASSES, PIXEL} from "../../../lib/chapters/aerial-image/print-experiments.js";
import type {Findings} from "../../../lib/chapters/aerial-image/print-findings.js";
import {ASSUMED, describeOptics} from "../../../lib/optics/settings.js";
import {chart} from "../../kit/chart.js";
import {COLOR, SERIES} from "../../kit/colors.js";
import {controls, toggle} from "../../kit/controls.js";
import {count, fixed} from "../../kit/format.js";
import {table} from "../../kit/table.js";

const largest = (values: readonly number[]): number => max(values, Math.abs) ?? 0;
const passesText = (passes: number): string => `${passes} pass${passes > 1 ? "es" : ""}`;
const BY_PASSES = {domain: PASSES.map(passesText), range: SERIES, legend: true};
const SIMULATED = `Simulated for pixels of ${PIXEL * 1000} nm, with ${describeOptics({})}.`;
const LEVEL_TICKS = [0, 16, 32, 48, 64];

export function quotes({systems: [lens], level, writings, quarters, methods}: Findings) {
  const [least = 0, most = 0] = extent(pairs(lens.places, (a, b) => b - a));
  const writing = (passes: number, calibrate: boolean) =>
    writings.find((one) => one.passes === passes && one.calibrate === calibrate) as Findings["writings"][number];
  return {
    least,
    most,
    bow: largest(lens.places.map((place, i) => place - i * level)),
    method: (label: string) => methods.find((row) => row.label === label) as Findings["methods"][number],
    quarters: largest(quarters),
    error: (passes: number, calibrate = false) => largest(writing(passes, calibrate).errors),
    mura(passes: number, calibrate = false): number {
      const [narrowest = 0, widest = 0] = extent(writing(passes, calibrate).widths);
      return widest - narrowest;
    },
  };
}

function bySystem({systems}: Findings, y: string, label: string, rule: number) {
  return (rows: object[]): Plot.PlotOptions => ({
    height: 260,
    x: {label: "Grey level of the edge's pixel", ticks: LEVEL_TICKS},
    y: {label, grid: true, nice: true},
    color: {domain: systems.map(({name}) => name), range: SERIES, legend: true},
    marks: [
      Plot.ruleY([rule], {stroke: COLOR.exact, strokeDasharray: "4 3"}),
      Plot.line(rows, {x: "level", y, stroke: "optics", strokeWidth: 2, tip: true}),
    ],
  });
}

export function responseChart(found: Findings): HTMLElement {
  return chart({
    id: "response",
    caption: html`<span>How far a vertical edge moves when its pixel gains one grey level. The
      <span class="exact">dashed line</span> is a 64th of the pixel. The coherent lens is lit from a single point.
      ${SIMULATED} The spot is ${ASSUMED.spot} nm wide.</span>`,
    rows: found.systems.flatMap(({name, places}) =>
      places.slice(1).map((place, level) => ({optics: name, level, nanometres: place - places[level]})),
    ),
    plot: bySystem(found, "nanometres", "nm a level", found.level),
  });
}

export function calibrationChart(found: Findings): HTMLElement {
  return chart({
    id: "calibration",
    caption: `The calibration table, as what it adds to each level. The CSV holds all 65 entries. ${SIMULATED} The spot is ${ASSUMED.spot} nm wide.`,
    rows: found.systems.flatMap(({name, table}) =>
      table.map((write, level) => ({optics: name, level, write, correction: write - level})),
    ),
    plot: bySystem(found, "correction", "Levels added", 0),
  });
}

/** A chart with a line for each number of passes, and a switch for the calibration. */
function passesChart(
  {writings}: Findings,
  options: {id: string; caption: string; x: Plot.ScaleOptions; y: Plot.ScaleOptions},
  points: (writing: Findings["writings"][number]) => {place: number; nanometres: number}[],
): HTMLElement {
  const calibrated = toggle({label: "Calibrated"});
  const domain = extent(writings.flatMap(points), ({nanometres}) => nanometres);
  return chart({
    ...options,
    controls: controls(calibrated),
    rows: () =>
      writings
        .filter(({calibrate}) => calibrate === calibrated.value)
        .flatMap((writing) => points(writing).map((point) => ({passes: passesText(writing.passes), ...point}))),
    plot: (rows) => ({
      height: 280,
      x: options.x,
      y: {...options.y, domain, grid: true, nice: true},
      color: BY_PASSES,
      marks: [Plot.line(rows, {x: "place", y: "nanometres", stroke: "passes", strokeWidth: 1.5, tip: true})],
    }),
  });
}

export function phaseChart(found: Findings): HTMLElement {
  const caption = `How far a lone edge prints from where it was drawn, at ${found.phases.length} places in its pixel, with whole grey levels. The wave is the pixel grid's, and the teeth are the rounding. ${SIMULATED}`;
  const axes = {x: {label: "Place of the edge in its pixel", ticks: 4}, y: {label: "Edge error (nm)"}};
  return passesChart(found, {id: "phase", caption, ...axes}, ({errors}) =>
    errors.map((nanometres, i) => ({place: found.phases[i], nanometres})),
  );
}

export function muraChart(found: Findings): HTMLElement {
  const caption = `The printed width of ${ARRAY.lines} equal lines, ${ARRAY.width} pixels wide at a pitch of ${ARRAY.pitch}. ${SIMULATED}`;
  const axes = {x: {label: "Line"}, y: {label: "Printed width (nm)"}};
  return passesChart(found, {id: "mura", caption, ...axes}, ({widths}) =>
    widths.map((nanometres, i) => ({place: i + 1, nanometres})),
  );
}

export function methodsTable({methods: rows, block}: Findings): HTMLElement {
  const labels = {
    maxError: "Max error (levels)",
    maxAddedEpe: "Max added (nm)",
    maxEpe: "Max edge error (nm)",
    meanEpe: "Mean (nm)",
    lineWidth: "Line width (nm)",
    cornerRounding: "Corner (nm)",
    nils: "NILS",
  };
  return table({
    id: "methods",
    wide: true,
    caption: html`<span>Each method in one block of ${block.width} × ${block.height} pixels of the pattern
      <i>mixed</i>, magnified ${block.magnify} times, at ${count(rows[0].sites)} sites. The added error is the distance from the edge that exact
      pixels print. The last three columns are means. ${SIMULATED}</span>`,
    rows,
    columns: [
      {key: "label", label: "Method"},
      ...Object.entries(labels).map(([key, label]) => ({key, label, format: (value: number) => fixed(value)})),
    ],
  });
}
