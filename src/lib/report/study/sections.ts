import {byCost, type Limited, measureOf} from "../../fidelity/budget.js";
import type {Results, Row, SourceResult} from "../../fidelity/study/results.js";
import {overall, verdictOf} from "../../fidelity/study/verdict.js";
import {listOf, quote} from "../../layout/names.js";
import type {PrintError} from "../../optics/tally.js";
import {PRINT_ERRORS} from "../../optics/tally.js";
import type {CostOptions} from "../charts/costs.js";
import {limitedBy} from "../measures.js";
import {measuredSection, provenanceSection, sampleText, termsSection} from "./about.js";
import {answerSection} from "./answer.js";
import {dataPathTables} from "./data-path.js";
import {cropFigure, histogramFigure, rankingFigure, tradeOffFigures} from "./figures.js";
import {type Block, type Section, slugs} from "./model.js";
import {imagingText, PRINT_FIGURES, printTable} from "./printed.js";
import {choiceTable, errorTable, kindTable, publishedTable, spotTable} from "./tables.js";

export interface ReportOptions {
  readonly command?: string;
  readonly changes?: Section;
  /** What the charts draw. Default: the first measure that the budget limits. */
  readonly measure?: Limited;
  /** The label of the configuration whose errors are shown in detail. Default: the answer. */
  readonly featured?: string;
}

export const titleOf = ({study}: Results) => study.title ?? "Fidelity study";

/** A study's report: one page with the answer, and an appendix of charts, tables, worst pixels and provenance. */
export function sectionsOf(results: Results, {command, changes, measure, featured}: ReportOptions = {}): Section[] {
  const {study, sources, rows, notes} = results;
  const {budget, cost} = study;
  const options = {budget, cost, measure: measure ?? limitedBy(budget)[0]};
  const verdict = verdictOf(results);
  const candidates = overall(rows, sources.length).sort(byCost(cost));
  // Where sources have methods of their own, what they share says little of the study.
  const together = sources.length === 1 || (candidates.length > 0 && !study.sources.some(({methods}) => methods));
  const ids = slugs(sources.map(({name}) => name));
  const parts = sources.map((source, i): Part => {
    const own = rows.filter((row) => row.source === source.name);
    const wanted = [featured, verdict?.best?.label, verdict?.nearest?.label, verdict?.bySource[i].best?.label];
    const chosen = wanted.map((label) => own.find((row) => row.label === label)).find(Boolean);
    return {source, id: ids[i], rows: own, chosen: chosen ?? byError(own)[0]};
  });

  const scope = sources.length > 1 ? `for the worst of the ${sources.length} sources` : `on ${sources[0].name}`;
  const charts: Block[] = together
    ? [rankingFigure(rows, candidates, options), ...tradeOffFigures(candidates, "", scope, options)]
    : parts.flatMap(({source, id, rows}) => tradeOffFigures(rows, `-${id}`, `on ${source.name}`, options));
  if (together && sources.length > 1) {
    const caption = `Every configuration, cheapest first. Each error is that of the worst source, in grey levels if it has no unit, and costs are the mean over sources.`;
    charts.push({id: "overall", caption, table: errorTable(candidates, budget, cost)});
  }
  if (verdict && sources.length > 1) {
    const caption = "The cheapest configuration for each source on its own. Errors with no unit are in grey levels.";
    charts.push({id: "cheapest", caption, table: choiceTable(verdict)});
  }
  // Error against cost stays small however many configurations there are.
  const overview = together ? (charts.find(({id}) => id === "cost") ?? charts[0]) : undefined;
  const others = charts.filter((block) => block !== overview);
  const answered = verdict?.met ? parts.map(({chosen}) => chosen) : [];
  const crops = parts.flatMap((part) => cropsOf(part, options.measure));
  const appendix = [
    measuredSection(results),
    notes?.trim() && {id: "notes", title: "Author's notes", markdown: notes},
    others.length > 0 && {id: "trade-offs", title: "Trade-offs", blocks: others},
    ...parts.map((part) => sourceSection(part, options, study.published)),
    crops.length > 0 && {id: "pixels", title: "Worst pixels", paragraphs: [cropKey(options.measure)], blocks: crops},
    termsSection(results),
    provenanceSection(results, command),
  ].filter((section) => typeof section === "object");
  return [
    {
      ...answerSection(results),
      blocks: [...(overview ? [overview] : []), ...dataPathTables(answered, study.writer?.period)],
    },
    ...(changes ? [changes] : []),
    ...appendix.map((section) => ({...section, inAppendix: true})),
  ];
}

interface Part {
  readonly source: SourceResult;
  readonly id: string;
  readonly rows: readonly Row[];
  readonly chosen: Row;
}

const byError = (rows: readonly Row[]) => rows.toSorted((a, b) => b.maxError - a.maxError);

function sourceSection({source, id, rows, chosen}: Part, {budget, cost}: CostOptions, published?: boolean): Section {
  const {name, input, skipped} = source;
  const paragraphs = source.cuts ? [] : [`Measured on ${sampleText(source)}.`];
  if (skipped.length > 0) {
    paragraphs.push(`It has sloped edges, so what draws only rectangles is left out: ${listOf(skipped.map(quote))}.`);
  }
  const caption = `Every configuration on ${name}. Errors with no unit are in grey levels.`;
  const blocks: Block[] = [{id: `errors-${id}`, caption, table: errorTable(rows, budget, cost)}];
  if (source.imaging) {
    // Each configuration names its own passes and correction, where the writer has candidates for them.
    const {optics, field} = source.imaging;
    const named = {...(chosen.writer?.passes && {passes: 1}), ...(chosen.writer?.correct && {correct: undefined})};
    paragraphs.push(imagingText({field, optics: {...optics, ...named}}));
    blocks.push(
      {
        id: `print-errors-${id}`,
        caption: `The simulated print of ${name}, against that of its true geometry.`,
        table: printTable(rows),
      },
      {
        id: `print-${id}`,
        caption: `What the simulated print of ${name} is like.`,
        table: printTable(rows, PRINT_FIGURES),
      },
    );
  }
  const table = published && publishedTable(rows, input.replace(/^pattern:/, ""));
  if (table && table.rows.length > 0) {
    const notes = table.misprints.map((misprint) => ` † A misprint in the thesis. ${misprint}`).join("");
    const caption = `Our figures on ${name}, each followed by the one published in section 6.1.5 of "Rendering for microlithography on GPU hardware". The thesis's pattern is private and ours only stands in for it, so the numbers are not expected to match.${notes}`;
    blocks.push({id: `published-${id}`, caption, table});
  }
  if (chosen.worst) {
    const caption = `The errors of ${chosen.label} on ${name} by kind of pixel, in grey levels, with the measured pixels pooled. They describe those pixels only. Bias is the mean signed error.`;
    blocks.push(histogramFigure(chosen, id), {id: `kinds-${id}`, caption, table: kindTable(chosen)});
  }
  for (const [key, unit] of [
    ["grey", "grey levels"],
    ["print", "nm"],
  ] as const) {
    const spots = chosen.hotSpots?.[key] ?? [];
    const caption = `The worst places of ${chosen.label} on ${name}, in ${unit}. x and y are those of the layout as it was drawn.`;
    if (spots.length > 0) blocks.push({id: `places-${key}-${id}`, caption, table: spotTable(spots, unit)});
  }
  return {id: `source-${id}`, title: `Source: ${name}`, paragraphs, blocks};
}

const inNanometres = (measure?: Limited): boolean => PRINT_ERRORS.includes(measure as PrintError);

const cropKey = (measure?: Limited): string =>
  `Each crop shows the pixels around a configuration's largest ${inNanometres(measure) ? "edge placement error" : "error"}, which has the heavy frame. Its place is in the layout as it was drawn, and the picture is of the mask. Grey is exact coverage, and blue lines are the rectangles and trapezoids that were drawn. Numbers are the larger errors in grey levels, on a dark red disc if minor and on a bright red square if major. For each source, the configuration detailed above comes first, and then the one with the largest error.`;

function cropsOf({id, rows, chosen}: Part, measure?: Limited): Block[] {
  const placeOf = (row: Row) => (inNanometres(measure) ? row.worstEdge : row.worst);
  const sizeOf = (row: Row): number => (inNanometres(measure) ? measureOf(row, measure as Limited) : row.maxError);
  const worst = rows.reduce((a, b) => (sizeOf(b) > sizeOf(a) ? b : a), chosen);
  const shown = [...new Set([chosen, worst])].filter(placeOf);
  const names = slugs(shown.map(({label}) => label));
  return shown.flatMap((row, i) => cropFigure(row, `${id}-${names[i]}`, measure));
}
