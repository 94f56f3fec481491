// An outline that goes over the same ground n times crosses itself n² times, and the exact kernel must find every one of
// those crossings, as a polygon's winding numbers may cancel. Among separate shapes it can skip those that are hidden. So
// where an outline's laps are known to wind the same way, they are made separate shapes with the same union.
import {pointBounds} from "./boxes.js";
import {heading, type Stroke, strokeSides} from "./paths.js";

/** An outline with fewer laps is quick as it is. */
const FEWEST_LAPS = 64;

/**
 * A polygon that keeps circling the mean of its vertices, as the fans of about a quarter turn that it sweeps from there.
 * Gives nothing for any other.
 */
export function lapsOfPolygon(points: ArrayLike<number>): number[][] | undefined {
  const count = points.length / 2;
  if (count < 2 * FEWEST_LAPS) return undefined;
  let [centreX, centreY] = [0, 0];
  for (let at = 0; at < points.length; at += 2) {
    centreX += points[at] / count;
    centreY += points[at + 1] / count;
  }
  // An axis-aligned polygon must stay so, for the methods that draw only rectangles.
  if (countRises(points, centreY) < FEWEST_LAPS || !hasSlopedEdge(points)) return undefined;
  /** The angle under which the centre sees the edge from a vertex. */
  const angleOf = (at: number): number => {
    const next = (at + 2) % points.length;
    const [ax, ay] = [points[at] - centreX, points[at + 1] - centreY];
    const [bx, by] = [points[next] - centreX, points[next + 1] - centreY];
    return Math.atan2(ax * by - ay * bx, ax * bx + ay * by);
  };
  const fans: number[][] = [];
  let [total, swept] = [0, Infinity];
  for (let at = 0; at < points.length; at += 2) {
    const angle = angleOf(at);
    if (angle * total < 0) return undefined;
    if (swept >= Math.PI / 2) {
      fans.push([centreX, centreY, points[at], points[at + 1]]);
      swept = 0;
    }
    fans[fans.length - 1].push(points[(at + 2) % points.length], points[(at + 3) % points.length]);
    total += angle;
    swept += Math.abs(angle);
  }
  return fans;
}

/** How often a polygon rises through a height. Each lap around a point there does so once. */
function countRises(points: ArrayLike<number>, y: number): number {
  let rises = 0;
  for (let at = 3; at < points.length; at += 2) if (points[at - 2] < y && points[at] >= y) rises++;
  return rises;
}

function hasSlopedEdge(points: ArrayLike<number>): boolean {
  for (let at = 2; at < points.length; at += 2)
    if (points[at - 2] !== points[at] && points[at - 1] !== points[at + 1]) return true;
  return false;
}

/**
 * A path that is many times as long as the way around its box, as the outlines of stretches about that long. Gives
 * nothing for any other. Cuts go square across the middle of a segment, clear of its joins.
 */
export function lapsOfPath(stroke: Stroke): number[][] | undefined {
  const {spine, halfWidth} = stroke;
  const segments = spine.length / 2 - 1;
  if (segments < 2 * FEWEST_LAPS) return undefined;
  const [x0, y0, x1, y1] = pointBounds(spine);
  const lap = 2 * (x1 - x0 + y1 - y0);
  const headings = Array.from({length: segments}, (_, i) => heading(spine, 2 * i));
  if (headings.reduce((sum, [, , length]) => sum + length, 0) < FEWEST_LAPS * lap) return undefined;

  const {left, right} = strokeSides(stroke);
  const outlines: number[][] = [];
  /** Where the stretch in hand starts: the cut's two ends, and its place on each side. The right side runs backwards. */
  let start = {cut: [] as number[], left: 0, right: right.points.length};
  let travelled = 0;
  for (const [i, [dx, dy, length]] of headings.entries()) {
    travelled += length;
    if (travelled < lap) continue;
    const [x, y] = [spine[2 * i] + (dx * length) / 2, spine[2 * i + 1] + (dy * length) / 2];
    const ahead = (points: number[], at: number): number => (points[at] - x) * dx + (points[at + 1] - y) * dy;
    const [onLeft, onRight] = [left.edgeEnds[i], right.edgeEnds[segments - 1 - i]];
    const roomAhead = Math.min(ahead(left.points, onLeft), ahead(right.points, onRight - 2));
    const roomBehind = -Math.max(ahead(left.points, onLeft - 2), ahead(right.points, onRight));
    if (Math.min(roomAhead, roomBehind) <= 0) continue;
    const [leftEnd, rightEnd] = [1, -1].map((side) => [x - side * dy * halfWidth, y + side * dx * halfWidth]);
    const [forth, back] = [left.points.slice(start.left, onLeft), right.points.slice(onRight, start.right)];
    outlines.push(start.cut.concat(forth, leftEnd, rightEnd, back));
    start = {cut: [...rightEnd, ...leftEnd], left: onLeft, right: onRight};
    travelled = 0;
  }
  outlines.push(start.cut.concat(left.points.slice(start.left), right.points.slice(0, start.right)));
  return outlines;
}
