// Another rasterizer's picture may follow other conventions than ours. Its errors would then be those of the convention.
import {InputError} from "../base/errors.js";
import {pixelIndex} from "../base/grey-map.js";
import {type Grid, stampAt} from "../layout/grid.js";
import type {LayerView} from "../layout/view.js";
import {render} from "../raster/engine/render.js";
import type {Recording} from "../raster/recording/recording.js";
import {sampleStamps} from "./sample.js";

interface Reading {
  readonly mirrored: boolean;
  readonly upsideDown: boolean;
  readonly inverted: boolean;
  /** Where the recording has what belongs at (0, 0), in pixels, y up. */
  readonly right: number;
  readonly up: number;
}

const SHIFTS = [0, 1, -1, 2, -2];
const BOTH = [false, true];
const changesIn = ({mirrored, upsideDown, inverted, right, up}: Reading): number =>
  Number(mirrored) + Number(upsideDown) + Number(inverted) + (Math.abs(right) + Math.abs(up)) / 2;

/** The simplest come first, and the first is ours. */
const READINGS: readonly Reading[] = BOTH.flatMap((mirrored) =>
  BOTH.flatMap((upsideDown) =>
    BOTH.flatMap((inverted) =>
      SHIFTS.flatMap((right) => SHIFTS.map((up) => ({mirrored, upsideDown, inverted, right, up}))),
    ),
  ),
).sort((a, b) => changesIn(a) - changesIn(b));

const BLOCK = [128, 128] as const;
const PROBES_A_BLOCK = 500;
/** A mean error at the edges below this, in coverage, may be the rasterizer's own. */
const PLAUSIBLE = 0.05;

/** Pixels on and beside edges, in a few blocks of the window, each with its exact coverage. */
function probesIn(view: LayerView, grid: Grid) {
  return sampleStamps(grid, view, {sample: 8, seed: 1, stamp: BLOCK}).stamps.flatMap((place) => {
    const block = stampAt(grid, ...place, ...BLOCK);
    const map = render(view.query(block), {float: true});
    const at = (x: number, y: number): number => map.values[pixelIndex(map, x, y)];
    const found = [];
    for (let y = 1; y < map.height - 1; y++) {
      for (let x = 1; x < map.width - 1; x++) {
        const isEdge = at(x - 1, y) !== at(x + 1, y) || at(x, y - 1) !== at(x, y + 1);
        if (isEdge) found.push({x: block.left + x - grid.left, y: block.bottom + y - grid.bottom, exact: at(x, y)});
      }
    }
    const stride = Math.ceil(found.length / PROBES_A_BLOCK);
    return found.filter((_, i) => i % stride === 0);
  });
}

function coverageAt({width, height, values, full, scale}: Recording, x: number, y: number): number {
  if (x < 0 || y < 0 || x * scale >= width || y * scale >= height) return 0;
  let sum = 0;
  for (let i = 0; i < scale ** 2; i++)
    sum += values[(height - 1 - y * scale - Math.floor(i / scale)) * width + x * scale + (i % scale)];
  return sum / (full * scale ** 2);
}

/** Refuses a recording that fits the layout far better once it is flipped, inverted or shifted. */
export function checkAlignment(recording: Recording, view: LayerView, grid: Grid): void {
  const probes = probesIn(view, grid);
  const [width, height] = [recording.width / recording.scale, recording.height / recording.scale];
  function errorOf({mirrored, upsideDown, inverted, right, up}: Reading): number {
    let sum = 0;
    for (const {x, y, exact} of probes) {
      const read = coverageAt(
        recording,
        (mirrored ? width - 1 - x : x) + right,
        (upsideDown ? height - 1 - y : y) + up,
      );
      sum += Math.abs((inverted ? 1 - read : read) - exact);
    }
    return sum / (probes.length || 1);
  }
  const asItIs = errorOf(READINGS[0]);
  if (asItIs < PLAUSIBLE) return;
  const errors = READINGS.map(errorOf);
  const least = Math.min(...errors);
  if (least > asItIs / 4) return;
  // A symmetric layout fits several readings.
  const {mirrored, upsideDown, inverted, right, up} = READINGS[errors.findIndex((error) => error <= least + 1e-3)];
  const shift = (by: number, ways: string[]) =>
    by !== 0 && `shifted ${Math.abs(by)} pixel${Math.abs(by) > 1 ? "s" : ""} ${ways[Number(by > 0)]}`;
  const faults = [
    upsideDown && "flipped top to bottom (row 0 must be the top row)",
    mirrored && "flipped left to right",
    inverted && "inverted (shapes must be bright)",
    shift(right, ["to the left", "to the right"]),
    shift(up, ["down", "up"]),
  ];
  throw new InputError(
    `The recording fits the layout only if it is taken to be ${faults.filter(Boolean).join(", and ")}. Save it again, or choose the window, mirror and tone that it was made with.`,
  );
}
