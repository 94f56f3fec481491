// Loose lines and arcs as closed outlines. Their ends are the junctions of a graph, whose faces are the outlines. So
// the order and direction of the curves do not matter, and two shapes may share a corner or a side.
import type {Vector} from "../model.js";
import {type Curve, chained, endOf, NODE, reversed, startOf} from "./curve.js";
import {flattened, signedArea} from "./flatten.js";
import {grown, indexOfBoxes, TOUCHING} from "./ring.js";

export interface Joined {
  readonly outlines: Curve[];
  /** For each connected set of curves that encloses nothing: those curves, and a loose end if they have one. */
  readonly open: {readonly curves: Curve[]; readonly end: Vector}[];
  /** Where more than two curves of the outlines meet. */
  readonly forks: Vector[];
}

interface Junction {
  readonly point: Vector;
  leaving: Way[];
}

/** A curve in one of its two directions. */
interface Way {
  readonly curve: Curve;
  from: Junction;
  back: Way;
  /** The next along the face on its left. */
  next?: Way;
  encloses?: boolean;
}

const distance = (a: Vector, b: Vector): number => Math.hypot(a[0] - b[0], a[1] - b[1]);
const around = ([x, y]: Vector, reach: number) => grown([x, y, x, y], reach);
const indexOfPoints = (points: readonly Vector[]) => indexOfBoxes(points.map((point) => around(point, 0)));
const roughly = (curve: Curve): number[] => flattened(curve, {tolerance: Infinity});

/** A gap of up to `tolerance` between a loose end and another end is bridged by a straight line. */
export function joinCurves(curves: readonly Curve[], tolerance: number): Joined {
  const isClosed = (curve: Curve): boolean => distance(startOf(curve), endOf(curve)) <= TOUCHING;
  const outlines = curves.filter((curve) => curve.length > 2 * NODE && isClosed(curve));
  const loose = curves.filter((curve) => !isClosed(curve));
  if (loose.length === 0) return {outlines, open: [], forks: []};
  const junctions = junctionsOf(loose);
  bridgeGaps(junctions, tolerance);
  for (const junction of junctions) linkFaces(junction);
  const ways = junctions.flatMap(({leaving}) => leaving);
  for (const first of ways) {
    for (const cycle of cyclesOfFace(first)) {
      const outline = chained(cycle.map(({curve}) => curve));
      // A way and its way back enclose nothing. A clockwise cycle is the outside of faces that are found by themselves.
      if (cycle[0].back === cycle[1] || signedArea(roughly(outline)) <= 0) continue;
      outlines.push(outline);
      for (const way of cycle) way.encloses = way.back.encloses = true;
    }
  }
  const forks = junctions.filter(({leaving}) => leaving.filter((way) => way.encloses).length > 2);
  return {outlines, open: openSets(ways), forks: forks.map(({point}) => point)};
}

/** Ends that touch share a junction. A curve that is drawn twice counts once. */
function junctionsOf(curves: readonly Curve[]): Junction[] {
  const ends = curves.flatMap((curve) => [startOf(curve), endOf(curve)]);
  const index = indexOfPoints(ends);
  const junctionOfEnd: Junction[] = new Array(ends.length);
  const junctions: Junction[] = [];
  for (const [i, point] of ends.entries()) {
    if (junctionOfEnd[i]) continue;
    junctions.push({point, leaving: []});
    for (const near of index.search(...around(point, TOUCHING)))
      junctionOfEnd[near] ??= junctions[junctions.length - 1];
  }
  for (const [i, curve] of curves.entries()) {
    const [from, to] = [junctionOfEnd[2 * i], junctionOfEnd[2 * i + 1]];
    const isCopy = (way: Way): boolean =>
      way.back.from === to &&
      way.curve.length === curve.length &&
      way.curve.every((value, k) => Math.abs(value - curve[k]) <= 2 * TOUCHING);
    if (from.leaving.some(isCopy)) continue;
    const way = {curve, from} as Way;
    way.back = {curve: reversed(curve), from: to, back: way};
    from.leaving.push(way);
    to.leaving.push(way.back);
  }
  return junctions;
}

/** How many junctions near a loose end are considered. */
const NEAREST = 8;

/** Moves each loose end into a junction nearby: first those whose partner is loose too, and the narrowest gaps first. */
function bridgeGaps(junctions: readonly Junction[], tolerance: number): void {
  const isLoose = ({leaving}: Junction): boolean => leaving.length === 1;
  const looseEnds = junctions.filter(isLoose);
  if (looseEnds.length === 0) return;
  for (const partners of [looseEnds, junctions]) {
    const index = indexOfPoints(partners.map(({point}) => point));
    const gaps = looseEnds.filter(isLoose).flatMap((end) =>
      index.neighbors(...end.point, NEAREST, tolerance).map((i) => {
        return {end, partner: partners[i], width: distance(end.point, partners[i].point)};
      }),
    );
    for (const {end, partner} of gaps.sort((a, b) => a.width - b.width)) {
      if (end === partner || !isLoose(end) || partner.leaving.length === 0) continue;
      const [way] = end.leaving;
      const isShortLine = way.back.from === partner && way.curve.length === 2 * NODE;
      if (isShortLine || (partners === looseEnds && !isLoose(partner))) continue;
      way.from = partner;
      partner.leaving.push(way);
      end.leaving = [];
    }
  }
}

/** Whoever arrives at a junction leaves by the sharpest turn to the left. */
function linkFaces({leaving}: Junction): void {
  if (leaving.length > 2) {
    const angleOf = ({curve}: Way): number => {
      const [x0, y0, x1, y1] = roughly(curve);
      return Math.atan2(y1 - y0, x1 - x0);
    };
    const angles = new Map(leaving.map((way) => [way, angleOf(way)]));
    leaving.sort((a, b) => (angles.get(a) as number) - (angles.get(b) as number));
  }
  for (const [i, way] of leaving.entries()) way.back.next = leaving.at(i - 1);
}

/** Walks once around a face that has not been walked yet, and cuts the walk wherever it comes to a junction again. */
function* cyclesOfFace(first: Way): Generator<Way[]> {
  const walk: Way[] = [];
  const placeInWalk = new Map<Junction, number>();
  for (let way = first; way.next; ) {
    const {next} = way;
    way.next = undefined;
    placeInWalk.set(way.from, walk.push(way) - 1);
    const start = placeInWalk.get(next.from);
    if (start !== undefined) {
      const cycle = walk.splice(start);
      for (const {from} of cycle) placeInWalk.delete(from);
      yield cycle;
    }
    way = next;
  }
}

function openSets(ways: readonly Way[]): Joined["open"] {
  const left = new Set(ways.filter((way) => !way.encloses));
  const sets: Joined["open"] = [];
  // Starting from a loose end puts a chain's curves in order.
  for (const first of [...left].sort((a, b) => a.from.leaving.length - b.from.leaving.length)) {
    const curves: Curve[] = [];
    for (const waiting = [first]; waiting.length > 0; ) {
      const way = waiting.pop() as Way;
      if (!left.delete(way)) continue;
      left.delete(way.back);
      curves.push(way.curve);
      for (const next of [...way.from.leaving, ...way.back.from.leaving]) if (left.has(next)) waiting.push(next);
    }
    if (curves.length > 0) sets.push({curves, end: first.from.point});
  }
  return sets;
}
