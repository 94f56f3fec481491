// How far each stage is from making the same change to the geometry, by the kind of shape.

import {type Coverage, LEVELS} from "../../base/grey-map.js";
import {seededRandom} from "../../base/random.js";
import {applyStages} from "../../raster/engine/render.js";
import {coverageOf, offsetPolygon, type Polygon, undistortedDose} from "./geometry.js";

const SIDE = 40;
/** Shapes that run out of the stamp are judged only this far inside it. */
const BORDER = 8;
export const TRIALS = 12;

/** A rectangle about a point, turned by an angle in radians. */
export function turnedBox(x: number, y: number, width: number, height: number, angle = 0): number[] {
  const [cos, sin] = [Math.cos(angle) / 2, Math.sin(angle) / 2];
  return [-1, 1, 1, -1].flatMap((across, i) => {
    const up = i < 2 ? -1 : 1;
    return [x + across * width * cos - up * height * sin, y + across * width * sin + up * height * cos];
  });
}

export function disc(x: number, y: number, radius: number): number[] {
  return Array.from({length: 256}, (_, n) => {
    const angle = ((n >> 1) * Math.PI) / 64;
    return n & 1 ? y + radius * Math.sin(angle) : x + radius * Math.cos(angle);
  });
}

const KINDS: Record<string, (x: number, y: number, angle: number) => Polygon> = {
  "straight edges": (x, y, angle) => turnedBox(x, y, 90, 9, angle),
  "axis-aligned rectangle": (x, y) => turnedBox(x, y, 11.3, 8.6),
  disc: (x, y) => disc(x, y, 6),
  "turned rectangle": (x, y, angle) => turnedBox(x, y, 11.3, 8.6, angle),
  "1-pixel line": (x, y, angle) => turnedBox(x, y, 90, 1, angle),
};

/** In grey levels. The mean is the summed error over the number of pixels that the true outline passes through. */
function errorsOf(pairs: readonly (readonly [Coverage, Coverage])[], grey: (i: number, pair: number) => boolean) {
  let [maxError, sum, pixels] = [0, 0, 0];
  for (const [n, [processed, truth]] of pairs.entries()) {
    for (let y = BORDER; y < SIDE - BORDER; y++) {
      for (let i = y * SIDE + BORDER; i < (y + 1) * SIDE - BORDER; i++) {
        const error = LEVELS * Math.abs(processed.values[i] - truth.values[i]);
        maxError = Math.max(maxError, error);
        sum += error;
        if (grey(i, n)) pixels++;
      }
    }
  }
  return {maxError, meanError: sum / pixels};
}

export type StageName = "bias" | "distortion";

/** Each kind of shape at random places and angles, changed by amounts in pixels. */
export function stageErrors() {
  const random = seededRandom(1);
  return Object.entries(KINDS).flatMap(([kind, draw]) => {
    const shapes = Array.from({length: TRIALS}, () =>
      draw(SIDE / 2 + random(), SIDE / 2 + random(), Math.PI * random()),
    );
    const maps = shapes.map((shape) => coverageOf(SIDE, SIDE, [shape]));
    return [0.1, 0.25, 0.5, 1, 1.5, 2].flatMap((amount) =>
      (["bias", "distortion"] as StageName[]).map((stage) => {
        const distortion = {scale: amount / 2, rotation: amount / 2};
        const truths = shapes.map((shape) => {
          if (stage === "distortion") return undistortedDose(SIDE, SIDE, [shape], distortion);
          const outlines = [offsetPolygon(shape, amount)];
          return {outlines, map: coverageOf(SIDE, SIDE, outlines)};
        });
        const covered = truths.map(({outlines}) => coverageOf(SIDE, SIDE, outlines).values);
        const stages = stage === "bias" ? {bias: amount} : {distortion};
        const pairs = maps.map((map, n) => [applyStages(map, stages), truths[n].map] as const);
        return {stage, kind, amount, ...errorsOf(pairs, (i, n) => covered[n][i] > 0 && covered[n][i] < 1)};
      }),
    );
  });
}

export type StageErrors = ReturnType<typeof stageErrors>;
