// The sloped straight edge, if there is one, that explains a grey pixel and its eight neighbours.

import {type Coverage, LEVELS} from "../../base/grey-map.js";
import {halfPlaneCoverage} from "../../geometry/half-plane.js";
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
 * How far nine pixels are from an axis-aligned corner of light (`dark` is 0) or of darkness (1), in grey levels. Such a
 * corner is the product of its rows' and its columns' extremes.
 */
function cornerError(seen: Float64Array, dark: number): number {
  const sign = 1 - 2 * dark;
  let error = 0;
  for (let i = 0; i < 9; i++) {
    const x = i % 3;
    const row = sign * Math.max(sign * seen[i - x], sign * seen[i - x + 1], sign * seen[i - x + 2]) - dark;
    const column = sign * Math.max(sign * seen[x], sign * seen[x + 3], sign * seen[x + 6]) - dark;
    error = Math.max(error, Math.abs(sign * (seen[i] - dark) - row * column));
  }
  return LEVELS * error;
}

/**
 * Sobel's gradient misses an edge's angle by up to a few degrees. So the edge that it suggests is rendered, and the
 * angle is corrected by what Sobel makes of that. The line is trusted where it explains the pixels well enough for a
 * curve, and better than an axis-aligned corner does. Trust fades and never switches, so float32 and float64 agree.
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
      const axisAligned = Math.min(cornerError(seen, 0), cornerError(seen, 1));
      if (axisAligned === 0) continue;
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
      const trust = clamp((16 - error) / 6) * clamp(axisAligned - 1.5 * error);
      if (trust > 0) lines.set([nx, ny, distance, trust], 4 * (y * width + x));
    }
  }
  return lines;
}
