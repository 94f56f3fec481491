// Splines as Bézier spans.
import type {Vector} from "../model.js";
import {type Curve, chained, span} from "./curve.js";

export interface Nurbs {
  readonly degree: number;
  /** As many as there are points, plus the degree, plus one. None is less than the one before. */
  readonly knots: readonly number[];
  readonly points: readonly Vector[];
  readonly weights: readonly number[];
}

/**
 * One span for each interval [a, b] of the knots. Its control point j is the spline's blossom at a, …, a, b, …, b with
 * j times b, which is de Boor's algorithm with another parameter in each round. The knots need not be clamped.
 */
export function nurbsCurve({degree, knots, points, weights}: Nurbs): Curve {
  const blossom = (interval: number, j: number): number[] => {
    const first = interval - degree;
    const row = points.slice(first, interval + 1).map(([x, y], i) => [x, y, weights[first + i]]);
    for (let round = 1; round <= degree; round++) {
      const t = knots[round <= j ? interval + 1 : interval];
      for (let i = degree; i >= round; i--) {
        const share = (t - knots[first + i]) / (knots[interval + 1 + i - round] - knots[first + i]);
        const [[x0, y0, w0], [x1, y1, w1]] = [row[i - 1], row[i]];
        const weight = (1 - share) * w0 + share * w1;
        const mix = (share * w1) / weight;
        row[i] = [(1 - mix) * x0 + mix * x1, (1 - mix) * y0 + mix * y1, weight];
      }
    }
    return row[degree];
  };
  const spans: Curve[] = [];
  for (let interval = degree; interval < points.length; interval++) {
    if (knots[interval] === knots[interval + 1]) continue;
    spans.push(span(Array.from({length: degree + 1}, (_, j) => blossom(interval, j)).flat()));
  }
  return chained(spans);
}

export interface Fit {
  /** No point is the same as the next. */
  readonly points: readonly Vector[];
  readonly closed: boolean;
  /** Unit directions. An end without one has no curvature. */
  readonly startTangent?: Vector;
  readonly endTangent?: Vector;
}

/** Each sweep of Gauss and Seidel's method at least halves the error, as the diagonal is twice the rest of its row. */
const SWEEPS = 55;

/** The cubic spline through points, with continuous curvature and the chord's length as its parameter. */
export function fittedCurve({points, closed, startTangent, endTangent}: Fit): Curve {
  const count = points.length;
  const chords = points.slice(0, closed ? count : -1).map(([x, y], i) => {
    const [nextX, nextY] = points[(i + 1) % count];
    const length = Math.hypot(nextX - x, nextY - y);
    return {length, slope: [(nextX - x) / length, (nextY - y) / length]};
  });
  const tangents = points.map(() => [0, 0]);
  const tangentAt = (i: number, axis: number): number => {
    const [before, next] = [i > 0 || closed ? chords.at(i - 1) : undefined, chords[i]];
    const pull = (chord: typeof next, neighbour: number) => 3 * chord.slope[axis] - tangents[neighbour % count][axis];
    if (!before) return startTangent?.[axis] ?? pull(next, 1) / 2;
    if (!next) return endTangent?.[axis] ?? pull(before, i - 1) / 2;
    const pulls = next.length * pull(before, i - 1 + count) + before.length * pull(next, i + 1);
    return pulls / (2 * (before.length + next.length));
  };
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    for (let i = 0; i < count; i++) tangents[i] = [tangentAt(i, 0), tangentAt(i, 1)];
  }
  const along = (i: number, distance: number): number[] => {
    const [[x, y], [dx, dy]] = [points[i % count], tangents[i % count]];
    return [x + distance * dx, y + distance * dy, 1];
  };
  return chained(
    chords.map(({length}, i) =>
      span([along(i, 0), along(i, length / 3), along(i + 1, -length / 3), along(i + 1, 0)].flat()),
    ),
  );
}
