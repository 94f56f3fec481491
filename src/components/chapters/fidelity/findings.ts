// The numbers that the prose quotes.
import type {BudgetMeasure} from "../../../lib/fidelity/budget.js";
import type {Causes} from "../../../lib/fidelity/causes.js";
import {HISTOGRAM_BINS, MAJOR_ERROR} from "../../../lib/fidelity/compare.js";
import type {PixelKind} from "../../../lib/fidelity/kinds.js";
import type {Results, Row} from "../../../lib/fidelity/study/results.js";
import {brief} from "../../../lib/report/measures.js";
import {publishedPairs} from "../../../lib/report/study/tables.js";
import {count, fixed, percent, signed} from "../../kit/format.js";
import {rowNamed} from "../../kit/results/dataset.js";

export function findings(thesis: Results, schemes: Results, causes: Causes) {
  const rows = [thesis, schemes, causes.studied].flatMap((results) => results.rows);
  const rowOf = (source: string, label: string): Row => rowNamed(rows, source, label);
  const written = (measure: BudgetMeasure, value: number) => (measure.endsWith("Share") ? percent : brief)(value);
  const kindOf = (source: string, label: string, kind: PixelKind) =>
    rowOf(source, label).kinds.find((each) => each.kind === kind) as Row["kinds"][0];
  const pairs = thesis.sources.flatMap(({name}) =>
    publishedPairs(
      thesis.rows.filter(({source}) => source === name),
      name,
    ),
  );

  const apex = rowOf("stress", "trap-mask 256×256, 4×4 SS");
  const majors = HISTOGRAM_BINS.map(({from, to}, i) => (Math.abs(from + to) / 2 > MAJOR_ERROR ? apex.histogram[i] : 0));
  const {pieces, float32} = causes;
  const [{stamps, stamp}] = causes.studied.sources;
  const sum = (values: readonly number[]): number => values.reduce((a, b) => a + b, 0);
  const error = apex.worst?.error ?? 0;
  return {
    ours: (source: string, label: string, measure: BudgetMeasure = "maxError") =>
      written(measure, rowOf(source, label)[measure]),
    published(source: string, label: string, measure: BudgetMeasure = "maxError") {
      const [{published}] = pairs.filter(({row}) => row === rowOf(source, label));
      return written(measure, published[measure]);
    },
    inKind: (source: string, label: string, kind: PixelKind, measure: BudgetMeasure = "maxError") =>
      written(measure, kindOf(source, label, kind)[measure]),
    /** Of the pixels that are not empty. */
    interior: (source: string, label: string) =>
      percent(kindOf(source, label, "interior").pixels / rowOf(source, label).pixels, 2),
    /** What the experiments at other pixel sizes were measured on. */
    blocks: `${stamps.length} random blocks of ${stamp.join(" × ")} pixels`,
    largestBias: brief(Math.max(...thesis.rows.map(({bias}) => Math.abs(bias)))),
    float32: {max: brief(float32.maxError), mean: fixed(float32.meanError, 4), stamps: float32.stamps},
    apex: {
      pixels: count(apex.pixels),
      majors: count(sum(majors)),
      error: signed(error),
      pieces: pieces.length,
      worstPiece: signed(pieces[0]),
      otherPieces: signed(sum(pieces.slice(1))),
      shared: signed(error - sum(pieces)),
    },
  };
}
