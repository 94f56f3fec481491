// What each shade-op means, in float64. The interpreter runs these, and the compiler folds constants with them.
import {AMBIENT, LIGHTS} from "../scene/lights.js";
import {cellNoise, noise, SEEDS} from "./noise.js";
import type {Numbers} from "./tree.js";

type Operation = (...operands: Numbers[]) => Numbers;

/** Stands for infinity, as a circuit's largest number does. Unlike infinity, it gives zero when multiplied by zero. */
const HUGE = 2 ** 100;
const bounded = (x: number): number => (Number.isNaN(x) ? 0 : Math.max(-HUGE, Math.min(HUGE, x)));

/** Part by part. A float beside a triple counts as three. */
function each(f: (a: number, b: number, c: number) => number): Operation {
  const part = (a: Numbers, b: Numbers, c: Numbers, i: number): number =>
    bounded(f(a[i % a.length], b[i % b.length], c[i % c.length]));
  return (a, b = a, c = a) =>
    a.length + b.length + c.length === 3 ? [part(a, b, c, 0)] : [part(a, b, c, 0), part(a, b, c, 1), part(a, b, c, 2)];
}

const clamp = (x: number, low: number, high: number): number => Math.min(Math.max(x, low), high);
const [add, sub, mul] = [each((a, b) => a + b), each((a, b) => a - b), each((a, b) => a * b)];
// Adding zero turns −0 into 0, of which a circuit has only one.
const divide = (a: number, b: number): number => bounded(a / (b + 0));
const dot = (a: Numbers, b: Numbers): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const length = (v: Numbers): number => Math.sqrt(dot(v, v));
const normalize: Operation = (v) => mul(v, [divide(1, length(v))]);
const reflect: Operation = (v, normal) => sub(v, mul(normal, [2 * dot(v, normal)]));
const partOf = ([index]: Numbers): number => clamp(Math.floor(index), 0, 2);

/** The sum over the lights that a surface faces of their colour, times a weight that depends on their direction. */
function lit(place: Numbers, normal: Numbers, weight: (toLight: Numbers) => number): Numbers {
  return LIGHTS.reduce<Numbers>(
    (sum, {distant, from, color}) => {
      const toLight = normalize(distant ? from : sub(from, place));
      return dot(toLight, normal) > 0 ? add(sum, mul(color, [weight(toLight)])) : sum;
    },
    [0, 0, 0],
  );
}

const shine = (cosine: number, power: number): number => (cosine > 0 ? cosine ** power : 0);

export const REFERENCE: Record<string, Operation> = {
  copy: (a) => a,
  spread: ([a]) => [a, a, a],
  triple: ([x], [y], [z]) => [x, y, z],
  comp: (v, index) => [v[partOf(index)]],
  setcomp: (v, index, [value]) => v.with(partOf(index), value),
  add,
  sub,
  mul,
  div: each(divide),
  ratio: each((a, b) => (b === 0 ? 0 : a / b)),
  neg: each((a) => -a),
  lt: each((a, b) => Number(a < b)),
  le: each((a, b) => Number(a <= b)),
  eq: (a, b) => [Number(a.every((part, i) => part === b[i]))],
  not: each((a) => 1 - a),
  select: each((test, yes, no) => (test ? yes : no)),
  min: each((a, b) => Math.min(a, b)),
  max: each((a, b) => Math.max(a, b)),
  abs: each(Math.abs),
  sign: each(Math.sign),
  floor: each(Math.floor),
  ceil: each(Math.ceil),
  round: each(Math.round),
  mod: each((a, b) => a - b * Math.floor(divide(a, b))),
  clamp: each(clamp),
  step: each((edge, x) => Number(x >= edge)),
  mix: each((a, b, share) => a + (b - a) * share),
  smoothstep: each((low, high, x) => {
    const t = clamp(divide(x - low, high - low), 0, 1);
    return t * t * (3 - 2 * t);
  }),
  sqrt: each(Math.sqrt),
  inversesqrt: each((a) => divide(1, bounded(Math.sqrt(a)))),
  pow: each((a, b) => a ** b),
  exp: each(Math.exp),
  log: each((a) => Math.log(Math.max(a, 0))),
  sin: each(Math.sin),
  cos: each(Math.cos),
  tan: each(Math.tan),
  asin: each((a) => Math.asin(clamp(a, -1, 1))),
  acos: each((a) => Math.acos(clamp(a, -1, 1))),
  atan: each((y, x) => Math.atan2(y + 0, x + 0)),
  radians: each((a) => (a * Math.PI) / 180),
  degrees: each((a) => (a * 180) / Math.PI),
  dot: (a, b) => [dot(a, b)],
  cross: (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]],
  length: (v) => [length(v)],
  distance: (a, b) => [length(sub(a, b))],
  normalize,
  reflect,
  faceforward: (v, incident, normal) => mul(v, [dot(incident, normal) > 0 ? -1 : 1]),
  ambient: () => AMBIENT,
  diffuse: (place, normal) => lit(place, normal, (toLight) => dot(toLight, normal)),
  specular: (place, normal, view, [roughness]) =>
    lit(place, normal, (toLight) => shine(dot(normal, normalize(add(toLight, view))), divide(1, roughness))),
  phong: (place, normal, view, [size]) => {
    const mirrored = reflect(normalize(mul(view, [-1])), normalize(normal));
    return lit(place, normal, (toLight) => shine(dot(mirrored, toLight), size));
  },
  noise: (a, b = []) => [noise(a.concat(b), SEEDS[0])],
  noise3: (a, b = []) => SEEDS.map((seed) => noise(a.concat(b), seed)),
  cellnoise: (a, b = []) => [cellNoise(a.concat(b), SEEDS[0])],
  cellnoise3: (a, b = []) => SEEDS.map((seed) => cellNoise(a.concat(b), seed)),
};
