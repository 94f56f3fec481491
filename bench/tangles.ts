// Shapes that cutting a cell cannot separate: edges that lie along one another, and edges through one point. Each kind is
// a function of how many shapes there are, and fits a square of `size` pixels. The tests use them too.
import {seededRandom} from "../src/lib/base/random.js";

type Polygon = number[];
export type Tangle = (count: number, size: number) => Polygon[];

const times = <T>(count: number, make: (i: number) => T): T[] => Array.from({length: count}, (_, i) => make(i));
const box = (x0: number, y0: number, x1: number, y1: number): Polygon => [x0, y0, x1, y0, x1, y1, x0, y1];
const polar = (radius: number, angle: number): number[] => [radius * Math.cos(angle), radius * Math.sin(angle)];
const arc = (radius: number, from: number, to: number, edges: number): number[][] =>
  times(edges + 1, (i) => polar(radius, from + ((to - from) * i) / edges));

/** Turns a polygon from the square of −1 to 1, and fits that to the stamp. With a `grid`, it rounds to so many pixels. */
function place(polygon: Polygon, angle: number, size: number, grid = 0): Polygon {
  const [cos, sin] = polar(size / 2, angle);
  return polygon.map((_, i) => {
    const [x, y] = [polygon[i & ~1], polygon[i | 1]];
    const exact = 0.503 * size + (i % 2 ? x * sin + y * cos : x * cos - y * sin);
    return grid ? Math.round(exact / grid) * grid : exact;
  });
}

const TURN = Math.PI / 6;
const TRIANGLE = [-0.8, -0.5, 0.85, -0.3, 0.1, 0.9];

function bars(count: number, size: number, grid: number): Polygon[] {
  return times(count, (i) =>
    place(box(-0.9 + (0.8 * i) / count, -0.05, 0.1 + (0.8 * i) / count, 0.05), TURN, size, grid),
  );
}

export const TANGLES: Record<string, Tangle> = {
  "copies of a triangle": (count, size) => times(count, () => place(TRIANGLE, 0, size)),
  "bars on one line": (count, size) => bars(count, size, 0),
  "bars on one line, rounded to 1 nm": (count, size) => bars(count, size, 0.01),
  "copies of a ring, equal to rounding": (count, size) => {
    const ring = [...arc(0.9, 0, 2 * Math.PI, 24), ...arc(0.7, 2 * Math.PI, 0, 24)].flat();
    return times(count, (i) => place(ring, (i * Math.PI) / 12 + 1e-8 * i, size));
  },
  "arcs of one circle": (count, size) => {
    const sector = [...arc(0.9, 0, 2, 16), ...arc(0.8, 2, 0, 16)].flat();
    return times(count, (i) => place(sector, 2.4 * i, size, 0.01));
  },
  "triangles on both sides of one line": (count, size) => {
    const random = seededRandom(count);
    const triangle = (side: number) => [-0.9 * random(), 0, 0.9 * random(), 0, random() - 0.5, 0.6 * side * random()];
    return times(count, (i) => place(triangle(i % 2 ? 1 : -1), TURN, size, 0.01));
  },
  "Siemens star": (count, size) => {
    const spoke = [0, 0, 0.95, 0, ...polar(0.95, Math.PI / count)];
    return times(count, (i) => place(spoke, (2 * Math.PI * i) / count, size));
  },
  "bars through one point": (count, size) =>
    times(count, (i) => place(box(-0.95, -0.2 / count, 0.95, 0.2 / count), (Math.PI * i) / count, size)),
  "wide bars through one point": (count, size) =>
    times(count, (i) => place(box(-0.95, -0.02, 0.95, 0.02), (Math.PI * i) / count, size)),
  "zone plate": (count, size) => {
    const circle = (zone: number, from: number) =>
      arc(0.95 * Math.sqrt(zone / (2 * count)), from, 2 * Math.PI - from, 32);
    return times(count, (i) => place([...circle(2 * i + 2, 0), ...circle(2 * i + 1, 2 * Math.PI)].flat(), TURN, size));
  },
};
