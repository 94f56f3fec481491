// One piece of the window, from its shapes to its corrected pixels.
import type {Box, Grid} from "../../layout/grid.js";
import {widen} from "../../raster/engine/engine.js";
import {type Drawing, idealOn, passesOn} from "./drawing.js";
import {type Errors, errorsAt, largestError, lossesAtOwnEdge, type Pass, placementError} from "./errors.js";
import {fitPixels} from "./fit.js";
import type {Model} from "./model.js";
import {latticeOf} from "./pieces.js";
import {edgeDistances, emptyPlane, isBlank, type Plane, paste, rounded} from "./plane.js";
import {countStrays, sampleSpacing, sampleTruth} from "./samples.js";
import type {FreePass} from "./sensitivities.js";
import {findSites, type Site} from "./sites.js";
import {wholeLens} from "./whole-lens.js";

export interface Solution {
  /** Where the piece lies. */
  readonly block: Grid;
  /** Its pixels in each pass, on the writer's levels. */
  readonly planes: readonly Plane[];
  /** Set if there were errors to mend and no fit printed better, so that the planes hold the plain coverage. */
  readonly failed?: true;
  /** For each site on an edge: x and y in the piece's pixels, and the size of the error in nm, before and after. */
  readonly sites: Record<"x" | "y" | "before" | "after", Float32Array>;
  readonly operations: number;
}

/** The largest of the `edgeDistances` at which a pixel may change. */
const freeReach = ({resolution}: Pick<Model, "resolution">): number => Math.min(Math.floor(0.7 * resolution), 4);

/** How many pixels from a shape the fit may light one. A pixel beside an edge's own is at distance 0. */
export const reachOfFit = (model: Pick<Model, "resolution">): number => freeReach(model) + 1;

/** The margins of a piece, in pixels: of the sites that count, of the pixels that move, and of all that light those sites. */
export function marginsOf(model: Model): {sites: number; free: number; lit: number} {
  const sites = Math.ceil(latticeOf(model).street / 2);
  return {sites, free: sites + 2, lit: sites + model.imager.kernels.side / 2 + Math.ceil(3 * sampleSpacing(model)) + 2};
}

/**
 * The most that a fit may change a pixel's coverage. Farther, pixels beside an edge would print specks. Where they do even
 * so, or the fit is no gain, a more timid one is tried.
 */
const LEASHES = [0.35, 0.18, 0.08];

/** The model's own error, in λ/NA: 0.6 nm with the assumed optics. To mend less would be to risk making it worse. */
const UNCERTAINTY = 0.002;

/** Only shapes near the lens's limit err by this many λ/NA: 14 nm with the assumed optics. They are imaged by the whole lens. */
const NEAR_THE_LIMIT = 0.045;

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
    return own;
  };
  const drawn = passesOn(drawing, frame);
  if (drawn.every(({plane}) => isBlank(plane))) {
    return {block, planes: drawn.map(cutOut), sites: NO_SITES, operations: 0};
  }

  // The neighbours use the same imagers, so they come before the count starts.
  const held = neighbours();
  const imagers = [...new Set([model.imager, model.idealImager])];
  for (const imager of imagers) imager.operations = 0;
  const distances = drawn.map(({plane}) => edgeDistances(plane));
  let {ideal, operations} = idealOn(drawing, model, frame);
  const samples = sampleTruth(model, ideal, distances[0], boxWith(margins.sites));
  const sites = findSites(model, samples);
  const plain = drawn.map(({plane, offset}) => ({plane: rounded(plane, steps), offset}));
  const before = errorsAt(model, sites, plain);
  const allowedLoss = allowedLosses(sites, lossesAtOwnEdge(model, sites, plain, before));
  const free = distances.map((each) => freePixels(frame, boxWith(margins.free), held, each, freeReach(model)));

  /** Free pixels start unrounded, the neighbours' as they were fitted, and all others as they would be written. */
  function startOf(pass: number): FreePass {
    const plane = rounded(plain[pass].plane);
    for (const at of free[pass]) plane.values[at] = drawn[pass].plane.values[at];
    for (const {planes, block: other} of held)
      paste(planes[pass], plane, other.left - frame.left, other.bottom - frame.bottom);
    return {plane, offset: plain[pass].offset, free: free[pass]};
  }
  const own = sitesIn(sites, boxWith(0));
  const firm = own.filter((site) => sites[site].slope !== 0);
  function isGain(passes: readonly Pass[], after: Errors): boolean {
    if (![own, firm].every((some) => largestError(after, some) <= largestError(before, some))) return false;
    const strays = countStrays(model, samples, passes, boxWith(0));
    return strays === 0 || strays <= countStrays(model, samples, plain, boxWith(0));
  }
  const solution = (passes: readonly Pass[], after: Errors): Solution => ({
    block,
    planes: passes.map(cutOut),
    sites: {
      x: listOf(firm, (site) => sites[site].x - margins.lit),
      y: listOf(firm, (site) => sites[site].y - margins.lit),
      before: listOf(firm, (site) => Math.abs(placementError(before, site))),
      after: listOf(firm, (site) => Math.abs(placementError(after, site))),
    },
    operations: imagers.reduce((sum, imager) => sum + imager.operations, operations),
  });

  const toMend = largestError(before) / (model.resolution * model.nm);
  if (toMend <= UNCERTAINTY) return solution(plain, before);
  // A spot's one kernel is the whole of it.
  const needsLens = toMend > NEAR_THE_LIMIT && model.imager.kernels.squared;
  const lens = needsLens ? wholeLens(drawing, model, frame, ideal, sites) : undefined;
  for (const leash of LEASHES) {
    const passes = plain.map((_, pass) => startOf(pass));
    const fitted = fitPixels(model, {sites, allowedLoss, passes, steps, leash, lens});
    operations += fitted.operations;
    if (isGain(passes, fitted.errors)) return solution(passes, fitted.errors);
  }
  return {...solution(plain, before), failed: true};
}

const NOTHING = new Float32Array(0);
const NO_SITES = {x: NOTHING, y: NOTHING, before: NOTHING, after: NOTHING};

function listOf(sites: readonly number[], value: (site: number) => number): Float32Array {
  return new Float32Array(sites.map(value));
}

/** Their indexes. */
function sitesIn(sites: readonly Site[], [x0, y0, x1, y1]: Box): number[] {
  return sites.map(({x, y}, site) => (x >= x0 && x < x1 && y >= y0 && y < y1 ? site : -1)).filter((site) => site >= 0);
}

/**
 * An edge in the middle of a pixel is blurred whatever is done, and one on a pixel's border must blur a little to move
 * at all. So any site may lose as much slope as the plain pixels lose at four sites in five, and a site where they
 * lose more gets a little more. Some is held back, as the fit stops short of its limits.
 */
function allowedLosses(sites: readonly Site[], plainLosses: Float32Array): Float32Array {
  const [MOST_MORE, HELD_BACK] = [0.015, 0.008];
  const sorted = plainLosses.filter((_, i) => sites[i].slope !== 0).sort();
  const usual = Math.max(0, sorted[Math.floor(0.8 * sorted.length)] ?? 0);
  return plainLosses.map((loss) => Math.max(usual, Math.min(loss, usual + MOST_MORE)) - HELD_BACK);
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
