import {seededRandom} from "../../src/lib/base/random.js";

export const SCHEMES = ["none", "published", "spread", "nested", "corner"];

/** Overlapping primitives of every kind: large and thinner than a micropixel, vertical, diagonal, nearly flat, pointed. */
export function randomPrimitives(seed, {width = 13, height = 21, rects = 8, traps = 12} = {}) {
  const random = seededRandom(seed);
  const pick = (values) => values[Math.floor(random() * values.length)];
  const grid = pick([2, 16, 64, 128, 2 ** 20, 2 ** 20]);
  const snap = (value) => Math.round(value * grid) / grid;
  const span = (limit) => {
    const from = snap(random() * limit);
    return [from, Math.min(limit, from + snap(random() * pick([0.1, 1, 3, limit])))];
  };
  const rect = () => {
    const [[x0, x1], [y0, y1]] = [span(width), span(height)];
    return [x0, y0, x1, y1];
  };
  const trap = () => {
    const [ys, below, above] = [span(height), span(width), span(width)];
    const shifted = below.map((x) => Math.min(width, x + ys[1] - ys[0]));
    const vertical = [below[0], Math.max(below[0], above[1])];
    return [...ys, ...below, ...pick([above, shifted, vertical, [above[0], above[0]]])];
  };
  const many = (length, make) => Float64Array.from(Array.from({length}, make).flat());
  return {width, height, rects: many(rects, rect), traps: many(traps, trap)};
}
