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

/** For each axis that can be up, the rotation that takes it to y. None is a mirror, which would turn the normals round. */
const UPRIGHT = {
  x: ([x, y, z]: Vector): Vector => [-y, x, z],
  y: (vector: Vector): Vector => vector,
  z: ([x, y, z]: Vector): Vector => [x, z, -y],
  "-x": ([x, y, z]: Vector): Vector => [y, -x, z],
  "-y": ([x, y, z]: Vector): Vector => [x, -y, -z],
  "-z": ([x, y, z]: Vector): Vector => [x, -z, y],
};

export type UpAxis = keyof typeof UPRIGHT;
export const UP_AXES = Object.keys(UPRIGHT) as UpAxis[];

export interface Orbit {
  readonly width: number;
  readonly height: number;
  /** Degrees about the object's up axis, and then the camera's elevation above its ground. */
  readonly yaw: number;
  readonly pitch: number;
  /** Default: y. */
  readonly up?: UpAxis;
  /** Degrees anticlockwise about the line of sight. */
  readonly roll?: number;
  readonly distance?: number;
  /** At 1, the unit ball just fits the image's height from the default distance. */
  readonly zoom?: number;
  readonly ambient?: number;
}

const DISTANCE = 3.2;

/** The object turns before a fixed camera and light. Every number is a float32, so all renderers start from the same. */
export function orbit(camera: Orbit): View {
  const {width, height, yaw, pitch, up = "y", roll = 0, distance = DISTANCE, zoom = 1, ambient = 0.25} = camera;
  const [[cy, sy], [cp, sp], [cr, sr]] = [yaw, pitch, roll].map((degrees) =>
    [Math.cos, Math.sin].map((f) => f((degrees * Math.PI) / 180)),
  );
  const focal = (zoom * height * Math.sqrt(DISTANCE ** 2 - 1)) / 2.1;
  const single = (vector: Vector): Vector => vector.map(Math.fround);
  function turned(vector: Vector): Vector {
    const [x, y, z] = UPRIGHT[up](vector);
    const [across, towards] = [cy * x + sy * z, cy * z - sy * x];
    const high = cp * y - sp * towards;
    return [cr * across - sr * high, sr * across + cr * high, sp * y + cp * towards];
  }
  const columns = [turned([1, 0, 0]), turned([0, 1, 0]), turned([0, 0, 1])];
  return {
    width,
    height,
    world: [0, 1, 2].map((row) => single([...columns.map((column) => column[row]), 0])),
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
