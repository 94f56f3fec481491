// Generated models, each about the size of the unit ball.
import {FLOAT64, normalized, type Vector} from "./arithmetic.js";
import {type Cloud, makeCloud} from "./cloud.js";

type Field = (s: number, t: number) => Vector;

/** A standard deviation, in grid steps. Cut off at two of them, a splat reaches just past its nearest neighbours. */
const SPREAD = 0.55;
const TURN = 2 * Math.PI;
const [CREAM, BLUE, TEAL] = [
  [0.97, 0.93, 0.82],
  [0.2, 0.45, 0.9],
  [0.1, 0.62, 0.6],
];

/** A splat in the middle of each cell of a grid over the unit square. Its tangents are the surface's derivatives. */
export function surface(columns: number, rows: number, point: Field, colour: Field): Cloud {
  const step = 1e-5;
  const tangent = (from: Vector, to: Vector, cells: number): Vector =>
    to.map((value, k) => ((value - from[k]) / step) * (SPREAD / cells));
  return makeCloud(columns * rows, (i) => {
    const [s, t] = [((i % columns) + 0.5) / columns, (Math.floor(i / columns) + 0.5) / rows];
    const centre = point(s, t);
    const u = tangent(centre, point(s + step, t), columns);
    return {centre, u, v: tangent(centre, point(s, t + step), rows), colour: colour(s, t)};
  });
}

const isOdd = (a: number, b: number): boolean => (Math.floor(a) + Math.floor(b)) % 2 === 1;

/** A tube round a trefoil knot, which hides parts of itself. `detail` is the splats round the tube. */
export function knot(detail = 20): Cloud {
  const path = (s: number): Vector => {
    const radius = 0.55 + 0.26 * Math.cos(3 * TURN * s);
    return [radius * Math.sin(2 * TURN * s), radius * Math.cos(2 * TURN * s), 0.26 * Math.sin(3 * TURN * s)];
  };
  const point: Field = (s, t) => {
    const middle = path(s);
    const along = normalized(path(s + 1e-4).map((value, k) => value - middle[k]));
    const side = normalized(FLOAT64.cross(along, [0, 0, 1]));
    const up = FLOAT64.cross(side, along);
    return middle.map((value, k) => value + 0.17 * (side[k] * Math.cos(TURN * t) + up[k] * Math.sin(TURN * t)));
  };
  return surface(9 * detail, detail, point, (s, t) => (isOdd(36 * s, 4 * t) ? CREAM : BLUE));
}

/** A sphere, whose splats grow thin towards the poles. `detail` is the splats from pole to pole. */
export function ball(detail = 40): Cloud {
  const point: Field = (s, t) => {
    const radius = Math.sin(Math.PI * t);
    return [radius * Math.sin(TURN * s), -Math.cos(Math.PI * t), radius * Math.cos(TURN * s)];
  };
  return surface(2 * detail, detail, point, (s, t) => (isOdd(16 * s, 8 * t) ? CREAM : TEAL));
}

/** The square from −1 to 1 in x and z, facing up. */
export const FLOOR: Field = (s, t) => [2 * s - 1, 0, 1 - 2 * t];

/** Black and white squares on the floor, each of 2 × 2 splats. */
export function checkerboard(squares = 32): Cloud {
  return surface(2 * squares, 2 * squares, FLOOR, (s, t) => (isOdd(squares * s, squares * t) ? [1, 1, 1] : [0, 0, 0]));
}

export const MODELS = {knot, ball, checkerboard};
export type ModelName = keyof typeof MODELS;
