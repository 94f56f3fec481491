// Lines, arcs, ellipses and splines are all rational Bézier spans, which stay exact under any affine transform.
import type {Box} from "../grid.js";
import type {Vector} from "../model.js";

/**
 * A list of nodes: x, y and a weight. A weight of 0 marks a vertex, which lies on the curve. The nodes between two
 * vertices are the control points of one span, whose ends have the weight 1. A curve starts and ends with a vertex.
 * As an outline it closes by itself, with a straight line.
 */
export type Curve = number[];
export const NODE = 3;
const VERTEX = 0;

/** (x, y) goes to (a·x + c·y + e, b·x + d·y + f). */
export interface Affine {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
  readonly e: number;
  readonly f: number;
}

export const UNMOVED: Affine = {a: 1, b: 0, c: 0, d: 1, e: 0, f: 0};

/** `inner` first, then `outer`. */
export function after(outer: Affine, inner: Affine): Affine {
  const [e, f] = mapped(outer, inner.e, inner.f);
  return {
    a: outer.a * inner.a + outer.c * inner.b,
    b: outer.b * inner.a + outer.d * inner.b,
    c: outer.a * inner.c + outer.c * inner.d,
    d: outer.b * inner.c + outer.d * inner.d,
    e,
    f,
  };
}

export function mapped({a, b, c, d, e, f}: Affine, x: number, y: number): Vector {
  return [a * x + c * y + e, b * x + d * y + f];
}

export function transformed(curve: Curve, affine: Affine): Curve {
  const result: Curve = [];
  for (let at = 0; at < curve.length; at += NODE) {
    const [x, y] = mapped(affine, curve[at], curve[at + 1]);
    result.push(x, y, curve[at + 2]);
  }
  return result;
}

export const startOf = (curve: Curve): Vector => [curve[0], curve[1]];
export const endOf = (curve: Curve): Vector => [curve[curve.length - NODE], curve[curve.length - NODE + 1]];
export const isVertex = (curve: ArrayLike<number>, at: number): boolean => curve[at + 2] === VERTEX;
export const isStraight = (curve: Curve): boolean => curve.every((value, i) => i % NODE !== 2 || value === VERTEX);

/** Straight lines through points. */
export function through(...points: readonly Vector[]): Curve {
  return points.flatMap(([x, y]) => [x, y, VERTEX]);
}

/** Straight lines through x, y pairs. */
export function fromPairs(points: ArrayLike<number>): Curve {
  const curve: Curve = [];
  for (let at = 0; at < points.length; at += 2) curve.push(points[at], points[at + 1], VERTEX);
  return curve;
}

export function reversed(curve: Curve): Curve {
  return curve.map((_, i) => curve[curve.length - NODE - (i - (i % NODE)) + (i % NODE)]);
}

/** One curve after another. A gap between two becomes a straight line. */
export function chained(curves: Iterable<Curve>): Curve {
  const result: Curve = [];
  for (const curve of curves) {
    const [x, y] = endOf(result);
    for (let at = x === curve[0] && y === curve[1] ? NODE : 0; at < curve.length; at++) result.push(curve[at]);
  }
  return result;
}

/** A span from x, y and a positive weight of each of its points, the two ends included. */
export function span(points: readonly number[]): Curve {
  const degree = points.length / NODE - 1;
  // Multiplying weight i by any ratio to the power i leaves the curve as it is, so both ends can be given the weight 1.
  const ratio = (points[2] / points[points.length - 1]) ** (1 / degree);
  return points.map((value, k) => {
    if (k % NODE !== 2) return value;
    const i = (k - 2) / NODE;
    return i === 0 || i === degree ? VERTEX : (value * ratio ** i) / points[2];
  });
}

const QUARTER = Math.PI / 2;
const QUARTER_COSINES = [1, 0, -1, 0];

/** The cosine and the sine, which are exact at whole quarter turns. */
export function direction(radians: number): Vector {
  const quarters = Math.round(radians / QUARTER);
  if (Math.abs(radians - quarters * QUARTER) > 1e-12) return [Math.cos(radians), Math.sin(radians)];
  return [QUARTER_COSINES[quarters & 3], QUARTER_COSINES[(quarters + 3) & 3]];
}

/** The points centre + u cos t + v sin t, for t from `start` to `start + sweep`, in radians. */
export function ellipticArc(centre: Vector, u: Vector, v: Vector, start: number, sweep: number): Curve {
  const spans = Math.max(1, Math.ceil(Math.abs(sweep) / QUARTER - 1e-9));
  const half = sweep / spans / 2;
  const weight = Math.cos(half);
  const curve: Curve = [];
  for (let i = 0; i <= 2 * spans; i++) {
    // A control point lies where the tangents at the ends of its span meet.
    const reach = i % 2 ? 1 / weight : 1;
    const [cos, sin] = direction(start + i * half);
    const [dx, dy] = [u[0] * cos + v[0] * sin, u[1] * cos + v[1] * sin];
    curve.push(centre[0] + reach * dx, centre[1] + reach * dy, i % 2 ? weight : VERTEX);
  }
  return curve;
}

export function circularArc(centre: Vector, radius: number, start: number, sweep: number): Curve {
  return ellipticArc(centre, [radius, 0], [0, radius], start, sweep);
}

/** Flatter arcs stray from their chord by less than the rounding of their far-off centre. */
export const LEAST_BULGE = 1e-8;

/** The circle through two points whose arc has this bulge: tan(sweep / 4), which is positive anticlockwise. */
export function circleOfBulge([x0, y0]: Vector, [x1, y1]: Vector, bulge: number) {
  const lean = (1 / bulge - bulge) / 4;
  const centre: Vector = [(x0 + x1) / 2 - lean * (y1 - y0), (y0 + y1) / 2 + lean * (x1 - x0)];
  const [dx, dy] = [x0 - centre[0], y0 - centre[1]];
  return {centre, radius: Math.hypot(dx, dy), start: Math.atan2(dy, dx), sweep: 4 * Math.atan(bulge)};
}

export function bulgedLine(from: Vector, to: Vector, bulge: number): Curve {
  if (Math.abs(bulge) < LEAST_BULGE) return through(from, to);
  const {centre, radius, start, sweep} = circleOfBulge(from, to, bulge);
  return [...through(from), ...circularArc(centre, radius, start, sweep).slice(NODE, -NODE), ...through(to)];
}

/** The box around the nodes from `start` up to `end`, and so around their spans. */
export function nodeBounds(curve: ArrayLike<number>, start = 0, end = curve.length): Box {
  let x0 = Infinity;
  let y0 = Infinity;
  let x1 = -Infinity;
  let y1 = -Infinity;
  for (let at = start; at < end; at += NODE) {
    x0 = Math.min(x0, curve[at]);
    y0 = Math.min(y0, curve[at + 1]);
    x1 = Math.max(x1, curve[at]);
    y1 = Math.max(y1, curve[at + 1]);
  }
  return [x0, y0, x1, y1];
}

/**
 * Several outlines as one. A cut runs from each to the next and comes back along the same line, which adds nothing
 * under the non-zero rule. Cuts are axis-aligned, so that they bring no sloped edge into a shape that has none.
 */
export function withCuts(outlines: readonly Curve[]): Curve {
  if (outlines.length === 1) return outlines[0];
  const cuts = outlines.slice(1).map((next, i) => through(startOf(outlines[i]), [next[0], outlines[i][1]]));
  const out = outlines.flatMap((outline, i) => [outline, cuts[i] ?? through(startOf(outline))]);
  return chained([...out, ...cuts.map(reversed).reverse()]);
}
