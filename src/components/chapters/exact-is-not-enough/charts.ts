// The charts of what was worked out ahead, and the numbers that the prose quotes.
import * as Plot from "@observablehq/plot";
import {max} from "d3";
import {LEVELS} from "../../../lib/base/grey-map.js";
import type {Findings, Outcome} from "../../../lib/chapters/exact-is-not-enough/findings.js";
import {PIXEL} from "../../../lib/chapters/exact-is-not-enough/wander.js";
import {type CorrectionName, describeOptics} from "../../../lib/optics/settings.js";
import {chart} from "../../kit/chart.js";
import {COLOR, SERIES} from "../../kit/colors.js";
import {controls, radios} from "../../kit/controls.js";
import {fixed, significant} from "../../kit/format.js";
import {table} from "../../kit/table.js";

const NAMES: Record<CorrectionName, string> = {off: "no correction", fast: "filter", fit: "fit"};
const BY_CORRECTION = {domain: Object.values(NAMES), range: SERIES, legend: true};
const MEASURES = {maxEpe: "Largest edge error (nm)", meanEpe: "Mean edge error (nm)"};
const SIMULATED = `Simulated with ${describeOptics({})}, on the lines, corners, slopes and disc of examples/layouts/test-shapes.json.`;
const NM_TICKS = [0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20];
const USUAL = {nm: PIXEL * 1000, levels: LEVELS + 1, passes: 1};

export function quotes({byPixel, byLevels, byCost, budget, mismatches}: Findings) {
  const among =
    (rows: readonly Outcome[]) =>
    (correct: CorrectionName, writer: Partial<Outcome> = {}) =>
      rows.find((row) =>
        Object.entries({...USUAL, ...writer, correct}).every(([key, value]) => row[key as keyof Outcome] === value),
      ) as Required<Outcome>;
  return {
    exact: among([...byPixel, ...byLevels]),
    table: among(byCost),
    finest: byPixel[0].nm,
    largestOf: (source: string) => max(budget, (row) => (row.source === source ? row.nm : 0)) ?? 0,
    mismatch: (name: RegExp) => mismatches.find((row) => name.test(row.name)) as Findings["mismatches"][number],
  };
}

const named = <Row extends {correct: CorrectionName}>(rows: readonly Row[]) =>
  rows.map(({correct, ...row}) => ({Correction: NAMES[correct], ...row}));

export function crossingChart({crossing}: Findings): HTMLElement {
  return chart({
    id: "crossing",
    caption: `The largest edge error of the line above, as it moves sideways across one pixel. Its ends lie on the grid. Simulated with ${describeOptics({})}.`,
    rows: named(crossing),
    columns: [
      {key: "Correction", label: "Correction"},
      {key: "phase", label: "Place in the pixel"},
      {key: "maxEpe", label: MEASURES.maxEpe},
    ],
    plot: (rows) => ({
      height: 240,
      x: {label: "Place of the line in its pixel", ticks: 4},
      y: {label: MEASURES.maxEpe, grid: true, nice: true},
      color: BY_CORRECTION,
      marks: [
        Plot.line(rows, {x: "phase", y: "maxEpe", stroke: "Correction", strokeWidth: 2, marker: "circle", tip: true}),
      ],
    }),
  });
}

/** A scale that runs from one round figure to another. */
function nmScale(values: readonly number[]): Plot.ScaleOptions {
  const [least, most] = [Math.min(...values), Math.max(...values)];
  const low = NM_TICKS.findLast((nm) => nm <= least) ?? least;
  const high = NM_TICKS.find((nm) => nm >= most) ?? most;
  return {domain: [low, high], ticks: NM_TICKS.filter((nm) => nm >= low && nm <= high)};
}

/** Error against one thing about the writer, with a line for each correction. */
function sweepChart(
  id: string,
  caption: string,
  outcomes: readonly Outcome[],
  x: keyof Outcome,
  axis: Plot.ScaleOptions & {label: string},
  more?: (rows: object[], y: string) => Plot.Markish,
) {
  const measure = radios({
    label: "Edge error",
    values: ["maxEpe", "meanEpe"] as const,
    format: (key) => (key === "maxEpe" ? "largest" : "mean"),
  });
  return chart({
    id,
    caption: `${caption} ${SIMULATED}`,
    controls: controls(measure),
    rows: named(outcomes),
    columns: [
      {key: "Correction", label: "Correction"},
      {key: x, label: axis.label},
      ...(more ? [{key: "passes", label: "Passes"}] : []),
      ...Object.entries(MEASURES).map(([key, label]) => ({key, label})),
    ],
    plot: (rows) => ({
      height: 300,
      marginRight: 36,
      x: axis,
      y: {
        label: MEASURES[measure.value],
        type: "log",
        grid: true,
        inset: 8,
        ...nmScale(rows.map((row) => row[measure.value] ?? 0)),
        tickFormat: (nm: number) => significant(nm),
      },
      color: BY_CORRECTION,
      marks: [
        Plot.line(rows, {x, y: measure.value, stroke: "Correction", strokeWidth: 2, marker: "circle", tip: true}),
        more?.(rows, measure.value),
      ],
    }),
  });
}

export function pixelChart({byPixel}: Findings): HTMLElement {
  const axis = {label: "Pixel (nm)", ticks: [...new Set(byPixel.map(({nm}) => nm))]};
  return sweepChart("pixel", `Smaller pixels, at ${USUAL.levels} levels.`, byPixel, "nm", axis);
}

export function levelsChart({byLevels}: Findings): HTMLElement {
  const axis = {
    label: "Levels",
    // As good as "log" with so small a constant. On that scale d3 would leave the 8 without its label.
    type: "symlog",
    constant: 1e-6,
    ticks: [...new Set(byLevels.map(({levels}) => levels))],
    tickFormat: String,
  } as const;
  return sweepChart("levels", `More levels, in pixels of ${USUAL.nm} nm.`, byLevels, "levels", axis);
}

export function costChart({byCost}: Findings): HTMLElement {
  const caption =
    "Error against counted operations, for trap-table 64×64 and its corrections. The numbers are passes. The filter's table is fitted once, and that is not counted.";
  const axis = {label: "Operations a µm²", type: "log", inset: 12} as const;
  return sweepChart("cost", caption, byCost, "operations", axis, (rows, y) =>
    Plot.text(rows, {x: "operations", y, text: "passes", dx: 8, dy: -8, fill: COLOR.muted}),
  );
}

export function budgetChart(found: Findings): HTMLElement {
  const left = (["fast", "fit"] as const).map((correct) => ({
    source: "Corrected",
    name: `all that the ${NAMES[correct]} leaves`,
    nm: quotes(found).exact(correct).maxEpe,
  }));
  const rows = [...found.budget, ...left];
  return chart({
    id: "budget",
    caption: `The most that each cause moves the edge, on its own. The grid's is measured from the true print, and the next three kinds from the print of exact, unrounded pixels. The last two bars are whole errors at ${USUAL.levels} levels. ${SIMULATED}`,
    rows,
    columns: [
      {key: "source", label: "Cause"},
      {key: "name", label: "Case"},
      {key: "nm", label: MEASURES.maxEpe},
    ],
    plot: (shown) => ({
      height: 70 + 26 * shown.length,
      marginLeft: 170,
      marginRight: 36,
      x: {label: MEASURES.maxEpe, grid: true},
      y: {label: null, domain: shown.map(({name}) => name), tickSize: 0},
      color: {domain: [...new Set(shown.map(({source}) => source))], range: SERIES, legend: true},
      marks: [
        Plot.barX(shown, {x: "nm", y: "name", fill: "source"}),
        Plot.text(shown, {x: "nm", y: "name", text: ({nm}) => fixed(nm), dx: 4, textAnchor: "start"}),
      ],
    }),
  });
}

export function mismatchTable({mismatches}: Findings): HTMLElement {
  return table({
    id: "mismatch",
    caption: `The largest edge error in nm, when pixels that were made for the assumed optics are printed with others. Each is against what the shapes would print with those others. ${SIMULATED}`,
    rows: mismatches,
    columns: [
      {key: "name", label: "Printed with"},
      ...Object.entries({off: "Exact area", fast: "Filter", fit: "Fit"}).map(([key, label]) => ({
        key,
        label,
        format: (nm: number) => fixed(nm),
      })),
    ],
  });
}
