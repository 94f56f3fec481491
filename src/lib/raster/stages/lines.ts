// The sloped straight edge, if there is one, that explains a grey pixel and its eight neighbours.
import {halfPlaneCoverage} from "../area/half-plane.js";
import {type Coverage, LEVELS} from "../grey-map.js";
import {clamp, greyAt, pixelAt} from "./profile.js";

/** For each pixel, in rows from the bottom: the inward normal, how far inside its centre is, and a trust from 0 to 1. */
export type Lines = Float32Array;

/** The inverse of `halfPlaneCoverage`. */
function distanceFor(coverage: number, a: number, b: number): number {
  const lesser = Math.min(coverage, 1 - coverage);
  const cutsCorner = 2 * lesser * Math.max(a, b) < Math.min(a, b);
  const size = cutsCorner ? a + b - Math.sqrt(8 * a * b * lesser) : (1 - 2 * lesser) * Math.max(a, b);
  return coverage > 0.5 ? size : -size;
}

const sobelX = (v: Float64Array): number => v[2] + 2 * v[5] + v[8] - v[0] - 2 * v[3] - v[6];
const sobelY = (v: Float64Array): number => v[6] + 2 * v[7] + v[8] - v[0] - 2 * v[1] - v[2];

/**
 * Sobel's gradient misses an edge's angle by up to a few degrees. So the edge that it suggests is rendered, and the
 * angle is corrected by what Sobel makes of that. Trust fades from an error of 1.5 grey levels to one of 5, and towards
 * upright and level edges, which need no line. Nothing switches abruptly, so float32 and float64 agree.
 */
export function fitLines(map: Coverage): Lines {
  const {width, height} = map;
  const lines = new Float32Array(4 * width * height);
  const [seen, model] = [new Float64Array(9), new Float64Array(9)];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const c = pixelAt(map, x, y);
      if (c <= 0 || c >= 1) continue;
      for (let i = 0; i < 9; i++) seen[i] = greyAt(map, x + (i % 3) - 1, y + Math.floor(i / 3) - 1);
      const gx = sobelX(seen);
      const gy = sobelY(seen);
      const size = Math.sqrt(gx * gx + gy * gy);
      if (size < 1 || gx === 0 || gy === 0) continue;
      let nx = gx / size;
      let ny = gy / size;
      let distance = 0;
      for (let round = 0; ; round++) {
        const a = Math.abs(nx) / 2;
        const b = Math.abs(ny) / 2;
        distance = distanceFor(c, a, b);
        for (let i = 0; i < 9; i++) {
          model[i] = halfPlaneCoverage(distance + nx * ((i % 3) - 1) + ny * (Math.floor(i / 3) - 1), a, b);
        }
        if (round === 3) break;
        const modelled = Math.sqrt(sobelX(model) ** 2 + sobelY(model) ** 2);
        const u = nx + gx / size - sobelX(model) / modelled;
        const v = ny + gy / size - sobelY(model) / modelled;
        nx = u / Math.sqrt(u * u + v * v);
        ny = v / Math.sqrt(u * u + v * v);
      }
      let error = 0;
      for (let i = 0; i < 9; i++) error = Math.max(error, LEVELS * Math.abs(model[i] - seen[i]));
      // A slope no larger than the error may be a square corner just coming into view.
      const slope = Math.min(Math.abs(nx), Math.abs(ny)) - error / 32;
      const trust = clamp((5 - error) / 3.5) * clamp(100 * slope);
      if (trust > 0) lines.set([nx, ny, distance, trust], 4 * (y * width + x));
    }
  }
  return lines;
}
