import {normalized, type Vector} from "./arithmetic.js";

/** Three rows of four: the last column is the translation. */
export type Matrix = readonly Vector[];

/** The scene's constants, which the chip keeps in registers. */
export interface View {
  readonly width: number;
  readonly height: number;
  /** Object to world. */
  readonly world: Matrix;
  /** World to (x × depth, y × depth, depth), with x and y in pixels and y up. */
  readonly screen: Matrix;
  readonly eye: Vector;
  /** A unit vector towards the light. */
  readonly light: Vector;
  /** The share of a colour that needs no light. 1 turns lighting off. */
  readonly ambient: number;
}

export interface Orbit {
  readonly width: number;
  readonly height: number;
  /** Degrees about the object's y axis, and then the camera's elevation above its xz plane. */
  readonly yaw: number;
  readonly pitch: number;
  readonly distance?: number;
  /** At 1, the unit ball just fits the image's height from the default distance. */
  readonly zoom?: number;
  readonly ambient?: number;
}

const DISTANCE = 3.2;

/** The object turns before a fixed camera and light. Every number is a float32, so all renderers start from the same. */
export function orbit({width, height, yaw, pitch, distance = DISTANCE, zoom = 1, ambient = 0.25}: Orbit): View {
  const [[cy, sy], [cp, sp]] = [yaw, pitch].map((degrees) =>
    [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180)),
  );
  const focal = (zoom * height * Math.sqrt(DISTANCE ** 2 - 1)) / 2.1;
  const single = (vector: Vector): Vector => vector.map(Math.fround);
  return {
    width,
    height,
    world: [
      [cy, 0, sy, 0],
      [sp * sy, cp, -sp * cy, 0],
      [-cp * sy, sp, cp * cy, 0],
    ].map(single),
    screen: [
      [focal, 0, -width / 2, (distance * width) / 2],
      [0, focal, -height / 2, (distance * height) / 2],
      [0, 0, -1, distance],
    ].map(single),
    eye: single([0, 0, distance]),
    light: single(normalized([-0.4, 0.55, 0.75])),
    ambient: Math.fround(ambient),
  };
}
