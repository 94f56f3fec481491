import type {Vector} from "./arithmetic.js";

/** The paper's cut-off radius o: a splat ends this many standard deviations from its centre. */
export const CUTOFF = 2;

/** A Gaussian on a plane. Its front is the side that u × v points to. */
export interface Splat {
  readonly centre: Vector;
  /** Tangents, each one standard deviation long. They need not be at right angles. */
  readonly u: Vector;
  readonly v: Vector;
  /** Red, green and blue, 0 to 1. */
  readonly colour: Vector;
}

/** Splats one after another: centre, u, v and colour. */
export type Cloud = Float32Array;
export const SPLAT_FLOATS = 12;

export const splatCount = (cloud: Cloud): number => cloud.length / SPLAT_FLOATS;

export function makeCloud(count: number, splatAt: (index: number) => Splat): Cloud {
  const cloud = new Float32Array(count * SPLAT_FLOATS);
  for (let i = 0; i < count; i++) {
    const {centre, u, v, colour} = splatAt(i);
    cloud.set([...centre, ...u, ...v, ...colour], i * SPLAT_FLOATS);
  }
  return cloud;
}

export function splatOf(cloud: Cloud, index: number): Splat {
  const at = index * SPLAT_FLOATS;
  const three = (from: number): Vector => [cloud[from], cloud[from + 1], cloud[from + 2]];
  return {centre: three(at), u: three(at + 3), v: three(at + 6), colour: three(at + 9)};
}

/** The same points, with tangents so many times as long. */
export function resized(cloud: Cloud, factor: number): Cloud {
  return cloud.map((value, i) => (i % SPLAT_FLOATS >= 3 && i % SPLAT_FLOATS < 9 ? value * factor : value));
}
