import {html} from "htl";
import {BUDGET_MEASURES, LIMITED, type Limited} from "../../../lib/fidelity/budget.js";
import type {Results, Row} from "../../../lib/fidelity/study/results.js";
import {limitedBy, MEASURES} from "../../../lib/report/measures.js";
import {cropFigure} from "../../../lib/report/study/figures.js";
import type {Block, ChartBlock, Section} from "../../../lib/report/study/model.js";
import {notesHtml} from "../../../lib/report/study/notes.js";
import {sectionsOf, titleOf} from "../../../lib/report/study/sections.js";
import {chart, chartDownloads, plot} from "../../kit/chart.js";
import {controls, select} from "../../kit/controls.js";
import {table} from "../../kit/table.js";

const CROP_WIDTH = 216;

const ANSWER = "The answer";

/** A study's report, made of the notebook's own charts and tables. */
export function studyView(results: Results): HTMLElement {
  const {study, rows} = results;
  const measure = select<Limited>({
    label: "Charts show",
    values: study.optics ? LIMITED : BUDGET_MEASURES,
    value: limitedBy(study.budget)[0],
    format: (key) => MEASURES[key].label,
  });
  const featured = select({label: "Details of", values: [ANSWER, ...new Set(rows.map(({label}) => label))]});
  const settings = controls(measure, featured);
  const report = html`<div></div>`;
  function update(): void {
    const options = {measure: measure.value, featured: featured.value === ANSWER ? undefined : featured.value};
    const sections = sectionsOf(results, options);
    const views = (inAppendix: boolean) =>
      sections
        .filter((section) => (section.inAppendix ?? false) === inAppendix)
        .map((one) => sectionView(one, results));
    report.replaceChildren(...views(false), html`<h2>Appendix</h2>`, ...views(true));
  }
  settings.addEventListener("input", update);
  update();
  return html`<article><h2>${titleOf(results)}</h2>${settings}${report}</article>`;
}

function sectionView(section: Section, results: Results): HTMLElement {
  const {id, title, lead, paragraphs = [], markdown, terms, listings = [], blocks = []} = section;
  const notes = html`<div></div>`;
  if (markdown) notes.innerHTML = notesHtml(markdown);
  const views = blocks.map((block) => blockView(block, results));
  const list =
    terms && html`<dl>${terms.map(([term, meaning]) => html.fragment`<dt>${term}</dt><dd>${meaning}</dd>`)}</dl>`;
  return html`<section id=${id}>
    <h3>${title}</h3>
    ${lead && html`<p class="study-lead">${lead}</p>`}
    ${paragraphs.map((text) => html`<p>${text}</p>`)}${markdown && notes}${list}
    ${listings.map(([name, code]) => html.fragment`<p>${name}:</p><pre>${code}</pre>`)}
    ${blocks.some((block) => "small" in block) ? html`<div class="study-crops">${views}</div>` : views}
  </section>`;
}

function blockView(block: Block, {rows}: Results): HTMLElement {
  const {id, caption} = block;
  if ("table" in block) return table({id, caption, ...block.table, wide: block.table.columns.length > 6});
  const {small, pickable} = block;
  const below = pickable
    ? html`<div class="study-pick" aria-live="polite">Click a mark to see its worst pixel.</div>`
    : undefined;
  return chart({
    id,
    caption,
    ...block.data,
    height: small ? CROP_WIDTH : undefined,
    plot: (_, width) => block.chart({width: small ? CROP_WIDTH : width, tip: true}),
    below,
    onPick({label, source}: Partial<Row>) {
      // A mark that stands for all sources shows the worst of them.
      const meant = rows.filter((row) => row.label === label && row.source === (source ?? row.source));
      const [crop] = meant.toSorted((a, b) => b.maxError - a.maxError).flatMap((row) => cropFigure(row, id));
      below?.replaceChildren(...(crop ? cropView(crop) : [`${label} has no error.`]));
    },
  });
}

function cropView({id, caption, chart: draw, data}: ChartBlock): Element[] {
  return [
    plot(draw()),
    html`<span>${caption}${chartDownloads({id, caption, ...data, plot: () => draw({width: CROP_WIDTH})})}</span>`,
  ];
}
