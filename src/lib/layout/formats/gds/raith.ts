// The elements that Raith's beam writers add to GDSII, as NRC's Raith_GDSII toolbox writes and plots them.
// Each reader gives the outlines to fill, none for a line without width, and undefined for a form that it does not know.
import {InputError} from "../../../base/errors.js";
import {type Curve, direction, fromPairs, reversed, withCuts} from "../../curves/curve.js";
import {type Leg, strokeOutlines} from "../../curves/stroke.js";
import {LIMITS, layoutTooLarge} from "../../limits.js";
import type {Vector} from "../../model.js";
import {spineOf, strokeOutline} from "../../query/paths.js";

const Flag = {ELLIPSE: 1, FILLED: 2, ARC: 4} as const;
const ALL_FLAGS = Flag.ELLIPSE | Flag.FILLED | Flag.ARC;
const MICRORADIAN = 1e-6;

/** A circle, an ellipse or an arc of one. It is the polygon of as many vertices as the file says, as the writer exposes. */
export function raithCurve(values: Float64Array, width: number, degrees: number): Curve[] | undefined {
  const [x, y, radius, statedRadius, startAngle, endAngle, vertices, flags] = values;
  const isArc = (flags & Flag.ARC) !== 0;
  if (values.length !== 8 || flags & ~ALL_FLAGS || vertices < (isArc ? 2 : 3)) return undefined;
  const secondRadius = flags & Flag.ELLIPSE ? statedRadius : radius;
  if (radius < 0 || secondRadius < 0 || (statedRadius !== secondRadius && statedRadius !== 0)) return undefined;
  if (vertices > LIMITS.raithVertices) throw layoutTooLarge(LIMITS.raithVertices, "vertices in one Raith curve");
  const start = isArc ? startAngle * MICRORADIAN : 0;
  const step = isArc ? ((endAngle - startAngle) * MICRORADIAN) / (vertices - 1) : (2 * Math.PI) / vertices;
  const [cos, sin] = direction((degrees * Math.PI) / 180);
  const pointsAt = (growth: number): number[] =>
    Array.from({length: vertices}, (_, i) => {
      const [along, across] = direction(start + i * step);
      const [u, v] = [Math.max(0, radius + growth) * along, Math.max(0, secondRadius + growth) * across];
      return [x + u * cos - v * sin, y + u * sin + v * cos];
    }).flat();

  // Raith's software fills a curve of negative width. A filled arc is a sector.
  if (flags & Flag.FILLED || width < 0) return [fromPairs(isArc ? [x, y, ...pointsAt(0)] : pointsAt(0))];
  if (width === 0) return [];
  if (!isArc) return [withCuts([fromPairs(pointsAt(width / 2)), reversed(fromPairs(pointsAt(-width / 2)))])];
  const spine = spineOf(pointsAt(0), 0, 2 * vertices);
  return [fromPairs(strokeOutline({spine, halfWidth: width / 2, startExtension: 0, endExtension: 0}))];
}

/** A fixed-beam path has four zeros, and then four numbers a vertex: how it is reached, x, y, and the arc's height. */
const FIELDS = 4;
const Step = {START: 0, LINE: 1, ARC: 2} as const;

/** A path of lines and arcs, along which the stage moves. One of a single vertex is a circle, with a radius for the height. */
export function fixedBeamPath(values: Float64Array, signedWidth: number): Curve[] | undefined {
  if (values.length < 2 * FIELDS || values.length % FIELDS || values.subarray(0, FIELDS).some(Boolean))
    return undefined;
  const [first, ...rest] = Array.from({length: values.length / FIELDS - 1}, (_, i) => {
    const [step, x, y, height] = values.subarray(FIELDS * (i + 1));
    return {step, point: [x, y] as Vector, height};
  });
  if (first.step !== Step.START || rest.some(({step}) => step !== Step.LINE && step !== Step.ARC)) return undefined;
  const width = Math.abs(signedWidth);
  const leg = (from: Vector, to: Vector, bulge: number): Leg => ({from, to, bulge, startWidth: width, endWidth: width});
  if (rest.length === 0) {
    const [[x, y], radius] = [first.point, first.height];
    if (radius <= 0) return undefined;
    return strokeOutlines([leg([x - radius, y], [x + radius, y], 1), leg([x + radius, y], [x - radius, y], 1)], true);
  }
  const legs = rest.map(({step, point: to, height}, i) => {
    const from = (rest[i - 1] ?? first).point;
    // A positive height lies to the left of the chord, so that arc runs clockwise.
    return leg(from, to, step === Step.ARC ? (-2 * height) / Math.hypot(to[0] - from[0], to[1] - from[1]) : 0);
  });
  return strokeOutlines(legs, false);
}

export function unknownForm(element: string, offset: number): InputError {
  return new InputError(
    `The ${element} at byte ${offset} has a form that Micropixel does not know. Convert it to polygons in Raith's software.`,
  );
}
