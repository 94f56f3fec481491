// The mean dose in each pixel, from exact areas.
//
// Where doses add, it is the sum of each part's coverage times its dose. Where the largest counts, sort the doses
// d₁ ≥ d₂ ≥ … and cut them into slices: the slice from dₖ₊₁ up to dₖ lies over the union of the first k parts.
import {InputError, option} from "../../base/errors.js";
import {storeCoverage} from "../../base/grey-map.js";
import type {Grid} from "../../layout/grid.js";
import type {LayerIndex} from "../../layout/query/layer-index.js";
import type {LayerView} from "../../layout/view.js";
import type {SourceIndex} from "../source.js";
import {type Cover, coverer} from "./cover.js";
import {evaluate, type Formula} from "./formula.js";

export interface Doses {
  /** Each part has the next so many of the source's layers, which its formula counts from 0. */
  readonly parts: readonly {readonly layerCount: number; readonly formula: Formula; readonly dose: number}[];
  readonly overlap: "add" | "max";
  /** The dose that a pixel's value of 1 stands for. */
  readonly full: number;
  /** Whether a value past 1 must be refused. */
  readonly hasLevels: boolean;
}

interface Region {
  readonly layers: readonly LayerIndex[];
  readonly formula: Formula;
}

/** The union is a balanced tree, so that joining its shapes copies each only a few times. */
export function unionOf(regions: readonly Region[]): Region {
  if (regions.length === 1) return {layers: regions[0].layers, formula: regions[0].formula};
  const [first, second] = [regions.slice(0, regions.length >> 1), regions.slice(regions.length >> 1)].map(unionOf);
  const right = evaluate<Formula>(
    second.formula,
    (layer) => layer + first.layers.length,
    (left, operator, right) => ({left, operator, right}),
  );
  return {layers: [...first.layers, ...second.layers], formula: {left: first.formula, operator: "union", right}};
}

/** The rounding of a sum of coverages stays far below this. */
const NOISE = 1e-5;

export function doseCoverer(
  index: SourceIndex,
  {parts, overlap, full, hasLevels}: Doses,
  views: readonly LayerView[],
): Cover {
  const viewOf = new Map(index.layers.map((layer, i) => [layer, views[i]]));
  const viewsOf = ({layers}: Region): LayerView[] => layers.map((layer) => viewOf.get(layer) as LayerView);
  const waiting = [...index.layers];
  const regions = parts.map(({layerCount, formula, dose}) => ({layers: waiting.splice(0, layerCount), formula, dose}));
  regions.sort((a, b) => b.dose - a.dose);

  return (grid, target, onProgress) => {
    const present = regions.filter((region) => viewsOf(region).some((view) => view.count(grid, 0) > 0));
    const {width, height} = grid;
    const sums = new Float64Array(width * height);
    const values = new Float32Array(width * height);
    for (const [k, {dose}] of present.entries()) {
      const weight = (overlap === "add" ? dose : dose - (present[k + 1]?.dose ?? 0)) / full;
      if (weight === 0) continue;
      const region = unionOf(present.slice(overlap === "add" ? k : 0, k + 1));
      coverer({...index, ...region})(grid, {width, height, values});
      for (let i = 0; i < sums.length; i++) sums[i] += weight * values[i];
      onProgress?.(sums.length / present.length);
    }
    const excess = hasLevels ? sums.findIndex((sum) => sum > 1 + NOISE) : -1;
    if (excess >= 0) throw pastFullDose(grid, excess, sums.reduce((a, b) => Math.max(a, b)) * full, full);
    storeCoverage(sums, target);
  };
}

function pastFullDose(
  {x, y, pixel, left, bottom, width, height}: Grid,
  at: number,
  dose: number,
  full: number,
): InputError {
  const place = [x + (left + (at % width) + 0.5) * pixel, y + (bottom + height - Math.floor(at / width) - 0.5) * pixel];
  const short = (value: number): number => Number(value.toPrecision(6));
  return new InputError(
    `The dose passes ${full}, which the highest level stands for, at ${place.map(short)} µm, and reaches ${short(dose)}. Raise ${option("fullDose")}, or write it unrounded with ${option("float")}.`,
  );
}
