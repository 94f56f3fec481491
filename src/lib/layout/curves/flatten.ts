// Curves as polygons, by halving each span until it is as good as straight (de Casteljau's algorithm).
import type {Box} from "../grid.js";
import {isVertex, NODE, nodeBounds} from "./curve.js";

/** x, y and the weight of each point of a span, its ends included. The span lies within their convex hull. */
type Points = number[];

/** A span that bends is halved this often however small it is, so that a dot under a pixel keeps its area to 0.05%. */
const FEWEST_HALVINGS = 5;
const MOST_HALVINGS = 24;

/**
 * How far a span's control points may lie from its chord, in pixels. The span itself strays at most 3/4 of that if it
 * is cubic. An edge crosses a pixel for at most √2, so the error stays under 64 · √2 · 0.0007 = 0.064 grey level.
 */
export const FLATNESS = 7e-4;

/** Calls back with each span between the vertices at `first` and `last`, or with nothing but its end if it is straight. */
function forEachSpan(
  curve: ArrayLike<number>,
  first: number,
  last: number,
  visit: (x: number, y: number, bent?: Points) => void,
): void {
  for (let start = first, end = first + NODE; end <= last; end += NODE) {
    if (!isVertex(curve, end)) continue;
    let bent: Points | undefined;
    if (end > start + NODE) {
      bent = [];
      for (let at = start; at <= end; at += NODE) bent.push(curve[at], curve[at + 1], curve[at + 2] || 1);
    }
    visit(curve[end], curve[end + 1], bent);
    start = end;
  }
}

function halves(points: Points): [Points, Points] {
  const first = points.slice();
  const second = points.slice();
  for (let end = points.length - NODE; end > 0; end -= NODE) {
    for (let at = 0; at < end; at += NODE) {
      const weight = second[at + 2] + second[at + NODE + 2];
      const share = second[at + NODE + 2] / weight;
      second[at] += share * (second[at + NODE] - second[at]);
      second[at + 1] += share * (second[at + NODE + 1] - second[at + 1]);
      second[at + 2] = weight / 2;
    }
    for (let k = 0; k < NODE; k++) first[points.length - end + k] = second[k];
  }
  return [first, second];
}

/** Whether the chord may stand for the span. */
function isFlat(points: Points, tolerance: number, halvings: number): boolean {
  const last = points.length - NODE;
  const dx = points[last] - points[0];
  const dy = points[last + 1] - points[1];
  const chord = Math.sqrt(dx * dx + dy * dy);
  const allowed = halvings < FEWEST_HALVINGS ? Math.min(tolerance, chord / 64) : tolerance;
  for (let at = NODE; at < last; at += NODE) {
    const x = points[at] - points[0];
    const y = points[at + 1] - points[1];
    if ((chord > 0 ? Math.abs(x * dy - y * dx) / chord : Math.hypot(x, y)) > allowed) return halvings >= MOST_HALVINGS;
  }
  return true;
}

/** A span that needs more is halved first, as a part of it may miss the area. */
const MOST_CHORDS = 64;

/**
 * How many even steps flatten an arc of up to a quarter of an ellipse, which is quicker than halving it. Infinity for
 * any other span. With n steps it strays from its chords by |P₀ − 2P₁ + P₂| / 4n², as a parabola does.
 */
function chordsOfArc(points: Points, tolerance: number, halvings: number): number {
  if (points.length !== 3 * NODE) return Infinity;
  const [x0, y0, w0, x1, y1, w1, x2, y2, w2] = points;
  if (w1 < 0.7 * Math.max(w0, w2) || w1 > 1.1 * Math.min(w0, w2)) return Infinity;
  const bend = Math.hypot(x0 - 2 * x1 + x2, y0 - 2 * y1 + y2);
  const fewest = Math.min(2 ** (FEWEST_HALVINGS - halvings), (32 * bend) / Math.hypot(x2 - x0, y2 - y0));
  return Math.ceil(Math.max(1, fewest, Math.sqrt(bend / (3 * tolerance))));
}

function walkArc(points: Points, chords: number, vertex: (x: number, y: number) => void): void {
  const [x0, y0, w0, x1, y1, w1, x2, y2, w2] = points;
  for (let i = 1; i < chords; i++) {
    const middle = 2 * i * (chords - i) * w1;
    const last = i * i * w2;
    const sum = (chords - i) * (chords - i) * w0 + middle + last;
    vertex(x0 + (middle * (x1 - x0) + last * (x2 - x0)) / sum, y0 + (middle * (y1 - y0) + last * (y2 - y0)) / sum);
  }
  vertex(x2, y2);
}

function misses(points: Points, area: Box): boolean {
  const [x0, y0, x1, y1] = nodeBounds(points);
  return x0 > area[2] || y0 > area[3] || x1 < area[0] || y1 < area[1];
}

export interface Flattening {
  /** How far a control point may lie from the chord that stands for its span. */
  readonly tolerance: number;
  /** Spans that miss this box become chords, so a huge curve costs what is seen. */
  readonly area?: Box;
  /** Also gives the control points of the final spans, so that the convex hull of all holds the curve. */
  readonly enclosing?: boolean;
}

/** Calls back with the points that follow the vertex at `first`, up to the vertex at `last`. */
export function flattenRun(
  curve: ArrayLike<number>,
  first: number,
  last: number,
  {tolerance, area, enclosing}: Flattening,
  vertex: (x: number, y: number) => void,
): void {
  const add = (points: Points, halvings: number): void => {
    if (isFlat(points, tolerance, halvings) || (area && misses(points, area))) {
      for (let at = enclosing ? NODE : points.length - NODE; at < points.length; at += NODE) {
        vertex(points[at], points[at + 1]);
      }
      return;
    }
    const chords = enclosing ? Infinity : chordsOfArc(points, tolerance, halvings);
    if (chords <= MOST_CHORDS) walkArc(points, chords, vertex);
    else for (const half of halves(points)) add(half, halvings + 1);
  };
  forEachSpan(curve, first, last, (x, y, bent) => (bent ? add(bent, 0) : vertex(x, y)));
}

/** x, y of each vertex of the polygon. */
export function flattened(curve: ArrayLike<number>, flattening: Flattening): number[] {
  const points = [curve[0], curve[1]];
  flattenRun(curve, 0, curve.length - NODE, flattening, (x, y) => points.push(x, y));
  return points;
}

/** The tight box around a curve. Only spans whose control points stick out of the box so far are halved. */
export function curveBounds(curve: ArrayLike<number>): Box {
  let [x0, y0, x1, y1] = [curve[0], curve[1], curve[0], curve[1]];
  const include = (x: number, y: number): void => {
    [x0, y0, x1, y1] = [Math.min(x0, x), Math.min(y0, y), Math.max(x1, x), Math.max(y1, y)];
  };
  const widen = (points: Points, halvings: number): void => {
    const box = nodeBounds(points);
    const excess = Math.max(x0 - box[0], y0 - box[1], box[2] - x1, box[3] - y1);
    if (excess <= 1e-13 * (x1 - x0 + y1 - y0) || halvings >= MOST_HALVINGS) return;
    const [first, second] = halves(points);
    include(second[0], second[1]);
    widen(first, halvings + 1);
    widen(second, halvings + 1);
  };
  for (let at = 0; at < curve.length; at += NODE) if (isVertex(curve, at)) include(curve[at], curve[at + 1]);
  forEachSpan(curve, 0, curve.length - NODE, (_x, _y, bent) => bent && widen(bent, 0));
  return [x0, y0, x1, y1];
}

/** The longer side of a box. */
export function sizeOf([x0, y0, x1, y1]: Box): number {
  return Math.max(x1 - x0, y1 - y0);
}

/** The area within x, y pairs, which is positive if they run anticlockwise. */
export function signedArea(points: ArrayLike<number>): number {
  let twice = 0;
  for (let at = 4; at < points.length; at += 2) {
    twice +=
      (points[at - 2] - points[0]) * (points[at + 1] - points[1]) -
      (points[at - 1] - points[1]) * (points[at] - points[0]);
  }
  return twice / 2;
}
