// One piece of the window, from its shapes to its corrected pixels.
import type {Box, Grid} from "../../layout/grid.js";
import {widen} from "../../raster/engine/engine.js";
import {type Drawing, idealOn, passesOn} from "./drawing.js";
import {type Errors, errorsAt, lossesAtOwnEdge, type Pass, placementError} from "./errors.js";
import {fitPixels} from "./fit.js";
import type {Model} from "./model.js";
import {latticeOf} from "./pieces.js";
import {edgeDistances, emptyPlane, isBlank, type Plane, paste, rounded} from "./plane.js";
import {countStrays, sampleSpacing, sampleTruth} from "./samples.js";
import {findSites, type Site} from "./sites.js";

export interface Solution {
  /** Where the piece lies. */
  readonly block: Grid;
  /** Its pixels in each pass, on the writer's levels. */
  readonly planes: readonly Plane[];
  /** False if the fit printed no better, so that the planes hold the plain coverage. */
  readonly corrected: boolean;
  /** For each site on an edge: x and y in the piece's pixels, and the size of the error in nm, before and after. */
  readonly sites: Record<"x" | "y" | "before" | "after", Float32Array>;
  readonly operations: number;
}

/** How many pixels from an edge a pixel may still be changed. */
export const freeReach = ({resolution}: Model): number => Math.min(Math.floor(0.7 * resolution), 4);

/** The margins of a piece, in pixels: of the sites that count, of the pixels that move, and of all that light those sites. */
export function marginsOf(model: Model): {sites: number; free: number; lit: number} {
  const sites = Math.ceil(latticeOf(model).street / 2);
  return {sites, free: sites + 2, lit: sites + model.imager.kernels.side / 2 + Math.ceil(3 * sampleSpacing(model)) + 2};
}

/** `neighbours` gives those that hold still. It is called only for a piece with an edge in or near it. */
export function solvePiece(drawing: Drawing, model: Model, block: Grid, neighbours: () => Solution[]): Solution {
  const margins = marginsOf(model);
  const frame = widen(block, margins.lit);
  /** The piece and a margin, in pixels of the frame. */
  const boxWith = (margin: number): Box => {
    const inset = margins.lit - margin;
    return [inset, inset, frame.width - inset, frame.height - inset];
  };
  const {levels} = drawing.engine.writer.levels;
  const steps = levels && levels - 1;
  const cutOut = ({plane}: Pass): Plane => {
    const own = emptyPlane(block.width, block.height);
    paste(plane, own, -margins.lit, -margins.lit);
    return rounded(own, steps);
  };
  const drawn = passesOn(drawing, frame);
  if (drawn.every(({plane}) => isBlank(plane))) {
    return {block, planes: drawn.map(cutOut), corrected: true, sites: outcomeAt([]), operations: 0};
  }

  const held = neighbours();
  const imagers = [...new Set([model.imager, model.idealImager])];
  for (const imager of imagers) imager.operations = 0;
  const distances = drawn.map(({plane}) => edgeDistances(plane));
  const {ideal, operations: filtering} = idealOn(drawing, model, frame);
  const samples = sampleTruth(model, ideal, distances[0], boxWith(margins.sites));
  const sites = findSites(model, samples);
  const plain = drawn.map(({plane, offset}) => ({plane: rounded(plane, steps), offset}));
  const before = errorsAt(model, sites, plain);
  const allowedLoss = allowedLosses(sites, lossesAtOwnEdge(model, sites, plain, before));

  const passes = plain.map(({plane, offset}, pass) => {
    const start = rounded(plane);
    const free = freePixels(frame, boxWith(margins.free), held, distances[pass], freeReach(model));
    for (const at of free) start.values[at] = drawn[pass].plane.values[at];
    for (const other of held)
      paste(other.planes[pass], start, other.block.left - frame.left, other.block.bottom - frame.bottom);
    return {plane: start, offset, free};
  });
  const {errors: after, operations: fitting} = fitPixels(model, {sites, allowedLoss, passes, steps});

  const [x0, y0, x1, y1] = boxWith(0);
  const own = sites.flatMap(({x, y}, i) => (x >= x0 && x < x1 && y >= y0 && y < y1 ? i : []));
  const firm = own.filter((i) => sites[i].slope !== 0);
  const strays = countStrays(model, samples, passes, boxWith(0));
  const corrected =
    [own, firm].every((some) => largest(after, some) <= largest(before, some)) &&
    (strays === 0 || strays <= countStrays(model, samples, plain, boxWith(0)));
  const outcomes = firm.map((i) => ({
    x: sites[i].x - x0,
    y: sites[i].y - y0,
    before: Math.abs(placementError(before, i)),
    after: Math.abs(placementError(corrected ? after : before, i)),
  }));
  return {
    block,
    planes: (corrected ? passes : plain).map(cutOut),
    corrected,
    sites: outcomeAt(outcomes),
    operations: imagers.reduce((sum, {operations}) => sum + operations, filtering + fitting),
  };
}

function largest(errors: Errors, sites: readonly number[]): number {
  return sites.reduce((most, site) => Math.max(most, Math.abs(placementError(errors, site))), 0);
}

function outcomeAt(sites: readonly Record<keyof Solution["sites"], number>[]): Solution["sites"] {
  return {
    x: Float32Array.from(sites, ({x}) => x),
    y: Float32Array.from(sites, ({y}) => y),
    before: Float32Array.from(sites, ({before}) => before),
    after: Float32Array.from(sites, ({after}) => after),
  };
}

/**
 * An edge in the middle of a pixel is blurred whatever is done, and one on a pixel's border must blur a little to move
 * at all. So a site may lose as much slope as the plain pixels lose there, or as they lose at the poorest fifth of the
 * piece's sites. Half a per cent is held back, as the fit stops a little short of its limits.
 */
function allowedLosses(sites: readonly Site[], plainLosses: Float32Array): Float32Array {
  const sorted = plainLosses.filter((_, i) => sites[i].slope !== 0).sort();
  const poor = sorted[Math.floor(0.8 * sorted.length)] ?? 0;
  return plainLosses.map((loss) => Math.max(loss, poor, 0) - 0.005);
}

/** The pixels of a box in the frame that lie within `reach` of an edge, and in none of the pieces that hold still. */
function freePixels(
  frame: Grid,
  box: Box,
  held: readonly Solution[],
  distances: Uint8Array,
  reach: number,
): Int32Array {
  const isHeld = emptyPlane(frame.width, frame.height);
  for (const {block} of held) {
    const all = emptyPlane(block.width, block.height);
    paste({...all, values: all.values.fill(1)}, isHeld, block.left - frame.left, block.bottom - frame.bottom);
  }
  const [x0, y0, x1, y1] = box;
  const free = new Int32Array((x1 - x0) * (y1 - y0));
  let count = 0;
  for (let y = y0; y < y1; y++) {
    for (let at = y * frame.width + x0; at < y * frame.width + x1; at++) {
      if (distances[at] <= reach && isHeld.values[at] === 0) free[count++] = at;
    }
  }
  return free.subarray(0, count);
}
