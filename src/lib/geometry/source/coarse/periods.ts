// Inside an array, the layer repeats with the array's pitch, even if its copies overlap. The area up to any line is then
// so many whole periods and a part of one. So the lines of a table are folded into the first period, only that period
// is measured, and the result is unfolded again.
import type {Box} from "../../../layout/grid.js";
import {isAxisAlignedRect} from "./contact.js";
import type {Part} from "./parts.js";
import {AreaTable, type Axis, cellAt} from "./table.js";

/** From `start` to `end` along an axis, all that is in a region repeats. */
export interface Span {
  readonly axis: Axis;
  readonly start: number;
  readonly end: number;
  readonly period: number;
}

type Interval = [start: number, end: number];

const FEWEST_PERIODS = 3;
/** A shorter span would leave most of the region to be searched again. */
const LEAST_SHARE = 1 / 8;

/** A lattice's pitch along an axis, if it has a step that way, and how far its other step spreads it along that axis. */
function pitchOf({lattice}: Part, axis: Axis): {pitch: number; shear: number} | undefined {
  const {columns, rows, columnStep: u, rowStep: v} = lattice;
  if (columns > 1 && u[1 - axis] === 0) return {pitch: Math.abs(u[axis]), shear: (rows - 1) * Math.abs(v[axis])};
  if (rows > 1 && v[1 - axis] === 0) return {pitch: Math.abs(v[axis]), shear: (columns - 1) * Math.abs(u[axis])};
  return undefined;
}

/** Where along an axis a part keeps the layer from repeating. */
function breaksOf(part: Part, axis: Axis, period: number): Interval[] {
  const [start, end] = [part.box[axis], part.box[axis + 2]];
  const found = pitchOf(part, axis);
  let rim = end - start;
  if (isAxisAlignedRect(part.motif)) rim = 0;
  else if (found && period % found.pitch === 0) {
    // As far as a further copy at either end would reach in.
    rim = Math.max(0, part.motif.box[axis + 2] - part.motif.box[axis] + found.shear - found.pitch);
  }
  return [
    [start, start + rim],
    [end - rim, end],
  ];
}

/** The longest span in which the parts repeat with the pitch of the heaviest, if it is worth folding. */
export function periodicSpan(parts: readonly Part[], region: Box): Span | undefined {
  const heaviest = parts.reduce((a, b) => (b.weight > a.weight ? b : a));
  for (const axis of [0, 1] as const) {
    const period = pitchOf(heaviest, axis)?.pitch;
    if (!period) continue;
    const [low, high] = [
      Math.max(region[axis], heaviest.box[axis]),
      Math.min(region[axis + 2], heaviest.box[axis + 2]),
    ];
    const breaks = parts.flatMap((part) => breaksOf(part, axis, period)).sort((a, b) => a[0] - b[0]);
    let [start, end, from] = [low, low, low];
    for (const [breakStart, breakEnd] of [...breaks, [high, high]]) {
      const to = Math.min(breakStart, high);
      if (to - from > end - start) [start, end] = [from, to];
      from = Math.max(from, breakEnd);
    }
    if (end - start >= Math.max(FEWEST_PERIODS * period, LEAST_SHARE * (high - low))) return {axis, start, end, period};
  }
  return undefined;
}

/** A region with other limits along one axis. */
export function slice([x0, y0, x1, y1]: Box, axis: Axis, start: number, end: number): Box {
  return axis === 0 ? [start, y0, end, y1] : [x0, start, x1, end];
}

/** The lines that cross a stretch, with its two ends, and the table's cell at which it starts. */
function linesWithin(lines: Float64Array, start: number, end: number): {first: number; lines: Float64Array} {
  const first = cellAt(lines, start);
  const last = cellAt(lines, end);
  const within = lines.slice(first, lines[last] < end ? last + 2 : last + 1);
  within[0] = start;
  within[within.length - 1] = end;
  return {first, lines: within};
}

/** Adds the span's part of a region to a table. `measure` is to add a region of one period to a table of its own. */
export function addPeriods(
  table: AreaTable,
  region: Box,
  {axis, start, end, period}: Span,
  measure: (period: Box, folded: AreaTable) => void,
): void {
  const along = linesWithin(table.lines[axis], start, end);
  const across = linesWithin(table.lines[1 - axis], region[1 - axis], region[3 - axis]);
  const rests = along.lines.map((line) => (line - start) % period);
  const wholePeriods = along.lines.map((line, i) => Math.round((line - start - rests[i]) / period));
  const foldedLines = Float64Array.from(new Set([...rests, period].map((rest) => start + rest))).sort();
  const positions = new Map(Array.from(foldedLines, (line, i) => [line, i]));
  const foldedTo = Uint32Array.from(rests, (rest) => positions.get(start + rest) as number);
  const folded = new AreaTable(axis === 0 ? [foldedLines, across.lines] : [across.lines, foldedLines]);
  measure(slice(region, axis, start, start + period), folded);

  const strides = ({columns}: AreaTable) => (axis === 0 ? [1, columns] : [columns, 1]);
  const [step, nextStrip] = strides(table);
  const [foldedStep, nextFoldedStrip] = strides(folded);
  /** The area of one strip of the period, up to each folded line. */
  const upTo = new Float64Array(foldedLines.length);
  for (let strip = 0; strip + 1 < across.lines.length; strip++) {
    for (let i = 1; i < upTo.length; i++) {
      upTo[i] = upTo[i - 1] + folded.areas[strip * nextFoldedStrip + (i - 1) * foldedStep];
    }
    const whole = upTo[upTo.length - 1];
    const first = (across.first + strip) * nextStrip + along.first * step;
    for (let i = 0; i + 1 < foldedTo.length; i++) {
      const periods = wholePeriods[i + 1] - wholePeriods[i];
      table.areas[first + i * step] += periods * whole + (upTo[foldedTo[i + 1]] - upTo[foldedTo[i]]);
    }
  }
}
