// The host's side of the coordinate descent in ./assembly/descent.ts, which gives the sum that it makes small.
import type {Errors} from "./errors.js";
import type {Sensitivities} from "./sensitivities.js";
import {asIndexes, type Loops, layOut, startLoops} from "./workspace.js";

/** The places of a site's numbers, and how many there are. */
const [EDGE, SLOPE, EDGE_WEIGHT, SLOPE_WEIGHT, SITE] = [0, 1, 2, 3, 4];
/** About what one visit to an entry takes: two errors, each with its products for a gradient and a curvature. */
const OPERATIONS_A_VISIT = 10;
/** Neighbours share an edge, so each has to go farther than would be best for it alone. */
const OVERSHOOT = 1.3;
/** Where an error cannot be mended, a heavier weight would only spoil the sites around it. A slope gives way first. */
const HEAVIEST = {edge: 40, slope: 8, insisting: 1000};

let loops: Loops | undefined;

/** One at a time: a new one takes the memory of the last. Its steps act on the pixels that were last selected. */
export class Descent {
  /** The free pixels, in the order of the columns. */
  readonly values: Float32Array;
  operations = 0;
  readonly #loops: Loops;
  readonly #anchors: Float32Array;
  readonly #sites: Float32Array;
  readonly #selected: Int32Array;
  readonly #neighbours: number;
  #count = 0;

  /** `stiffness` holds the pixels near their anchors, which at first are where they `start`. */
  constructor(matrix: Sensitivities, siteCount: number, start: Float32Array, stiffness: number) {
    loops ??= startLoops();
    const lengths = [matrix.starts, matrix.sites, matrix.effects, matrix.neighbours, start, start, start].map(
      ({length}) => length,
    );
    const [starts, entrySites, effects, neighbours, values, anchors, selected, sites] = layOut(loops, [
      ...lengths,
      SITE * siteCount,
    ]);
    asIndexes(starts).set(matrix.starts);
    asIndexes(entrySites).set(matrix.sites);
    effects.set(matrix.effects);
    asIndexes(neighbours).set(matrix.neighbours);
    values.set(start);
    anchors.set(start);
    const at = ({byteOffset}: Float32Array): number => byteOffset;
    loops.aim(at(starts), at(entrySites), at(effects), at(sites), at(values), at(anchors), stiffness);
    this.#loops = loops;
    this.#neighbours = at(neighbours);
    this.values = values;
    this.#anchors = anchors;
    this.#sites = sites.fill(1);
    this.#selected = asIndexes(selected);
  }

  /** Puts errors that were imaged in place of those that the matrix has predicted. `worth` turns a slope's loss into nm. */
  setErrors({edge, slopeLoss}: Errors, allowedLoss: Float32Array, worth: number): void {
    for (let site = 0; site < edge.length; site++) {
      this.#sites[SITE * site + EDGE] = edge[site];
      this.#sites[SITE * site + SLOPE] = worth * (slopeLoss[site] - allowedLoss[site]);
    }
  }

  /** Raises the weight of each error that is past the tolerance, by the factor that it is so, and at most twofold. */
  reweigh(tolerance: number): void {
    const sites = this.#sites;
    const raised = (weight: number, error: number, most: number): number =>
      error > tolerance ? Math.min(most, weight * Math.min(2, error / tolerance)) : weight;
    for (let at = 0; at < sites.length; at += SITE) {
      sites[at + EDGE_WEIGHT] = raised(sites[at + EDGE_WEIGHT], Math.abs(sites[at + EDGE]), HEAVIEST.edge);
      sites[at + SLOPE_WEIGHT] = raised(sites[at + SLOPE_WEIGHT], sites[at + SLOPE], HEAVIEST.slope);
    }
    this.operations += sites.length;
  }

  /** The same for edge errors alone, and to far heavier weights. It is for the last few, which may cost their neighbours more. */
  insist(tolerance: number): void {
    const sites = this.#sites;
    for (let at = 0; at < sites.length; at += SITE) {
      if (Math.abs(sites[at + EDGE]) <= tolerance) continue;
      sites[at + EDGE_WEIGHT] = Math.min(HEAVIEST.insisting, 1.5 * sites[at + EDGE_WEIGHT]);
    }
    this.operations += sites.length;
  }

  /** Takes the weights part of the way back to 1, so that they can rise again where the errors now are. */
  easeWeights(): void {
    const sites = this.#sites;
    const eased = (weight: number): number => Math.sqrt(weight * Math.sqrt(weight));
    for (let at = 0; at < sites.length; at += SITE) {
      sites[at + EDGE_WEIGHT] = eased(sites[at + EDGE_WEIGHT]);
      sites[at + SLOPE_WEIGHT] = eased(sites[at + SLOPE_WEIGHT]);
    }
  }

  anchorHere(): void {
    this.#anchors.set(this.values);
  }

  selectAll(): void {
    this.#count = this.values.length;
    for (let pixel = 0; pixel < this.#count; pixel++) this.#selected[pixel] = pixel;
  }

  /** Selects the pixels whose keys are from `least` up to below `above`. */
  selectBetween(keys: Float32Array, least: number, above: number): void {
    let count = 0;
    for (let pixel = 0; pixel < keys.length; pixel++) {
      if (keys[pixel] >= least && keys[pixel] < above) this.#selected[count++] = pixel;
    }
    this.#count = count;
  }

  /** Selects the pixels that act on an error past its tolerance, and says whether there are any. */
  selectHot(tolerance: number, slopeTolerance = tolerance): boolean {
    this.#count = this.#loops.selectHot(this.values.length, tolerance, slopeTolerance, this.#selected.byteOffset);
    return this.#count > 0;
  }

  /** Moves pixels between empty and full, and no farther than `leash` from their anchors. */
  relax(sweeps: number, leash: number): void {
    this.#sweep(sweeps, (pixels, count) => this.#loops.relax(pixels, count, OVERSHOOT, leash));
  }

  /** Puts pixels on whole levels, of which there are `steps` above empty. */
  round(steps: number, leash: number): void {
    this.#sweep(1, (pixels, count) => this.#loops.round(pixels, count, steps, leash));
  }

  /** Moves pixels by single levels, and no farther than `leash` from their anchors. */
  settle(sweeps: number, steps: number, leash: number): void {
    this.#sweep(sweeps, (pixels, count) => this.#loops.settle(pixels, count, steps, leash));
  }

  /** The same for two neighbours at a time. */
  settlePairs(steps: number, leash: number): void {
    this.#sweep(1, (pixels, count) => this.#loops.settlePairs(pixels, count, steps, leash, this.#neighbours));
  }

  #sweep(sweeps: number, loop: (pixels: number, count: number) => number): void {
    for (let sweep = 0; sweep < sweeps; sweep++) {
      this.operations += OPERATIONS_A_VISIT * loop(this.#selected.byteOffset, this.#count);
    }
  }
}

/** Least squares leave a few large errors. This weighs those more and more, and moves only the pixels near them. */
export function pressDown(descent: Descent, tolerance: number, turns: number, move: (turn: number) => void): void {
  for (let turn = 0; turn < turns; turn++) {
    if (turn % 4 === 0 && !descent.selectHot(tolerance)) return;
    descent.reweigh(tolerance);
    move(turn);
  }
}
