// The numbers that the prose of both chapters quotes, from the loaders' data.
import {HISTOGRAM_BINS, MAJOR_ERROR} from "../../../lib/fidelity/compare.js";
import type {PixelKind} from "../../../lib/fidelity/kinds.js";
import type {MaskMeasures, SchemeMeasures} from "../../../lib/fidelity/masks/schemes.js";
import type {Cut} from "../../../lib/fidelity/masks/slopes.js";
import type {Results, Row} from "../../../lib/fidelity/study/results.js";
import {type Equalize, PARAMETERS} from "../../../lib/raster/methods/parameters.js";
import type {EdgeScheme} from "../../../lib/raster/methods/shared/mask/edges.js";
import {SERIES} from "../colors.js";
import {count, fixed, percent} from "../format.js";

export const SCHEMES = PARAMETERS.equalize.values as readonly Equalize[];

/** Each scheme has one colour and one symbol in every chart. */
export const SCHEME_SCALES = {
  color: {domain: SCHEMES, range: SERIES},
  symbol: {domain: SCHEMES, range: ["circle", "square", "triangle", "diamond", "cross"], legend: true},
} as const;

export function sampleOf({sources: [{stamps, stamp}]}: Results): string {
  return `${stamps.length} random blocks of ${stamp.join(" × ")} pixels of each pattern`;
}

export function rowOf({rows}: Results, source: string, equalize: Equalize, supersample = 1): Row {
  return rows.find(
    (row) => row.source === source && row.equalize === equalize && row.supersample === supersample,
  ) as Row;
}

/** The share of pixels with a major error: of one kind, or of all that are not empty. */
export function majorShare(row: Row, kind?: PixelKind): number {
  return kind ? (row.kinds.find((each) => each.kind === kind)?.majorShare ?? 0) : row.majorShare;
}

export function findings(measures: MaskMeasures, results: Results) {
  const scheme = (name: EdgeScheme): SchemeMeasures =>
    measures.schemes.find((each) => each.scheme === name) as SchemeMeasures;
  const slopes = (equalize: Equalize, cut: Cut) =>
    measures.slopes.filter((band) => band.equalize === equalize && band.cut === cut);
  const mixedExcess = (equalize: Equalize): number =>
    rowOf(results, "mixed", equalize).majorShare - rowOf(results, "logic", equalize).majorShare;
  return {
    scheme,
    corner: (name: EdgeScheme, where: "onGrid" | "anywhere" = "anywhere") => fixed(scheme(name)[where]),
    leaking: (name: EdgeScheme) => percent(scheme(name).teeShare, 2),
    worstSlope: (equalize: Equalize, cut: Cut) => fixed(Math.max(...slopes(equalize, cut).map((b) => b.maxError))),
    major: (source: string, equalize: Equalize, kind?: PixelKind) =>
      percent(majorShare(rowOf(results, source, equalize), kind), 2),
    largest: (source: string, equalize: Equalize, supersample?: number) =>
      fixed(rowOf(results, source, equalize, supersample).maxError),
    /** How much of the gap in major errors between trapezoids and rectangles spreading closes. */
    gapClosed: percent(1 - mixedExcess("spread") / mixedExcess("published"), 2),
    /** By how much the mean error falls from no supersampling to 4×4. */
    gain: (source: string) =>
      fixed(rowOf(results, source, "published").meanError / rowOf(results, source, "published", 4).meanError, 1),
  };
}

/** The one row of a study, in words: how many pixels it has, how many of them have a major error, and its worst. */
export function outliers({rows: [{histogram, maxError, worst}]}: Results) {
  const pixelsWhere = (keep: (middle: number) => boolean): number =>
    HISTOGRAM_BINS.reduce((sum, {from, to}, i) => sum + (keep((from + to) / 2) ? histogram[i] : 0), 0);
  return {
    pixels: count(pixelsWhere(() => true)),
    major: count(pixelsWhere((middle) => Math.abs(middle) > MAJOR_ERROR)),
    largest: fixed(maxError),
    place: `column ${worst?.column}, row ${worst?.row}`,
  };
}
