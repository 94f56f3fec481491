// Controls that stand above several figures at once, and so follow one another.
import {html} from "htl";
import {BUDGET_MEASURES} from "../../../lib/fidelity/budget.js";
import {tidy} from "../../../lib/layout/window.js";
import {COST_NAMES, limitOf, MEASURES, measureText} from "../../../lib/report/measures.js";
import {field, radios, select, slider} from "../../kit/controls.js";
import {errorNotice} from "../../kit/notice.js";
import {STILL_COMPUTING} from "../../kit/results/opening.js";
import {type Choices, type Explorer, FAMILIES, isOpening, SWEPT_COSTS} from "./explorer.js";

/** Shows what `make` gives, and makes it again after every change but those that come from within it. */
export function following(explorer: Explorer, make: (choices: Choices) => Node | string): HTMLElement {
  const host = html`<span class="contents">${make(explorer.now)}</span>`;
  let own = false;
  for (const capture of [true, false]) host.addEventListener("input", () => (own = capture), {capture});
  explorer.onChange(() => own || host.replaceChildren(make(explorer.now)));
  return host;
}

export function sourceControl(explorer: Explorer): HTMLElement {
  return following(explorer, ({datasets, dataset: value}) =>
    select({label: "Layout", values: datasets, value, format: ({source}) => source.name}, (dataset) =>
      explorer.set({dataset}),
    ),
  );
}

export function measureControl(explorer: Explorer): HTMLElement {
  return following(explorer, ({measure: value}) =>
    select({label: "Measure", values: BUDGET_MEASURES, value, format: (key) => MEASURES[key].label}, (measure) =>
      explorer.set({measure}),
    ),
  );
}

export function familyControl(explorer: Explorer): HTMLElement {
  return following(explorer, ({family: value}) =>
    radios({label: "Methods", values: FAMILIES, value}, (family) => explorer.set({family})),
  );
}

export function supersampleControl(explorer: Explorer): HTMLElement {
  return following(explorer, (choices) => {
    if (isOpening(choices)) return html`<span role="status">${STILL_COMPUTING}</span>`;
    const options = {label: "Supersampling up to", values: [1, 2, 4], value: choices.supersample};
    return radios({...options, format: (n) => `${n}×${n}`}, (supersample) => explorer.set({supersample}));
  });
}

export function costControl(explorer: Explorer): HTMLElement {
  return following(explorer, ({cost: value}) =>
    radios({label: "Cost", values: SWEPT_COSTS, value, format: (key) => COST_NAMES[key].label}, (cost) =>
      explorer.set({cost}),
    ),
  );
}

function decades(from: number, to: number): number[] {
  const steps = (power: number) => [1, 1.5, 2, 3, 5, 7].map((step) => Number(`${step}e${power}`));
  return [...Array.from({length: to - from}, (_, i) => steps(from + i)).flat(), Number(`1e${to}`)];
}

const LIMITS = {
  maxError: decades(-3, 1),
  meanError: decades(-4, 0),
  majorShare: [0, ...decades(-6, -1)],
  minorShare: [0, ...decades(-6, -1)],
};

/** A slider for round limits, and beside it a field for any. */
export function limitControl(explorer: Explorer): HTMLElement {
  return following(explorer, ({measure, limits}) => {
    const {scale, unit} = MEASURES[measure];
    const complaint = html`<span class="contents"></span>`;
    function set(limit: number): void {
      [steps.value, typed.value] = [limit, String(tidy(limit * scale))];
      complaint.replaceChildren();
      explorer.set({limits: {...limits, [measure]: limit}});
    }
    const format = (limit: number): string => measureText(measure, limit);
    const steps = slider({label: "Budget", values: LIMITS[measure], value: limits[measure], format}, set);
    steps.querySelector(".control-value")?.remove();
    const typed = field({label: `Limit (${unit})`, value: String(tidy(limits[measure] * scale)), size: 5}, (text) => {
      try {
        set(limitOf(measure, text));
      } catch (error) {
        typed.value = String(tidy(explorer.now.limits[measure] * scale));
        complaint.replaceChildren(errorNotice(error));
      }
    });
    return html`<span class="contents">${steps}${typed}${complaint}</span>`;
  });
}
