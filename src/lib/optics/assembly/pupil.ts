// What the pupil lets through of one frequency of the mask, from four points of the source at a time.
import {Item, Table} from "../../geometry/kernel/assembly/records";
import {allocate} from "../../geometry/kernel/assembly/stack";
import {sumOfLanes} from "./products";

/** Each lane is a point of the source, in radii of the pupil. A lane that is left over has no size. */
@unmanaged
class Points extends Item<Points> {
  x: v128;
  y: v128;
  /** The amplitude of each of the point's four mirror images. */
  size: v128;
  /** The phase of its undiffracted wave, in turns. Only phases against that one matter. */
  straight: v128;
}

@unmanaged
export class Pupil {
  steepness: v128;
  /** In wavelengths. */
  defocus: v128;
  immersionSquared: v128;
  naSquared: v128;
  points: Points;
  vectors: i32;
  inFocus: bool;
}

/** `xs`, `ys` and `weights` hold `vectors` each. `rim` is the width over which the pupil fades. */
export function newPupil(
  xs: Table<v128>,
  ys: Table<v128>,
  weights: Table<v128>,
  vectors: i32,
  rim: f32,
  defocus: f32,
  immersion: f32,
  na: f32,
): Pupil {
  const pupil = allocate<Pupil>();
  pupil.steepness = f32x4.splat(1 / max<f32>(rim, 1e-9));
  pupil.defocus = f32x4.splat(defocus);
  pupil.immersionSquared = f32x4.splat(immersion * immersion);
  pupil.naSquared = f32x4.splat(na * na);
  pupil.points = allocate<Points>(vectors);
  pupil.vectors = vectors;
  pupil.inFocus = defocus === 0;
  for (let i = 0; i < vectors; i++) {
    const points = pupil.points.plus(i);
    points.x = xs[i];
    points.y = ys[i];
    points.size = f32x4.mul(f32x4.sqrt(weights[i]), f32x4.splat(0.25));
    points.straight = phaseAt(pupil, f32x4.add(square(xs[i]), square(ys[i])));
  }
  return pupil;
}

// @inline
function square(value: v128): v128 {
  return f32x4.mul(value, value);
}

/** Out of focus, a wave's path grows by the cosine of its angle. This is exact at any aperture. */
// @inline
function phaseAt(pupil: Pupil, radiusSquared: v128): v128 {
  const cosineSquared = f32x4.sub(pupil.immersionSquared, f32x4.mul(pupil.naSquared, radiusSquared));
  return f32x4.mul(pupil.defocus, f32x4.sqrt(f32x4.pmax(cosineSquared, f32x4.splat(0))));
}

/** A point stands for a cell, of which more or less gets past the rim. So the rim fades over at least a cell's width. */
// @inline
function aperture(pupil: Pupil, radiusSquared: v128): v128 {
  const inside = f32x4.mul(f32x4.sub(f32x4.splat(1), f32x4.sqrt(radiusSquared)), pupil.steepness);
  const t = f32x4.pmin(f32x4.pmax(f32x4.add(inside, f32x4.splat(0.5)), f32x4.splat(0)), f32x4.splat(1));
  return f32x4.mul(square(t), f32x4.sub(f32x4.splat(3), f32x4.add(t, t)));
}

/** The cosine of an angle in turns, within 3 × 10⁻⁷: Taylor's series for the sine of what it lacks to a quarter turn. */
// @inline
function cosine(turns: v128): v128 {
  const lack = f32x4.sub(f32x4.splat(0.25), f32x4.abs(f32x4.sub(turns, f32x4.nearest(turns))));
  const angle = f32x4.mul(lack, f32x4.splat(2 * Mathf.PI));
  const squared = square(angle);
  let sum = f32x4.splat(-1 / 39916800);
  sum = f32x4.add(f32x4.mul(sum, squared), f32x4.splat(1 / 362880));
  sum = f32x4.add(f32x4.mul(sum, squared), f32x4.splat(-1 / 5040));
  sum = f32x4.add(f32x4.mul(sum, squared), f32x4.splat(1 / 120));
  sum = f32x4.add(f32x4.mul(sum, squared), f32x4.splat(-1 / 6));
  return f32x4.add(f32x4.mul(f32x4.mul(sum, squared), angle), angle);
}

/** The waves of a point and of its three mirror images. */
@unmanaged
class Mirrors {
  itself: v128;
  left: v128;
  below: v128;
  opposite: v128;
}

const WAVES = memory.data(2 * offsetof<Mirrors>(), 16);

/** Stores the wave that lies at a place in the pupil: its real part, and out of focus its imaginary one. */
// @inline
function storeWave(pupil: Pupil, points: Points, size: v128, radiusSquared: v128, field: usize): void {
  const passed = f32x4.mul(size, aperture(pupil, radiusSquared));
  if (pupil.inFocus || !v128.any_true(passed)) {
    v128.store(WAVES + field, passed);
    v128.store(WAVES + offsetof<Mirrors>() + field, f32x4.splat(0));
    return;
  }
  const turns = f32x4.sub(phaseAt(pupil, radiusSquared), points.straight);
  v128.store(WAVES + field, f32x4.mul(passed, cosine(turns)));
  v128.store(WAVES + offsetof<Mirrors>() + field, f32x4.mul(passed, cosine(f32x4.sub(turns, f32x4.splat(0.25)))));
}

/** Writes the mirror images' four sums and differences, `stride` apart, and gives the sum of their squares. */
// @inline
function combine(waves: Mirrors, passed: Table<v128>, stride: i32): v128 {
  const upperSum = f32x4.add(waves.itself, waves.left);
  const lowerSum = f32x4.add(waves.below, waves.opposite);
  const upperDifference = f32x4.sub(waves.itself, waves.left);
  const lowerDifference = f32x4.sub(waves.below, waves.opposite);
  passed[0] = f32x4.add(upperSum, lowerSum);
  passed[stride] = f32x4.add(upperDifference, lowerDifference);
  passed[2 * stride] = f32x4.sub(upperSum, lowerSum);
  passed[3 * stride] = f32x4.sub(upperDifference, lowerDifference);
  const sums = f32x4.add(square(upperSum), square(lowerSum));
  const half = f32x4.add(sums, f32x4.add(square(upperDifference), square(lowerDifference)));
  return f32x4.add(half, half);
}

/** Writes a row of amplitudes for each parity, `stride` apart, as ../pupil.ts describes. Gives the sum of their squares. */
export function passPupil(pupil: Pupil, u: f32, v: f32, amplitude: f32, passed: Table<v128>, stride: i32): f32 {
  const vectors = pupil.vectors;
  let light = f32x4.splat(0);
  for (let i = 0; i < vectors; i++) {
    const points = pupil.points.plus(i);
    const size = f32x4.mul(points.size, f32x4.splat(amplitude));
    const right = square(f32x4.add(f32x4.splat(u), points.x));
    const left = square(f32x4.sub(f32x4.splat(u), points.x));
    const above = square(f32x4.add(f32x4.splat(v), points.y));
    const below = square(f32x4.sub(f32x4.splat(v), points.y));
    storeWave(pupil, points, size, f32x4.add(right, above), offsetof<Mirrors>("itself"));
    storeWave(pupil, points, size, f32x4.add(left, above), offsetof<Mirrors>("left"));
    storeWave(pupil, points, size, f32x4.add(right, below), offsetof<Mirrors>("below"));
    storeWave(pupil, points, size, f32x4.add(left, below), offsetof<Mirrors>("opposite"));
    light = f32x4.add(light, combine(changetype<Mirrors>(WAVES), passed.from(i), stride));
    if (pupil.inFocus) continue;
    const imaginary = changetype<Mirrors>(WAVES + offsetof<Mirrors>());
    light = f32x4.add(light, combine(imaginary, passed.from(vectors + i), stride));
  }
  return sumOfLanes(light);
}
