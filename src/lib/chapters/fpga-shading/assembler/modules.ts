// The standard modules: each shade-op as a network of scalar operators.
import {CONTRAST, SEEDS} from "../language/noise.js";
import {LIGHTS} from "../scene/lights.js";
import {elementary, type Scalar, type Wiring} from "./elementary.js";
import type {Format} from "./format.js";

type Parts = readonly Scalar[];
export type Module = (...operands: Parts[]) => Parts;

/** Part by part. A float beside a triple counts as three. */
function each(f: (...operands: Scalar[]) => Scalar): Module {
  return (...operands) =>
    Array.from({length: Math.max(...operands.map(({length}) => length))}, (_, i) =>
      f(...operands.map((parts) => parts[i % parts.length])),
    );
}

export function modulesFor(wiring: Wiring, format: Format): Record<string, Module> {
  const scalar = elementary(wiring, format);
  const {add, sub, mul, div, sqrt, min, max, lt, select, floor, neg, abs, clamp, mix, raise} = scalar;
  const {eq, exponent, power, hash, uniform, slope} = wiring;
  const [plus, minus, times] = [each(add), each(sub), each(mul)];
  const last = 2 ** -format.fraction;
  const sum = (parts: Parts): Scalar => parts.reduce((a, b) => add(a, b));
  const dot = (a: Parts, b: Parts): Scalar => sum(times(a, b));

  /** The squares of a long vector would overflow and those of a short one vanish, so it is first brought near 1. */
  function rescale(v: Parts): {scaled: Parts; factor: Scalar} {
    const longest = v.map(abs).reduce((a, b) => max(a, b));
    const factor = max(power(neg(exponent(longest))), last);
    return {scaled: times(v, [factor]), factor};
  }
  function normalize(v: Parts): Parts {
    const {scaled} = rescale(v);
    return times(scaled, [div(1, sqrt(dot(scaled, scaled)))]);
  }
  function length(v: Parts): Parts {
    const {scaled, factor} = rescale(v);
    return [div(sqrt(dot(scaled, scaled)), factor)];
  }
  function reflect(v: Parts, normal: Parts): Parts {
    const along = dot(v, normal);
    return minus(v, times(normal, [add(along, along)]));
  }

  function lit(place: Parts, normal: Parts, weight: (toLight: Parts) => Scalar): Parts {
    const shares = LIGHTS.map(({distant, from, color}) => {
      const toLight = distant ? from.map((part) => part / Math.hypot(...from)) : normalize(minus(from, place));
      return times(color, [select(lt(0, dot(toLight, normal)), weight(toLight), 0)]);
    });
    return shares.reduce((a, b) => plus(a, b));
  }
  const shine = (cosine: Scalar, power: Scalar): Scalar => select(lt(0, cosine), raise(cosine, power), 0);

  const cellNoise = (place: Parts, seed: number): Scalar => uniform(place.reduce((a, b) => hash(a, b), seed * last));
  function noise(place: Parts, seed: number): Scalar {
    const offsets = place.map((x) => sub(x, floor(x)));
    // Blends between the two ends of a cell along one axis, having chosen an end along each axis before it.
    function blend(bits: Scalar, chosen: Parts): Scalar {
      const axis = chosen.length;
      if (axis === place.length) return sum(chosen.map((offset, i) => slope(bits, offset, i)));
      const t = offsets[axis];
      const [near, far] = [0, 1].map((end) =>
        blend(hash(add(bits, end * last), place[axis]), [...chosen, sub(t, end)]),
      );
      return mix(near, far, mul(mul(mul(t, t), t), add(mul(t, sub(mul(t, 6), 15)), 10)));
    }
    return clamp(add(0.5, mul(blend(seed * last, []), CONTRAST[place.length - 1])), 0, 1);
  }
  const seeded =
    (f: typeof noise, count: number): Module =>
    (...operands) =>
      SEEDS.slice(0, count).map((seed) => f(operands.flat(), seed));

  return {
    ...Object.fromEntries(Object.entries(scalar).map(([name, f]) => [name, each(f)])),
    spread: ([a]) => [a, a, a],
    triple: (...parts) => parts.flat(),
    comp: ([x, y, z], [index]) => [select(lt(index, 1), x, select(lt(index, 2), y, z))],
    setcomp: (v, [index], [value]) => v.map((part, i) => select(eq(clamp(floor(index), 0, 2), i), value, part)),
    eq: (a, b) => [each(eq)(a, b).reduce((x, y) => min(x, y))],
    dot: (a, b) => [dot(a, b)],
    cross: (a, b) => [1, 2, 0].map((i) => sub(mul(a[i], b[(i + 1) % 3]), mul(a[(i + 1) % 3], b[i]))),
    length,
    distance: (a, b) => length(minus(a, b)),
    normalize,
    reflect,
    faceforward: (v, incident, normal) => v.map((part) => select(lt(0, dot(incident, normal)), neg(part), part)),
    diffuse: (place, normal) => lit(place, normal, (toLight) => dot(toLight, normal)),
    specular: (place, normal, view, [roughness]) =>
      lit(place, normal, (toLight) => {
        const sharpness = typeof roughness === "number" && roughness !== 0 ? 1 / roughness : div(1, roughness);
        return shine(dot(normal, normalize(plus(toLight, view))), sharpness);
      }),
    phong: (place, normal, view, [size]) =>
      lit(place, normal, (toLight) => shine(dot(reflect(normalize(view.map(neg)), normalize(normal)), toLight), size)),
    noise: seeded(noise, 1),
    noise3: seeded(noise, 3),
    cellnoise: seeded(cellNoise, 1),
    cellnoise3: seeded(cellNoise, 3),
  };
}
