// From bare points to splats: frames them in the unit ball, and estimates the normals and radii that are missing.
import {median, quantile} from "d3";
import {InputError} from "../../base/errors.js";
import {FLOAT64, normalized, type Vector} from "./arithmetic.js";
import {type Cloud, CUTOFF, makeCloud} from "./cloud.js";
import {neighbourFinder} from "./neighbours.js";
import type {Point, Points} from "./ply.js";

const {cross, dot} = FLOAT64;
const AXES = [0, 1, 2];
const NEIGHBOURS = 12;
/** A disc reaches this neighbour. Randomly strewn points then leave a few parts in ten thousand uncovered. */
const REACHED = 9;
/** No estimated radius is more than this many times the median, or a stray point would hide the rest. */
const LARGEST = 8;
const UNCOLOURED = [0.85, 0.85, 0.85];

export interface Scan {
  readonly cloud: Cloud;
  /** Points in the file, and how many of them were sampled. */
  readonly total: number;
  readonly sampled: number;
  /** Sampled points that were left out, as their position is not finite or repeats another's. */
  readonly dropped: number;
  readonly estimatedNormals: number;
  readonly estimatedRadii: number;
}

/** The direction in which points spread least. If they lie on a line, any direction. */
export function fitNormal(points: readonly Vector[]): Vector {
  const columns = AXES.map((k) => {
    const mean = points.reduce((sum, point) => sum + point[k], 0) / points.length;
    return points.map((point) => point[k] - mean);
  });
  const [x, y, z] = columns.map((a) => columns.map((b) => dot(a, b)));
  // It is the dominant eigenvector of the covariance's adjugate. Squaring that again and again leaves nothing else.
  let rows = [cross(y, z), cross(z, x), cross(x, y)];
  for (let i = 0; i < 6; i++) {
    const trace = rows[0][0] + rows[1][1] + rows[2][2];
    if (!(trace > 0)) return [0, 0, 1];
    const scaled = rows.map((row) => row.map((value) => value / trace));
    rows = scaled.map((a) => scaled.map((b) => dot(a, b)));
  }
  return normalized(rows.reduce((best, row) => (dot(row, row) > dot(best, best) ? row : best)));
}

const distance = (a: Vector, b: Vector): number => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
const isPositive = (value = 0): boolean => value > 0 && Number.isFinite(value);
const hasNormal = ({normal}: Point): boolean => normal !== undefined && isPositive(Math.hypot(...normal));

function distinct(points: readonly Point[]): Point[] {
  const seen = new Set<string>();
  return points.filter(({position}) => position.every(Number.isFinite) && seen.size < seen.add(position.join()).size);
}

/** Moves and scales in float64, so that survey coordinates keep their detail. The outermost 1% may stick out. */
function framed(points: readonly Point[], radiusFactor: number): Point[] {
  const share = (p: number, value: (point: Point) => number): number => quantile(points, p, value) ?? 0;
  const middle = AXES.map((k) => (share(0.005, (p) => p.position[k]) + share(0.995, (p) => p.position[k])) / 2);
  const scale = share(0.99, ({position}) => distance(position, middle)) || points[0].radius || 1;
  return points.map((point) => ({
    ...point,
    position: point.position.map((value, k) => (value - middle[k]) / scale),
    radius: ((point.radius ?? 0) * radiusFactor) / scale,
  }));
}

export function toSplats({points: sample, total}: Points): Scan {
  const usable = distinct(sample);
  if (usable.length === 0) throw new InputError("None of the file's points has a finite x, y and z.");
  // Fewer points must each cover more.
  const points = framed(usable, Math.sqrt(total / sample.length));
  const estimatedNormals = points.filter((point) => !hasNormal(point)).length;
  const estimatedRadii = points.filter(({radius}) => !isPositive(radius)).length;
  const estimating = estimatedNormals + estimatedRadii > 0;
  if (estimating && points.length < 3) {
    throw new InputError(
      "Estimating normals or radii takes three different points. Add more, or nx, ny, nz and radius.",
    );
  }
  const positions = points.map(({position}) => position);
  const neighboursOf = neighbourFinder(estimating ? positions : [], NEIGHBOURS);
  const fits = points.map((point, i) => {
    const near = neighboursOf(i).map((other) => positions[other]);
    return {
      normal: hasNormal(point) ? normalized(point.normal as Vector) : fitNormal([point.position, ...near]),
      reach: distance(point.position, near.slice(0, REACHED).at(-1) ?? point.position),
    };
  });
  const largest = LARGEST * (median(fits, ({reach}) => reach) ?? 0);
  const cloud = makeCloud(points.length, (i) => {
    const [{position, radius = 0, colour = UNCOLOURED}, {normal, reach}] = [points[i], fits[i]];
    const deviation = (isPositive(radius) ? radius : Math.min(reach, largest)) / CUTOFF;
    const u = normalized(cross(normal, Math.abs(normal[0]) < 0.5 ? [1, 0, 0] : [0, 1, 0])).map((x) => x * deviation);
    return {centre: position, u, v: cross(normal, u), colour};
  });
  return {
    cloud,
    total,
    sampled: sample.length,
    dropped: sample.length - points.length,
    estimatedNormals,
    estimatedRadii,
  };
}
