// The steps of the stages on the CPU. shaders.ts has the same steps in GLSL.

import {type Coverage, LEVELS} from "../../base/grey-map.js";
import {halfPlaneCoverage} from "../../geometry/half-plane.js";
import type {Box} from "../../layout/grid.js";
import {type Distortion, displacement} from "./distortion.js";
import {fitLines, type Lines} from "./lines.js";
import {clamp, lightAtEnd, pixelAt, profileAt} from "./profile.js";
import type {Axis, Steps} from "./stages.js";

/** Shades the pixels in rows from the bottom. */
function eachPixel({width, height}: Coverage, shade: (x: number, y: number) => number): Coverage {
  const values = new Float32Array(width * height);
  for (let y = 0; y < height; y++) for (let x = 0; x < width; x++) values[(height - 1 - y) * width + x] = shade(x, y);
  return {width, height, values};
}

// #region grow
/** Grey dilation by less than a pixel: each keeps what it would gain if the picture slid either way. */
function grow(map: Coverage, axis: Axis, distance: number): Coverage {
  const [dx, dy] = [1 - axis, axis];
  return eachPixel(map, (x, y) => {
    const c = pixelAt(map, x, y);
    if (c >= 1 || c + pixelAt(map, x - dx, y - dy) + pixelAt(map, x + dx, y + dy) === 0) return c;
    const own = profileAt(map, x, y, axis);
    let [grown, top] = [c, own.high];
    for (let side = -1; side <= 1; side += 2) {
      const behind = profileAt(map, x - side * dx, y - side * dy, axis);
      const enters = lightAtEnd(behind, distance, side * behind.lean + behind.peak);
      const leaves = lightAtEnd(own, distance, side * own.lean + own.peak);
      grown += Math.max(0, enters - leaves);
      top = Math.max(top, behind.high);
    }
    return Math.min(grown, top);
  });
}
// #endregion

/** Growing along both axes would move a diagonal edge √2 times too far. Near a trusted line, that line moves instead. */
function followLines(map: Coverage, grown: Coverage, lines: Lines, distance: number): Coverage {
  const {width, height} = map;
  return eachPixel(map, (x, y) => {
    const c = pixelAt(map, x, y);
    if (c >= 1) return c;
    const axisAligned = pixelAt(grown, x, y);
    let sum = 0;
    let weights = 0;
    let trust = 0;
    for (let j = Math.max(0, y - 1); j <= Math.min(height - 1, y + 1); j++) {
      for (let i = Math.max(0, x - 1); i <= Math.min(width - 1, x + 1); i++) {
        const at = 4 * (j * width + i);
        if (lines[at + 3] === 0) continue;
        const [nx, ny, grey] = [lines[at], lines[at + 1], pixelAt(map, i, j)];
        const inside = lines[at + 2] + nx * (x - i) + ny * (y - j);
        const weight = lines[at + 3] * grey * (1 - grey);
        const dark = (by: number) => halfPlaneCoverage(-inside - by, Math.abs(nx) / 2, Math.abs(ny) / 2);
        // A curve bends away from its tangents, so the nearest counts most, and only says what share stays dark.
        const nearness = (i === x ? 16 : 1) * (j === y ? 16 : 1);
        sum += (nearness * weight * dark(distance)) / Math.max(dark(0), 1e-4);
        weights += nearness * weight;
        trust = Math.max(trust, Math.min(lines[at + 3], 256 * weight));
      }
    }
    return weights > 0 ? axisAligned + trust * (1 - ((1 - c) * sum) / weights - axisAligned) : axisAligned;
  });
}

/** The light in the first `part` of a pixel, along an axis. */
function lightBefore(map: Coverage, lines: Lines, x: number, y: number, axis: Axis, part: number): number {
  const c = pixelAt(map, x, y);
  if (c <= 0 || c >= 1) return c * part;
  const profile = profileAt(map, x, y, axis);
  const axisAligned = lightAtEnd(profile, part, -profile.lean);
  const at = 4 * (clamp(y, 0, map.height - 1) * map.width + clamp(x, 0, map.width - 1));
  if (lines[at + 3] === 0) return axisAligned;
  const [along, across] = [lines[at + axis], lines[at + 1 - axis]];
  const inside = lines[at + 2] + (along * (part - 1)) / 2;
  const sloped = part * halfPlaneCoverage(inside, (part * Math.abs(along)) / 2, Math.abs(across) / 2);
  return axisAligned + lines[at + 3] * (sloped - axisAligned);
}

// #region move
/**
 * A pixel will be imaged between its two displaced borders, so it takes the light that belongs between them.
 * Neighbours share a border, and what one leaves the other takes: no light is made or lost.
 */
function move(map: Coverage, lines: Lines, axis: Axis, distortion: Distortion, stamp: Box): Coverage {
  const shift = displacement(distortion, stamp);
  function border(x: number, y: number): number {
    if (axis === 1) return shift(1, x + 0.5, y);
    // The rows move next, so this one must suit the place where it will end up.
    let row = y + 0.5;
    for (let i = 0; i < 3; i++) row = y + 0.5 - shift(1, x, row);
    return shift(0, x, row);
  }
  const [dx, dy] = [1 - axis, axis];
  /** The light that passes backwards over the border before a pixel. */
  function flux(x: number, y: number): number {
    const to = border(x, y);
    const whole = Math.floor(to);
    let light = lightBefore(map, lines, x + whole * dx, y + whole * dy, axis, to - whole);
    for (let n = Math.min(0, whole); n < Math.max(0, whole); n++) {
      light += Math.sign(whole) * pixelAt(map, x + n * dx, y + n * dy);
    }
    return light;
  }
  const before = new Float64Array(map.width);
  return eachPixel(map, (x, y) => {
    const leaves = x * dx + y * dy === 0 ? flux(x, y) : before[x * dy];
    const enters = flux(x + dx, y + dy);
    before[x * dy] = enters;
    return pixelAt(map, x, y) + enters - leaves;
  });
}
// #endregion

export const cpuSteps: Steps<Coverage, Lines> = {
  tone: (map, invert) => ({...map, values: map.values.map((value) => clamp(invert ? 1 - value : value))}),
  fitLines,
  grow,
  followLines,
  move,
  lookUp(map, table) {
    const values = map.values.map((value) => {
      const level = LEVELS * clamp(value);
      const below = Math.min(LEVELS - 1, Math.floor(level));
      return (table[below] + (level - below) * (table[below + 1] - table[below])) / LEVELS;
    });
    return {...map, values};
  },
};
