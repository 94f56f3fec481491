// A line of straight and circular legs that has a width, as outlines whose union it is.
import type {Vector} from "../model.js";
import {type Curve, chained, circleOfBulge, circularArc, LEAST_BULGE, reversed, span, through} from "./curve.js";

export interface Leg {
  readonly from: Vector;
  readonly to: Vector;
  /** tan(sweep / 4) of a circular leg, positive anticlockwise, or 0. */
  readonly bulge: number;
  readonly startWidth: number;
  readonly endWidth: number;
}

/** The side of a tapered arc is a spiral. Cubic spans of this angle follow it to 10⁻⁹ of its radius. */
const SPIRAL_STEP = Math.PI / 128;

/** The unit direction at a leg's start (−1) or end (1). An arc turns from its chord by half its sweep. */
function headingOf({from, to, bulge}: Leg, end: -1 | 1): Vector {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const scale = Math.hypot(dx, dy) * (1 + bulge * bulge);
  const [cos, sin] = [1 - bulge * bulge, 2 * end * bulge];
  return [(dx * cos - dy * sin) / scale, (dy * cos + dx * sin) / scale];
}

function beside([x, y]: Vector, [dx, dy]: Vector, left: number, ahead = 0): Vector {
  return [x - dy * left + dx * ahead, y + dx * left + dy * ahead];
}

/** A leg's left (1) or right (−1) side. */
function sideOf(leg: Leg, side: -1 | 1): Curve {
  const {from, to, bulge, startWidth, endWidth} = leg;
  if (Math.abs(bulge) < LEAST_BULGE) {
    const heading = headingOf({...leg, bulge: 0}, 1);
    return through(beside(from, heading, (side * startWidth) / 2), beside(to, heading, (side * endWidth) / 2));
  }
  const {centre, radius, start, sweep} = circleOfBulge(from, to, bulge);
  const [first, last] = [startWidth, endWidth].map((width) =>
    Math.max(0, radius - (side * Math.sign(bulge) * width) / 2),
  );
  if (first === last) return circularArc(centre, first, start, sweep);
  const steps = Math.ceil(Math.abs(sweep) / SPIRAL_STEP);
  /** The point after so many steps, moved along its tangent by a share of a step. */
  const pointAt = (step: number, share: number): number[] => {
    const [angle, distance] = [start + (sweep * step) / steps, first + ((last - first) * step) / steps];
    const [outward, across] = [distance + (share * (last - first)) / steps, (share * distance * sweep) / steps];
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    return [centre[0] + outward * cos - across * sin, centre[1] + outward * sin + across * cos, 1];
  };
  const spanAt = (i: number) =>
    span([pointAt(i, 0), pointAt(i, 1 / 3), pointAt(i + 1, -1 / 3), pointAt(i + 1, 0)].flat());
  return chained(Array.from({length: steps}, (_, i) => spanAt(i)));
}

/** The wedge outside a corner. As in a GDSII path, a mitre sharper than a right angle is cut off. */
function mitre(before: Leg, next: Leg): Curve[] {
  const [u, v] = [headingOf(before, 1), headingOf(next, -1)];
  const [cross, dot] = [u[0] * v[1] - u[1] * v[0], u[0] * v[0] + u[1] * v[1]];
  const half = Math.min(before.endWidth, next.startWidth) / 2;
  if (half === 0 || (Math.abs(cross) < 1e-9 && dot > 0)) return [];
  const outside = cross > 0 ? -half : half;
  const reach = dot > 0 ? (half * Math.abs(cross)) / (1 + dot) : half;
  const corner = next.from;
  const tips = [beside(corner, u, outside, reach), ...(dot < 0 ? [beside(corner, v, outside, -reach)] : [])];
  return [through(corner, beside(corner, u, outside), ...tips, beside(corner, v, outside))];
}

/** Its ends are flush, unless it is closed. */
export function strokeOutlines(all: readonly Leg[], closed: boolean): Curve[] {
  const legs = all.filter(({from, to}) => from[0] !== to[0] || from[1] !== to[1]);
  return legs.flatMap((leg, i) => {
    if (leg.startWidth === 0 && leg.endWidth === 0) return [];
    const band = chained([sideOf(leg, -1), reversed(sideOf(leg, 1))]);
    return i > 0 || closed ? [band, ...mitre(legs.at(i - 1) as Leg, leg)] : [band];
  });
}
