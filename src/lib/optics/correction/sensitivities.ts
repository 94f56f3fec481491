// How the errors at the sites change with each pixel that may move: a sparse matrix, as a pixel acts only near itself.
import {addErrors, type Errors, noErrors, type Pass} from "./errors.js";
import type {Model} from "./model.js";
import type {Site} from "./sites.js";

export interface FreePass extends Pass {
  /** The indexes in the plane of the pixels that may change. */
  readonly free: Int32Array;
}

/** A column for each free pixel, pass after pass. The arrays are valid until the next matrix is made. */
export interface Sensitivities {
  /** Column n has the entries from starts[n] up to starts[n + 1]. An entry with no effect fills it up to an even length. */
  readonly starts: Int32Array;
  /** Each entry's site. */
  readonly sites: Int32Array;
  /** Two for each entry: what the pixel adds, from empty to full, to the edge error and to `slopeWorth` × the slope's loss. */
  readonly effects: Float32Array;
  /** For each column, those of the `NEIGHBOURS` pixels around it, or −1 for one that is not free. */
  readonly neighbours: Int32Array;
  /** Of the pixels at which it was taken. */
  readonly errors: Errors;
}

const NEIGHBOURS = 8;

/** The nm of edge error that count as much as losing all of the slope. */
export const slopeWorth = ({nm, resolution}: Model): number => (2 * nm) / resolution;

/** About how far a pixel on the edge moves it, from empty to full, in nm. */
export const strongestEffect = ({nm, resolution}: Model, passes: number): number => (2 * nm) / resolution / passes;

/** Entries with an index each, in arrays that are used again and only ever grow. */
class Entries {
  indexes = new Int32Array(0);
  effects = new Float32Array(0);

  makeRoom(count: number): void {
    if (count <= this.indexes.length) return;
    const {indexes, effects} = this;
    [this.indexes, this.effects] = [new Int32Array(2 * count), new Float32Array(4 * count)];
    this.indexes.set(indexes);
    this.effects.set(effects);
  }
}

const [byRow, byColumn] = [new Entries(), new Entries()];

export function sensitivitiesOf(model: Model, sites: readonly Site[], passes: readonly FreePass[]): Sensitivities {
  const {imager} = model;
  const {side} = imager.kernels;
  // What is dropped here is not lost, as the fit images its pixels again between its rounds.
  const least = 0.01 * strongestEffect(model, passes.length);
  const lengths = new Int32Array(passes.reduce((sum, {free}) => sum + free.length, 0));
  const rowEnds = new Int32Array(passes.length * sites.length);
  const neighbours = new Int32Array(NEIGHBOURS * lengths.length);
  const errors = noErrors(sites);
  let [used, firstColumn, row] = [0, 0, 0];
  for (const {plane, offset, free} of passes) {
    const columnOf = new Int32Array(plane.values.length).fill(-1);
    for (let n = 0; n < free.length; n++) columnOf[free[n]] = firstColumn + n;
    const around = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => y * plane.width + x)).filter((step) => step !== 0);
    for (let n = 0, to = NEIGHBOURS * firstColumn; n < free.length; n++) {
      for (let side = 0; side < NEIGHBOURS; side++) neighbours[to++] = columnOf[free[n] + around[side]];
    }
    firstColumn += free.length;
    imager.load(plane);
    for (let site = 0; site < sites.length; site++) {
      const {x, y, axis, slope, leverage} = sites[site];
      imager.image(x + offset[0], y + offset[1], axis);
      addErrors(errors, sites, site, imager, passes.length);
      imager.differentiate();
      byRow.makeRoom(used + side * side);
      const {indexes, effects} = byRow;
      const {doseByPixel, slopeByPixel, corner} = imager;
      const toEdge = leverage / passes.length;
      const toLoss = slope === 0 ? 0 : -slopeWorth(model) / slope / passes.length;
      for (let line = 0, at = 0; line < side; line++) {
        for (let pixel = corner + line * plane.width, end = pixel + side; pixel < end; pixel++, at++) {
          const edge = toEdge * doseByPixel[at];
          const loss = toLoss * slopeByPixel[at];
          if (edge * edge + loss * loss < least * least || columnOf[pixel] < 0) continue;
          lengths[columnOf[pixel]]++;
          indexes[used] = columnOf[pixel];
          effects[2 * used] = edge;
          effects[2 * used + 1] = loss;
          used++;
        }
      }
      rowEnds[row++] = used;
    }
  }
  return {...inColumns(lengths, rowEnds, sites.length), neighbours, errors};
}

/** Turns the entries of `byRow`, which has a row for each site of each pass, into columns of these lengths. */
function inColumns(
  lengths: Int32Array,
  rowEnds: Int32Array,
  siteCount: number,
): Pick<Sensitivities, "starts" | "sites" | "effects"> {
  const starts = new Int32Array(lengths.length + 1);
  for (let n = 0; n < lengths.length; n++) starts[n + 1] = starts[n] + lengths[n] + (lengths[n] & 1);
  const count = starts[lengths.length];
  byColumn.makeRoom(count);
  const [sites, effects] = [byColumn.indexes.subarray(0, count), byColumn.effects.subarray(0, 2 * count).fill(0)];
  const {indexes: columns, effects: given} = byRow;
  const next = starts.slice();
  for (let row = 0, entry = 0; row < rowEnds.length; row++) {
    for (const site = row % siteCount; entry < rowEnds[row]; entry++) {
      const to = next[columns[entry]]++;
      sites[to] = site;
      effects[2 * to] = given[2 * entry];
      effects[2 * to + 1] = given[2 * entry + 1];
    }
  }
  for (let n = 0; n < lengths.length; n++) if (lengths[n] & 1) sites[next[n]] = sites[next[n] - 1];
  return {starts, sites, effects};
}
