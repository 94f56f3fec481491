import {cornerFlips} from "../../raster/methods/shared/mask/corners.js";
import {type EdgeScheme, edgeMasks, sampledAt} from "../../raster/methods/shared/mask/edges.js";
import type {Points} from "../../raster/methods/shared/mask/points.js";
import {cornerErrors} from "./corners.js";
import {edgeSeams, junctionSeams, teeSeams} from "./seams.js";
import type {SlopeError} from "./slopes.js";

/** All the measures of one scheme's corners and seams. */
export function measureScheme(scheme: EdgeScheme) {
  const edges = edgeMasks(scheme);
  return {scheme, ...cornerErrors(edges), ...edgeSeams(edges), ...teeSeams(edges), ...junctionSeams(edges)};
}

export type SchemeMeasures = ReturnType<typeof measureScheme>;

export interface TradeOff {
  /** The worst corner on the grid. */
  readonly error: number;
  readonly tee: number;
  readonly teeShare: number;
}

/** What the chapters on micropixels plot. */
export interface MaskMeasures {
  readonly schemes: readonly SchemeMeasures[];
  readonly tradeOff: readonly (TradeOff & {masks: string; tolerance: number})[];
  /** Sides in each band of `slopes`. */
  readonly samples: number;
  readonly slopes: readonly SlopeError[];
}

/** What corner tables for these points achieve and cost, if they mend only errors above `tolerance`. */
export function cornerTradeOff(points: Points, tolerance: number): TradeOff {
  const edges = {...sampledAt(points, "trade-off"), flips: cornerFlips(points, tolerance)};
  return {error: cornerErrors(edges).onGrid, ...teeSeams(edges)};
}
