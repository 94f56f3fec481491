import {html} from "htl";
import {BUDGET_MEASURES, type Budget, COSTS, LIMITED} from "../../../lib/fidelity/budget.js";
import type {Results} from "../../../lib/fidelity/study/results.js";
import {tidy} from "../../../lib/layout/window.js";
import {COST_NAMES, limitedBy, MEASURES} from "../../../lib/report/measures.js";
import type {ReportOptions} from "../../../lib/report/study/sections.js";
import {controls, field, radios, select} from "../../kit/controls.js";
import {notice} from "../../kit/notice.js";

const ANSWER = "The answer";

export interface StudySettings extends HTMLElement {
  /** The results under the reader's budget, and how to show them. Nothing while a limit cannot be understood. */
  read(): {results: Results; options: ReportOptions} | undefined;
}

/** The controls of a study's page. They start as the study has them. */
export function studySettings(results: Results): StudySettings {
  const {study, rows} = results;
  const measures = study.optics ? LIMITED : BUDGET_MEASURES;
  const limits = measures.map((key) => {
    const {label, unit, scale} = MEASURES[key];
    const limit = study.budget?.[key];
    const value = limit === undefined ? "" : String(tidy(limit * scale));
    return {
      key,
      scale,
      control: field({label: `${label} ≤${unit === MEASURES.maxError.unit ? "" : ` (${unit})`}`, value, size: 5}),
    };
  });
  const cost = radios({label: "Cheapest by", values: COSTS, value: study.cost, format: (key) => COST_NAMES[key].label});
  const measure = select({
    label: "Charts show",
    values: measures,
    value: limitedBy(study.budget)[0],
    format: (key) => MEASURES[key].label,
  });
  const featured = select({label: "Details of", values: [ANSWER, ...new Set(rows.map(({label}) => label))]});
  const complaint = html`<div></div>`;
  const element = html`<div class="study-settings" role="group" aria-label="Budget and view">
    ${controls(...limits.map(({control}) => control))}${controls(cost, measure, featured)}${complaint}
  </div>`;

  const read: StudySettings["read"] = () => {
    const given = limits.filter(({control}) => control.value.trim() !== "");
    const wrong = given.find(({control}) => !(Number.isFinite(Number(control.value)) && Number(control.value) >= 0));
    const cure = "is not a limit. Write a number that is 0 or more, such as 0.5, or leave it empty.";
    complaint.replaceChildren(wrong ? notice(`“${wrong.control.value}” ${cure}`, "error") : "");
    if (wrong) return undefined;
    const budget: Budget = Object.fromEntries(
      given.map(({key, scale, control}) => [key, tidy(Number(control.value) / scale)]),
    );
    return {
      results: {...results, study: {...study, budget: given.length > 0 ? budget : undefined, cost: cost.value}},
      options: {measure: measure.value, featured: featured.value === ANSWER ? undefined : featured.value},
    };
  };
  return Object.assign(element, {read});
}
