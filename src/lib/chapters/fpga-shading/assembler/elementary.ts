// Functions of one or two floats, built from the scalar operators.
import type {Register} from "../compiler/program.js";
import type {Format} from "./format.js";
import type {OperatorName} from "./operators.js";

export type Scalar = Register | number;

/** Each adds one operator to the circuit, unless its result is known already. */
export type Wiring = Record<OperatorName, (...operands: Scalar[]) => Scalar>;

/** The coefficients, lowest first, of the shortest Chebyshev interpolant that keeps within a tolerance on 0 to 1. */
export function fitPolynomial(f: (x: number) => number, tolerance: number): number[] {
  for (let count = 1; ; count++) {
    const nodes = Array.from({length: count}, (_, i) => (1 - Math.cos((Math.PI * (i + 0.5)) / count)) / 2);
    const differences = nodes.map(f);
    for (let order = 1; order < count; order++) {
      for (let i = count - 1; i >= order; i--) {
        differences[i] = (differences[i] - differences[i - 1]) / (nodes[i] - nodes[i - order]);
      }
    }
    const coefficients = differences.reduceRight<number[]>(
      (inner, difference, i) => [difference].concat(inner).map((c, power) => c - nodes[i] * (inner[power] ?? 0)),
      [],
    );
    const error = (x: number) => Math.abs(coefficients.reduceRight((sum, c) => sum * x + c) - f(x));
    if (Array.from({length: 64}, (_, i) => error((i + 1) / 64)).every((e) => e <= tolerance)) return coefficients;
  }
}

export function elementary(wiring: Wiring, format: Format) {
  const {add, sub, mul, div, sqrt, min, max, lt, eq, select, floor, exponent, power} = wiring;
  const most = 2 ** (format.integer - 1) - 2 ** -format.fraction;

  // Each fit is of a quotient by x, and is multiplied by x again. So log(1), exp(0) and sin(0) come out exact.
  const polynomial = (f: (x: number) => number, x: Scalar): Scalar =>
    fitPolynomial(f, 2 ** -(format.fraction + 1)).reduceRight<Scalar>((sum, c) => add(mul(sum, x), c), 0);
  const odd = (f: (x: number) => number, x: Scalar): Scalar =>
    mul(
      x,
      polynomial((square) => f(Math.sqrt(square)) / Math.sqrt(square), mul(x, x)),
    );

  const neg = (x: Scalar): Scalar => sub(0, x);
  const abs = (x: Scalar): Scalar => max(x, neg(x));
  const fraction = (x: Scalar): Scalar => sub(x, floor(x));
  const clamp = (x: Scalar, low: Scalar, high: Scalar): Scalar => min(max(x, low), high);
  const mix = (a: Scalar, b: Scalar, share: Scalar): Scalar => add(a, mul(sub(b, a), share));

  function exp2(x: Scalar): Scalar {
    const part = fraction(x);
    return mul(
      add(
        1,
        mul(
          part,
          polynomial((t) => (2 ** t - 1) / t, part),
        ),
      ),
      power(x),
    );
  }

  /** Of a positive number. */
  function log2(x: Scalar): Scalar {
    const whole = exponent(x);
    const part = sub(div(x, power(whole)), 1);
    return add(
      whole,
      mul(
        part,
        polynomial((t) => Math.log2(1 + t) / t, part),
      ),
    );
  }

  /** Of an angle in turns, which is first folded into the quarter turn either side of zero. */
  function sine(turns: Scalar): Scalar {
    const folded = sub(0.25, abs(sub(fraction(add(turns, 0.25)), 0.5)));
    const half = add(folded, folded);
    return odd((x) => Math.sin((x * Math.PI) / 2), add(half, half));
  }
  const sin = (x: Scalar): Scalar => sine(div(x, 2 * Math.PI));
  const cos = (x: Scalar): Scalar => sine(add(div(x, 2 * Math.PI), 0.25));

  function atan(y: Scalar, x: Scalar): Scalar {
    const [across, up] = [abs(x), abs(y)];
    const eighth = odd(Math.atan, div(min(across, up), max(across, up)));
    const quarter = select(lt(across, up), sub(Math.PI / 2, eighth), eighth);
    const half = select(lt(x, 0), sub(Math.PI, quarter), quarter);
    return select(lt(y, 0), neg(half), half);
  }
  const otherSide = (x: Scalar): Scalar => sqrt(mul(sub(1, x), add(1, x)));

  /** A power of a positive number. Whole powers up to 64 are multiplied out. */
  function raise(x: Scalar, y: Scalar): Scalar {
    if (typeof y !== "number" || !Number.isInteger(y) || y < 0 || y > 64) return exp2(mul(y, log2(x)));
    if (y === 0) return 1;
    const half = raise(x, y >> 1);
    return mul(mul(half, half), y & 1 ? x : 1);
  }

  function pow(x: Scalar, y: Scalar): Scalar {
    const parity = fraction(mul(floor(y), 0.5));
    const sign = select(fraction(y), 0, select(parity, -1, 1));
    const size = select(x, raise(abs(x), y), select(lt(y, 0), most, eq(y, 0)));
    return mul(size, select(lt(x, 0), sign, 1));
  }

  function mod(a: Scalar, b: Scalar): Scalar {
    const left = sub(a, mul(b, floor(div(a, b))));
    // A quotient just under a whole number may have been rounded up to it.
    return add(left, select(select(lt(b, 0), lt(0, left), lt(left, 0)), b, 0));
  }

  function smoothstep(low: Scalar, high: Scalar, x: Scalar): Scalar {
    const t = clamp(div(sub(x, low), sub(high, low)), 0, 1);
    return mul(mul(t, t), sub(3, add(t, t)));
  }

  return {
    ...{add, sub, mul, div, sqrt, min, max, lt, select, floor},
    ...{neg, abs, clamp, mix, sin, cos, atan, raise, pow, mod, smoothstep},
    le: (a: Scalar, b: Scalar) => sub(1, lt(b, a)),
    not: (a: Scalar) => sub(1, a),
    ratio: (a: Scalar, b: Scalar) => select(b, div(a, b), 0),
    sign: (x: Scalar) => sub(lt(0, x), lt(x, 0)),
    ceil: (x: Scalar) => neg(floor(neg(x))),
    round: (x: Scalar) => floor(add(x, 0.5)),
    step: (edge: Scalar, x: Scalar) => sub(1, lt(x, edge)),
    inversesqrt: (x: Scalar) => div(1, sqrt(x)),
    exp: (x: Scalar) => exp2(mul(x, Math.LOG2E)),
    log: (x: Scalar) => select(lt(0, x), mul(log2(x), Math.LN2), -most),
    tan: (x: Scalar) => div(sin(x), cos(x)),
    asin: (x: Scalar) => atan(x, otherSide(x)),
    acos: (x: Scalar) => atan(otherSide(x), x),
    radians: (x: Scalar) => div(x, 180 / Math.PI),
    degrees: (x: Scalar) => mul(x, 180 / Math.PI),
  };
}
