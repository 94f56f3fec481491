// Set-up: three ways to write the same ellipse. All lengths are in pixels.
import type {Arithmetic, Vector} from "./arithmetic.js";
import {CUTOFF} from "./cloud.js";

/** The covariance [[A, B], [B, C]] of a filtered splat. */
export interface Spread {
  readonly A: number;
  readonly B: number;
  readonly C: number;
  readonly determinant: number;
  /** Of the parallelogram on the tangents, before filtering. */
  readonly area: number;
}

/** The offsets from the centre with ax² + 2bxy + cy² ≤ 1. */
export interface Conic {
  readonly a: number;
  readonly b: number;
  readonly c: number;
}

export interface Ellipse extends Conic {
  /** Half the width and half the height of its box. */
  readonly extent: Vector;
}

export interface Axes {
  readonly major: number;
  readonly minor: number;
  /** The tangent of the major axis's angle. It is infinite for an ellipse whose major axis is vertical. */
  readonly slope: number;
}

// #region conic
export function spreadOf(u: Vector, v: Vector, filter: number, {add, mul, dot, minor}: Arithmetic): Spread {
  const xs = [u[0], v[0]];
  const ys = [u[1], v[1]];
  const [xx, yy] = [dot(xs, xs), dot(ys, ys)];
  const [A, B, C] = [add(xx, filter), dot(xs, ys), add(yy, filter)];
  const area = Math.abs(minor(u[0], v[1], u[1], v[0]));
  // This is AC − B², multiplied out so that nothing cancels when the ellipse is thin.
  const determinant = add(mul(area, area), mul(filter, add(A, yy)));
  return {A, B, C, determinant, area};
}

export function conicOf({A, B, C, determinant}: Spread, {mul, inverse}: Arithmetic): Conic {
  const scale = inverse(mul(CUTOFF ** 2, determinant));
  return {a: mul(C, scale), b: -mul(B, scale), c: mul(A, scale)};
}

export function extentOf({A, C}: Spread, {mul, root}: Arithmetic): Vector {
  return [mul(CUTOFF, root(A)), mul(CUTOFF, root(C))];
}
// #endregion

// #region axes
export function axesOf({A, B, C, determinant}: Spread, {add, sub, mul, dot, inverse, root}: Arithmetic): Axes {
  const half = mul(0.5, sub(A, C));
  const gap = root(dot([half, B], [half, B]));
  const larger = add(mul(0.5, add(A, C)), gap);
  const smaller = mul(determinant, inverse(larger));
  // The eigenvector has two forms. Take the one that adds. A circle has no direction.
  const [x, y] = half >= 0 ? [add(gap, half), B] : [B, sub(gap, half)];
  const slope = gap > 0 ? mul(y, inverse(x)) : 0;
  return {major: mul(CUTOFF, root(larger)), minor: mul(CUTOFF, root(smaller)), slope};
}
// #endregion

/** What a rasterizer makes of two axes and an angle. */
export function fromAxes(major: number, minor: number, angle: number): Ellipse {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  const [along, across] = [major ** -2, minor ** -2];
  return {
    a: along * cos * cos + across * sin * sin,
    b: (along - across) * cos * sin,
    c: along * sin * sin + across * cos * cos,
    extent: [Math.hypot(major * cos, minor * sin), Math.hypot(major * sin, minor * cos)],
  };
}

/** 0 at the centre and 1 on the outline. */
export function conicAt({a, b, c}: Conic, x: number, y: number): number {
  return a * x * x + 2 * b * x * y + c * y * y;
}

/** Rounded coefficients may describe a strip or a hyperbola instead. */
export function isClosed({a, b, c}: Conic): boolean {
  return a > 0 && a * c > b * b;
}

/** The most that a conic's radius is off in any direction, as a share of the true one. Infinite if it is not closed. */
export function outlineError(conic: Conic, truth: Conic): number {
  if (!isClosed(conic)) return Number.POSITIVE_INFINITY;
  // Where the truth is the unit circle, the extreme radii are the conic's axes.
  const shear = truth.b / truth.a;
  const rest = truth.c - truth.b * shear;
  const a = conic.a / truth.a;
  const b = (conic.b - conic.a * shear) / Math.sqrt(truth.a * rest);
  const c = conicAt(conic, -shear, 1) / rest;
  const gap = Math.hypot((a - c) / 2, b);
  return Math.max(...[gap, -gap].map((offset) => Math.abs(((a + c) / 2 + offset) ** -0.5 - 1)));
}
