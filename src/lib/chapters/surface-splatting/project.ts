// Transform, lighting and culling: from a splat of the object to a Gaussian on the screen.
import type {Arithmetic, Vector} from "./arithmetic.js";
import {CUTOFF, type Splat} from "./cloud.js";
import {type Spread, spreadOf} from "./ellipse.js";
import type {Matrix, View} from "./view.js";

export interface Settings {
  /** The prefilter's variance f, in square pixels. 0 turns it off. */
  readonly filter: number;
  /** How far behind a splat others still count as the same surface, in its own radii. */
  readonly tolerance: number;
  /** False draws both sides, for normals whose sign is not known. */
  readonly cull: boolean;
}

/** This prefilter gives even a point a radius of one pixel. */
export const DEFAULTS: Settings = {filter: 0.25, tolerance: 1, cull: true};

/** A splat that comes nearer to the camera's plane than this is dropped. */
export const NEAR = 0.01;
/** An area whose square is below this, in the world or in pixels, counts as none: float32 could not divide by it. */
export const NO_AREA = 1e-24;

export interface Footprint {
  /** x and y in pixels, and depth. */
  readonly centre: Vector;
  readonly colour: Vector;
  readonly spread: Spread;
  /** The weight at the centre. */
  readonly gain: number;
  /** The change of depth for a pixel in x and in y, and the most that it changes by. */
  readonly slope: Vector;
  readonly reach: number;
  /** The depth behind it that is still blended. */
  readonly slack: number;
}

// #region transform
/** A tangent is the difference of two points, so it takes the same matrix, less the translation. */
export function transform({centre, u, v, colour}: Splat, matrix: Matrix, {add, dot}: Arithmetic): Splat {
  return {
    centre: matrix.map((row) => add(dot(row, centre), row[3])),
    u: matrix.map((row) => dot(row, u)),
    v: matrix.map((row) => dot(row, v)),
    colour,
  };
}

/** Lambert's law. Gives nothing for a splat that faces away, is seen edge-on or has no size. */
export function light(splat: Splat, view: View, cull: boolean, units: Arithmetic): Splat | undefined {
  const {add, sub, mul, dot, cross, inverseRoot} = units;
  const normal = cross(splat.u, splat.v);
  const toEye = view.eye.map((value, k) => sub(value, splat.centre[k]));
  const side = Math.sign(dot(normal, toEye));
  const squared = dot(normal, normal);
  if (!(squared > NO_AREA && (cull ? side > 0 : side !== 0))) return undefined;
  const cosine = Math.max(0, side * mul(dot(normal, view.light), inverseRoot(squared)));
  const brightness = add(view.ambient, mul(1 - view.ambient, cosine));
  return {...splat, colour: splat.colour.map((value) => mul(value, brightness))};
}
// #endregion

/** Divides by depth. The tangents follow the quotient rule at the centre, which keeps the splat a Gaussian. */
export function perspective({centre, u, v, colour}: Splat, {sub, mul, inverse}: Arithmetic): Splat {
  const scale = inverse(centre[2]);
  const [x, y] = [mul(centre[0], scale), mul(centre[1], scale)];
  const tangent = (t: Vector): Vector => [
    mul(sub(t[0], mul(x, t[2])), scale),
    mul(sub(t[1], mul(y, t[2])), scale),
    t[2],
  ];
  return {centre: [x, y, centre[2]], u: tangent(u), v: tangent(v), colour};
}

/** What the rasterizer needs beyond the ellipse. The paper leaves all of it to another chip. */
function blending(world: Splat, {u, v}: Splat, spread: Spread, {filter, tolerance}: Settings, units: Arithmetic) {
  const {add, mul, dot, minor, inverse, inverseRoot, root} = units;
  const {A, B, C, determinant, area} = spread;
  const depths = [u[2], v[2]];
  // The mean depth of what the filtered splat puts on a pixel. Unlike its plane's, this stays tame when it is edge-on.
  const [x, y] = [dot([u[0], v[0]], depths), dot([u[1], v[1]], depths)];
  const slope = [minor(C, x, B, y), minor(A, y, B, x)].map((value) => mul(value, inverse(determinant)));
  // The prefilter gathers a slanted surface from a range of depths, and all of that range is one surface.
  const rise = [minor(v[1], u[2], u[1], v[2]), minor(u[0], v[2], v[0], u[2])];
  const gathered = mul(2, mul(root(mul(filter, dot(rise, rise))), inverse(area)));
  const radius = root(mul(0.5, add(dot(world.u, world.u), dot(world.v, world.v))));
  return {
    // Blurring spreads a splat's weight, and adds none.
    gain: mul(area, inverseRoot(determinant)),
    slope,
    reach: mul(CUTOFF, root(dot(depths, depths))),
    slack: mul(mul(tolerance, CUTOFF), add(radius, gathered)),
  };
}

/** A splat as the screen sees it, or nothing if it is dropped. */
export function project(splat: Splat, view: View, settings: Settings, units: Arithmetic): Footprint | undefined {
  const lit = light(transform(splat, view.world, units), view, settings.cull, units);
  if (!lit) return undefined;
  const seen = transform(lit, view.screen, units);
  if (!(seen.centre[2] - CUTOFF * Math.sqrt(seen.u[2] ** 2 + seen.v[2] ** 2) > NEAR)) return undefined;
  const flat = perspective(seen, units);
  const spread = spreadOf(flat.u, flat.v, settings.filter, units);
  if (!(spread.area ** 2 > NO_AREA && Number.isFinite(spread.determinant))) return undefined;
  return {centre: flat.centre, colour: flat.colour, spread, ...blending(lit, flat, spread, settings, units)};
}
