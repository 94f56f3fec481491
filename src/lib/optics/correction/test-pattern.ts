// The shapes that the fast correction's table is fitted on.
import {seededRandom} from "../../base/random.js";
import type {Shapes} from "../../layout/shapes.js";
import {shapesOf} from "../../layout/shapes-of.js";

/** The angle of each patch. Most edges of most masks lie along the axes. */
const ANGLES = [0, 0, 0, 0, 0, 0, 12, 30, 45].map((degrees) => (degrees * Math.PI) / 180);
const PATCHES_ACROSS = 3;

/**
 * Patches of random wiring, with lines, ends, bends, pads and holes. Their widths and gaps run from about the least
 * that the optics resolve to where neighbours no longer matter. `resolution` is in pixels.
 */
export function testPattern(resolution: number): Shapes {
  const random = seededRandom(1);
  const patch = 14 * resolution;
  const polygons = ANGLES.flatMap((angle, index) => {
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const [middleX, middleY] = [index % PATCHES_ACROSS, Math.floor(index / PATCHES_ACROSS)].map(
      (n) => (n + 0.5) * patch,
    );
    const side = (patch - resolution) / (cos + sin);
    return wiring(side, resolution, random).map((corners) =>
      corners.map(([x, y]) => [middleX + x * cos - y * sin, middleY + x * sin + y * cos]),
    );
  });
  const size = Math.ceil(PATCHES_ACROSS * patch);
  return shapesOf(size, size, {polygons});
}

/** Cuts a square about the origin into cells. Those at even places are knots, and some of those between join them. */
function wiring(side: number, resolution: number, random: () => number): number[][][] {
  const cuts = (): number[] => {
    const places: number[] = [];
    for (let at = -side / 2 + random(); at < side / 2; at += resolution * (0.75 + 1.2 * random() ** 2)) places.push(at);
    return places;
  };
  const [xs, ys] = [cuts(), cuts()];
  const joined = xs.map(() => ys.map(() => random() < 0.5));
  const isFilled = (i: number, j: number): boolean => {
    if (i % 2 !== j % 2) return joined[i]?.[j] ?? false;
    return i % 2 === 0 || (isFilled(i - 1, j) && isFilled(i + 1, j) && isFilled(i, j - 1) && isFilled(i, j + 1));
  };
  return xs.slice(1).flatMap((right, i) =>
    ys.slice(1).flatMap((top, j) =>
      isFilled(i, j)
        ? [
            [
              [xs[i], ys[j]],
              [right, ys[j]],
              [right, top],
              [xs[i], top],
            ],
          ]
        : [],
    ),
  );
}
