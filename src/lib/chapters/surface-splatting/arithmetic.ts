// The pipeline is written once, in the four kinds of unit that the chip has. It then runs in float64, in float32, or
// with every operation counted.

export type Vector = readonly number[];

export const UNITS = ["adders", "multipliers", "inverses", "inverseRoots"] as const;
export type Unit = (typeof UNITS)[number];

export interface Arithmetic {
  add(a: number, b: number): number;
  sub(a: number, b: number): number;
  mul(a: number, b: number): number;
  inverse(a: number): number;
  inverseRoot(a: number): number;
  /** As a / √a, since the chip has no other root. */
  root(a: number): number;
  /** Over the length of `b`. */
  dot(a: Vector, b: Vector): number;
  /** ab − cd. */
  minor(a: number, b: number, c: number, d: number): number;
  cross(a: Vector, b: Vector): Vector;
}

/** `result` sees what each unit puts out, and may round it. */
export function arithmetic(result: (value: number, unit: Unit) => number): Arithmetic {
  const add = (a: number, b: number): number => result(a + b, "adders");
  const sub = (a: number, b: number): number => result(a - b, "adders");
  const mul = (a: number, b: number): number => result(a * b, "multipliers");
  const inverseRoot = (a: number): number => result(1 / Math.sqrt(a), "inverseRoots");
  const minor = (a: number, b: number, c: number, d: number): number => sub(mul(a, b), mul(c, d));
  return {
    add,
    sub,
    mul,
    inverseRoot,
    minor,
    inverse: (a) => result(1 / a, "inverses"),
    root: (a) => (a > 0 ? mul(a, inverseRoot(a)) : 0),
    dot(a, b) {
      let sum = mul(a[0], b[0]);
      for (let i = 1; i < b.length; i++) sum = add(sum, mul(a[i], b[i]));
      return sum;
    },
    cross: (a, b) => [minor(a[1], b[2], a[2], b[1]), minor(a[2], b[0], a[0], b[2]), minor(a[0], b[1], a[1], b[0])],
  };
}

export const FLOAT64 = arithmetic((value) => value);
export const FLOAT32 = arithmetic((value) => Math.fround(value));

export function normalized(vector: Vector): Vector {
  const length = Math.hypot(...vector);
  return vector.map((value) => value / length);
}
