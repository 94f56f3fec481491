// The error of float32 against the distance from the origin, and how often a flipped bit is caught.

import {sweepDistances} from "../lib/chapters/precision/cancellation.js";
import {calibrate, sweepBits} from "../lib/chapters/precision/soft-error-sweep.js";
import {blockOf} from "../lib/chapters/precision/soft-errors.js";
import {blocksOf} from "../lib/fidelity/pattern-stamps.js";

const triangles = 8;
// Off the powers of two, where the stamps begin and products happen to be exact.
const distances = Array.from({length: 22}, (_, power) => Math.round(0.9 * 2 ** power));

// One half of the blocks sets the tolerance, and the other half tries it.
const blocks = blocksOf("logic", 400, [24, 24]).map(blockOf);
const [setting, trials] = [0, 1].map((half) => blocks.filter((_, i) => i % 2 === half));
const tolerance = calibrate(setting);
const soft = {tolerance, calibrated: setting.length, trials: trials.length, block: trials[0]};

process.stdout.write(
  JSON.stringify({
    far: {triangles, rows: sweepDistances(distances, triangles)},
    soft: {...soft, ...sweepBits(trials, tolerance)},
  }),
);
