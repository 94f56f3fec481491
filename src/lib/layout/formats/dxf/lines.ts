// The curves that entities and the edges of hatches describe, in the drawing's own unit.
import {bulgedLine, type Curve, chained, through} from "../../curves/curve.js";
import {fittedCurve, nurbsCurve} from "../../curves/spline.js";
import type {Leg} from "../../curves/stroke.js";
import {checkOutline, LIMITS} from "../../limits.js";
import type {Vector} from "../../model.js";
import {Code, EntityFault, type Groups} from "./groups.js";

export const TURN = 2 * Math.PI;
export const radians = (degrees: number): number => (degrees * Math.PI) / 180;

/** Files round 2π to a few decimals, which may take it past a whole turn. */
const ROUNDING = 1e-4;

/** The angle from one direction anticlockwise to another. From 0 to 2π is a whole turn. */
export function sweepBetween(start: number, end: number): number {
  if (Math.abs(Math.abs(end - start) - TURN) < ROUNDING) return TURN;
  return (((end - start) % TURN) + TURN) % TURN;
}

/** `widths` are those of a vertex that states none. */
export function legsOf(vertices: readonly Groups[], closed: boolean, widths: Vector = [0, 0]): Leg[] {
  checkOutline(vertices.length);
  return vertices.slice(0, closed ? undefined : -1).map((vertex, i) => ({
    from: vertex.point(),
    to: vertices[(i + 1) % vertices.length].point(),
    bulge: vertex.number(Code.BULGE, 0),
    startWidth: Math.abs(vertex.number(Code.START_WIDTH, widths[0])),
    endWidth: Math.abs(vertex.number(Code.END_WIDTH, widths[1])),
  }));
}

export function curveOfLegs(legs: readonly Leg[]): Curve {
  return chained(legs.map(({from, to, bulge}) => (isSame(from, to) ? through(from) : bulgedLine(from, to, bulge))));
}

const isSame = (a: Vector, b: Vector): boolean => a[0] === b[0] && a[1] === b[1];

/** A spline by its control points or, where it has none, by the points that it passes through. */
export function splineOf(groups: Groups, degree: number, weights: number[], closed: boolean): Curve {
  const points = groups.points(Code.POINT);
  if (points.length === 0) return fittedSpline(groups, closed);
  const knots = groups.numbers(Code.KNOT);
  if (degree < 1 || degree > LIMITS.splineDegree || degree >= points.length) {
    throw new EntityFault(
      `has the degree ${degree} and ${points.length} control points. The degree must be less than their number, and from 1 to ${LIMITS.splineDegree}`,
    );
  }
  const rises = knots.every((knot, i) => i === 0 || knot >= knots[i - 1]) && knots[degree] < knots[points.length];
  if (knots.length !== points.length + degree + 1 || !rises) {
    throw new EntityFault(`needs ${points.length + degree + 1} knots in rising order, and has ${knots.length}`);
  }
  if (weights.length > 0 && (weights.length !== points.length || weights.some((weight) => weight <= 0))) {
    throw new EntityFault("needs a weight above zero for each control point, or none at all");
  }
  return nurbsCurve({degree, knots, points, weights: weights.length > 0 ? weights : points.map(() => 1)});
}

function fittedSpline(groups: Groups, closed: boolean): Curve {
  const points = groups.points(Code.FIT_POINT).filter((point, i, all) => i === 0 || !isSame(point, all[i - 1]));
  if (points.length < 2) throw new EntityFault("has neither control points nor two fit points");
  if (closed && isSame(points[0], points[points.length - 1])) points.pop();
  const tangent = (code: number): Vector | undefined => {
    const [x, y] = groups.has(code) ? groups.point(code) : [0, 0];
    const length = Math.hypot(x, y);
    return length > 0 ? [x / length, y / length] : undefined;
  };
  return fittedCurve({
    points,
    closed,
    startTangent: tangent(Code.START_TANGENT),
    endTangent: tangent(Code.END_TANGENT),
  });
}
