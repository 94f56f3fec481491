// Where the fit looks: points along the edge that the true geometry prints.
import type {Axis} from "./imager.js";
import type {Model} from "./model.js";
import {isClearOfEdge, type Samples, vergeOf} from "./samples.js";

export interface Site {
  /** In pixels of the plane. */
  readonly x: number;
  readonly y: number;
  /** The direction that crosses the edge more squarely. */
  readonly axis: Axis;
  /** The true dose, and how much it rises in a pixel along the axis. The slope is 0 where the edge is too faint to have one. */
  readonly dose: number;
  readonly slope: number;
  /** How far the edge moves outwards for a unit of dose, in nm. */
  readonly leverage: number;
}

/** The share of the way from `from` to `to` at which the cubic through four samples is zero. The outer two may be NaN. */
function zeroBetween(before: number, from: number, to: number, after: number): number {
  // The cubic is the chord between the middle two, and a bow.
  const bendBefore = before - 2 * from + to || 0;
  const bendAfter = from - 2 * to + after || 0;
  let t = from / (from - to);
  for (let turn = 0; turn < 3; turn++) {
    const bow = (t * (t - 1) * ((2 - t) * bendBefore + (1 + t) * bendAfter)) / 6;
    t = Math.max(0, Math.min(1, (from + bow) / (from - to)));
  }
  return t;
}

/** Where the samples put the true edge. `tilt` is the tangent of the angle between its normal and the axis. */
type Crossing = Pick<Site, "x" | "y" | "axis"> & {readonly tilt: number};

/** Between a sample and the next one along an axis. */
function crossingAfter(
  {left, bottom, spacing, columns, excess}: Samples,
  column: number,
  row: number,
  axis: Axis,
): Crossing | undefined {
  const i = row * columns + column;
  const along = axis ? columns : 1;
  const aside = axis ? 1 : columns;
  if (!(excess[i] * excess[i + along] < 0)) return undefined;
  const t = zeroBetween(excess[i - along], excess[i], excess[i + along], excess[i + 2 * along]);
  const sideways =
    (1 - t) * (excess[i + aside] - excess[i - aside]) + t * (excess[i + along + aside] - excess[i + along - aside]);
  const tilt = sideways / (2 * (excess[i + along] - excess[i])) || 0;
  // Rows and columns both cross a sloped edge. Each keeps the part that it crosses squarely enough.
  if (Math.abs(tilt) > 1.5) return undefined;
  return {x: left + (column + (axis ? 0 : t)) * spacing, y: bottom + (row + (axis ? t : 0)) * spacing, axis, tilt};
}

/** A straight edge has about four times this slope. Where the dose is flatter, the least error moves the edge far. */
const leastSlope = ({resolution}: Model): number => 0.4 / resolution;

/** A cubic through rough samples can miss the edge by a twentieth of a pixel. One step of Newton's method mends that. */
function siteNear(model: Model, {x, y, axis, tilt}: Crossing, spacing: number): Site {
  const {idealImager, idealScale, threshold, nm} = model;
  idealImager.image(x * idealScale, y * idealScale, axis);
  const miss = (threshold - idealImager.dose) / (idealImager.slope * idealScale) || 0;
  const step = Math.max(-spacing / 4, Math.min(spacing / 4, miss));
  const [edgeX, edgeY] = axis ? [x, y + step] : [x + step, y];
  idealImager.image(edgeX * idealScale, edgeY * idealScale, axis);
  const slope = idealImager.slope * idealScale;
  const steepest = Math.abs(slope) * Math.sqrt(1 + tilt * tilt);
  const leverage = nm / Math.max(steepest, leastSlope(model));
  return {x: edgeX, y: edgeY, axis, dose: idealImager.dose, slope: steepest > leastSlope(model) ? slope : 0, leverage};
}

/**
 * There is a site wherever the true dose crosses the threshold between two samples. There is one too at each sample that
 * is on the verge of it with no crossing beside it, where a small error would print a bridge or a speck. The model must
 * still hold the ideal pixels that were sampled.
 */
export function findSites(model: Model, samples: Samples): Site[] {
  const {left, bottom, spacing, columns, rows, excess} = samples;
  const {threshold, nm, imager, idealImager, idealScale} = model;
  // Sites of one phase come together, so that its kernels stay in the processor's cache.
  const {phases} = imager.kernels;
  const phaseOf = (place: number): number => Math.floor((place + 0.5) * phases + 1e-9) % phases;
  const byPhase = Array.from({length: phases * phases}, (): Crossing[] => []);
  const verges: Site[] = [];
  for (let row = 1; row < rows - 2; row++) {
    for (let column = 1; column < columns - 2; column++) {
      const i = row * columns + column;
      if (Number.isNaN(excess[i])) continue;
      for (let axis = 0; axis < 2; axis++) {
        const crossing = crossingAfter(samples, column, row, axis as Axis);
        if (crossing) byPhase[phaseOf(crossing.y) * phases + phaseOf(crossing.x)].push(crossing);
      }
      if (Math.abs(excess[i]) > vergeOf(threshold) || !isClearOfEdge(samples, i)) continue;
      const [x, y] = [left + column * spacing, bottom + row * spacing];
      idealImager.image(x * idealScale, y * idealScale, 0);
      verges.push({x, y, axis: 0, dose: idealImager.dose, slope: 0, leverage: nm / leastSlope(model)});
    }
  }
  return byPhase.flatMap((crossings) => crossings.map((crossing) => siteNear(model, crossing, spacing))).concat(verges);
}
