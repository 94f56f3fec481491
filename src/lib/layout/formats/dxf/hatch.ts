import {type Curve, circularArc, ellipticArc, through} from "../../curves/curve.js";
import {Code, EntityFault, type Groups} from "./groups.js";
import {curveOfLegs, legsOf, radians, splineOf, sweepBetween, TURN} from "./lines.js";

const POLYLINE_BOUNDARY = 2;
const Edge = {LINE: 1, ARC: 2, ELLIPSE: 3, SPLINE: 4} as const;

/** The curves of each boundary of a hatch. */
export function boundariesOf(hatch: Groups): Curve[][] {
  // The pattern and the seed points that follow the boundaries use the same codes.
  return hatch
    .before(Code.ISLAND_STYLE)
    .runs(Code.BOUNDARY_FLAGS)
    .map((boundary) =>
      boundary.number(Code.BOUNDARY_FLAGS) & POLYLINE_BOUNDARY
        ? [curveOfLegs(legsOf(boundary.runs(Code.POINT), true))].filter(({length}) => length > 0)
        : boundary.runs(Code.EDGE_TYPE).map(edgeOf),
    );
}

function edgeOf(edge: Groups): Curve {
  const type = edge.number(Code.EDGE_TYPE);
  if (type === Edge.LINE) return through(edge.point(), edge.point(Code.SECOND_POINT));
  if (type === Edge.SPLINE) return splineOf(edge, edge.number(Code.EDGE_DEGREE), edge.numbers(Code.EDGE_WEIGHT), false);
  if (type !== Edge.ARC && type !== Edge.ELLIPSE) throw new EntityFault(`has an edge of the unknown type ${type}`);
  // A clockwise edge measures its angles clockwise too.
  const sense = edge.number(Code.ANTICLOCKWISE, 1) ? 1 : -1;
  const [start, end] = [Code.START_ANGLE, Code.END_ANGLE].map((code) => radians(edge.number(code)));
  if (type === Edge.ARC) {
    return circularArc(edge.point(), edge.number(Code.RADIUS), sense * start, sense * sweepBetween(start, end));
  }
  const [[x, y], ratio] = [edge.point(Code.SECOND_POINT), edge.number(Code.AXIS_RATIO)];
  // Unlike an ELLIPSE, an edge states the true angles at which its ends lie.
  const [first, last] = [start, end].map((angle) => Math.atan2(Math.sin(angle), ratio * Math.cos(angle)));
  const sweep = sweepBetween(start, end) === TURN ? TURN : sweepBetween(first, last);
  return ellipticArc(edge.point(), [x, y], [-ratio * y, ratio * x], sense * first, sense * sweep);
}
