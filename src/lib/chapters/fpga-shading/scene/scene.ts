// What a shader runs over: a grid of micropolygons, each shaded at one point.
import {seededRandom} from "../../../base/random.js";
import type {Numbers, Type} from "../language/tree.js";

export const GLOBALS: Readonly<Record<string, Type>> = {
  P: "point",
  N: "normal",
  Ng: "normal",
  I: "vector",
  dPdu: "vector",
  dPdv: "vector",
  u: "float",
  v: "float",
  s: "float",
  t: "float",
  du: "float",
  dv: "float",
  E: "point",
  Cs: "color",
  Os: "color",
  Ci: "color",
  Oi: "color",
};

export interface Scene {
  readonly name: "torus" | "stamp";
  /** Point number i is in column i % columns. u runs along a row. */
  readonly columns: number;
  readonly rows: number;
  /** The globals that are the same everywhere, and so are built into the circuit. */
  readonly uniform: Readonly<Record<string, Numbers>>;
  /** The other globals, and the attributes. */
  readonly points: readonly Readonly<Record<string, Numbers>>[];
  /** The names of the `varying float` parameters that the scene fills in. */
  readonly attributes: readonly string[];
}

/** 11,040 points, as in the paper. */
export const GRID = [92, 120] as const;

/** The neighbour for a derivative along u (0) or v (1): the point before, or at the grid's start the one after. */
export function neighbourOf(point: number, axis: number, columns: number): number {
  if (axis === 0) return point % columns === 0 ? point + 1 : point - 1;
  return point < columns ? point + columns : point - columns;
}

type Surface = (u: number, v: number) => Record<string, Numbers>;

function diced(name: Scene["name"], columns: number, rows: number, Cs: Numbers, surface: Surface): Scene {
  const points = Array.from({length: columns * rows}, (_, i) => {
    const [u, v] = [((i % columns) + 0.5) / columns, (Math.floor(i / columns) + 0.5) / rows];
    const values = surface(u, v);
    return Object.assign(values, {Ng: values.N, u: [u], v: [v], s: [u], t: [v]});
  });
  const uniform = {du: [1 / columns], dv: [1 / rows], E: [0, 0, 0], Cs, Os: [1, 1, 1], Ci: [0, 0, 0], Oi: [1, 1, 1]};
  return {name, columns, rows, uniform, points, attributes: []};
}

export const DISTANCE = 5;
const [RING, TUBE, TILT, TURN] = [1, 0.45, 0.9, 2 * Math.PI];

/** Seen from the origin along z. u runs round the tube and v round the ring. */
export function torus(columns: number = GRID[0], rows: number = GRID[1]): Scene {
  const [cos, sin] = [Math.cos(TILT), Math.sin(TILT)];
  const tilted = (x: number, y: number, z: number): number[] => [x, y * cos - z * sin, y * sin + z * cos];
  return diced("torus", columns, rows, [0.95, 0.62, 0.25], (u, v) => {
    // Both seams lie where they show least: u starts on the far side of the tube, and v at the back of the ring.
    const [out, deep] = [Math.sin(TURN * u), Math.cos(TURN * u)];
    const [x, y] = [-Math.sin(TURN * v), Math.cos(TURN * v)];
    const radius = RING + TUBE * out;
    const P = tilted(radius * x, radius * y, TUBE * deep);
    P[2] += DISTANCE;
    return {
      P,
      I: P,
      N: tilted(out * x, out * y, deep),
      dPdu: tilted(TURN * TUBE * deep * x, TURN * TUBE * deep * y, -TURN * TUBE * out),
      dPdv: tilted(-TURN * radius * y, TURN * radius * x, 0),
    };
  });
}

export const SIDES = ["left", "bottom", "right", "top"];
const CELL = [23, 15];

/** The one rectangle of the stamp that can touch a pixel, as x0, y0, x1, y1. Each has a cell of pixels to itself. */
export function rectangleAt(x: number, y: number): number[] {
  const [column, row] = [Math.floor(x / CELL[0]), Math.floor(y / CELL[1])];
  const random = seededRandom(1 + column + 1000 * row);
  const inset = (axis: number): number => 0.5 + 0.42 * CELL[axis] * random();
  const [x0, y0] = [column * CELL[0], row * CELL[1]];
  return [x0 + inset(0), y0 + inset(1), x0 + CELL[0] - inset(0), y0 + CELL[1] - inset(1)];
}

/** A piece of a photomask. Each point is a pixel: P is its centre, and the attributes are the sides of its rectangle. */
export function stamp(columns: number = GRID[0], rows: number = GRID[1]): Scene {
  const scene = diced("stamp", columns, rows, [1, 1, 1], (u, v) => {
    const P = [u * columns, v * rows, 0];
    const [left, bottom, right, top] = rectangleAt(P[0], P[1]).map((side) => [side]);
    return {P, I: [0, 0, -1], N: [0, 0, 1], dPdu: [columns, 0, 0], dPdv: [0, rows, 0], left, bottom, right, top};
  });
  return {...scene, attributes: SIDES};
}

export const SCENES = {torus, stamp};
