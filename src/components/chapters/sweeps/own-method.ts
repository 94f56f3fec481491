import type {Row} from "../../../lib/fidelity/study/results.js";
import {isNumeric} from "../../../lib/raster/methods/parameters.js";
import {costChart} from "../../../lib/report/charts/costs.js";
import {seriesOf} from "../../../lib/report/charts/sweeps.js";
import {andList} from "../../../lib/report/measures.js";
import {radios} from "../../kit/controls.js";
import {frame} from "../../kit/figure.js";
import {type Job, notice} from "../../kit/notice.js";
import {type MethodEditor, methodEditor} from "../../kit/own-methods/method-editor.js";
import {type MethodText, type OpenMethod, withMethod} from "../../kit/own-methods/open.js";
import {type Dataset, inputOf} from "../../kit/results/dataset.js";
import {measureStudy} from "../../kit/study/run.js";
import {costControl, following} from "./choices.js";
import {candidatesOf, type Explorer} from "./explorer.js";
import {byMethod, withFits} from "./parameters.js";
import {sweepFigure} from "./sweep-figure.js";

/** The dataset with a row for each configuration of these methods, measured on the very same stamps. */
async function measured(dataset: Dataset, own: readonly OpenMethod[], job: Job): Promise<Dataset> {
  const fresh = own.filter((method) => !dataset.own?.includes(method));
  // With exact among them there is always a row, even where the others cannot draw the layout's sloped edges.
  const input = await inputOf({...dataset, study: {...dataset.study, methods: ["exact"]}, own: fresh});
  const {rows} = (await measureStudy(input, job)).results;
  const isCurrent = (row: Row): boolean => own.some(({code}) => code.revision === row.own?.revision);
  return {
    ...dataset,
    own,
    rows: [...dataset.rows.filter((row) => !row.own || isCurrent(row)), ...rows.filter(isCurrent)],
  };
}

/** Measures a method on every layout of the page. A run that fails or is cancelled changes nothing. */
export function ownMethodEditor(explorer: Explorer, first: MethodText): MethodEditor {
  let open: readonly OpenMethod[] = [];

  async function measureAll(own: readonly OpenMethod[], {signal, onProgress}: Required<Job>): Promise<void> {
    const done = new Map<Dataset, Dataset>();
    // A layout of the reader's may arrive while this runs.
    const waiting = () => explorer.now.datasets.find((dataset) => dataset.own !== own && !done.has(dataset));
    for (let next = waiting(); next; next = waiting()) {
      const share = (part: number): void => onProgress((done.size + part) / explorer.now.datasets.length);
      done.set(next, await measured(next, own, {signal, onProgress: share}));
    }
    signal.throwIfAborted();
    const datasets = explorer.now.datasets.map((dataset) => done.get(dataset) ?? dataset);
    const shown = done.get(explorer.now.dataset) ?? explorer.now.dataset;
    const hasLatest = ({rows}: Dataset): boolean => rows.some(({method}) => method === own.at(-1)?.facts.name);
    const moves = own !== open && !hasLatest(shown);
    open = own;
    explorer.set({datasets, dataset: (moves && datasets.find(hasLatest)) || shown});
  }

  let running = 0;
  async function run(own: readonly OpenMethod[], job: Required<Job>): Promise<void> {
    running++;
    await measureAll(own, job).finally(() => running--);
  }
  const editor = methodEditor(first, (method, job) => run(withMethod(open, method), job));
  let seen = explorer.now.datasets;
  explorer.onChange(() => {
    const arrived = explorer.now.datasets.some((dataset) => !seen.includes(dataset) && dataset.own !== open);
    seen = explorer.now.datasets;
    if (arrived && open.length > 0 && running === 0)
      void editor.status.run("Measuring your method", (job) => run(open, job));
  });
  return editor;
}

export function editorFigure(editor: MethodEditor): HTMLElement {
  const caption = "Your method. It runs in workers of your own browser, and only when you open it or press Run.";
  return frame({id: "own-method", caption, wide: true}, "figure", editor);
}

/** Says which of the reader's methods have no point on the chosen layout. */
function leftOut({own = [], rows, source}: Dataset): Node | string {
  const names = own.map(({facts}) => facts.name).filter((name) => !rows.some(({method}) => method === name));
  if (names.length === 0) return "";
  return notice(`${source.name} has sloped edges, so what draws only rectangles is left out: ${andList(names)}.`);
}

export function ownResultsFigure(explorer: Explorer): HTMLElement {
  const ownRows = (): Row[] => explorer.now.dataset.rows.filter(({own}) => own);
  /** The parameters that take several numbers. */
  function swept(): string[] {
    const parameters = ownRows().flatMap(({own}) => own?.parameters.filter(isNumeric) ?? []);
    return [...new Set(parameters.map(({name}) => name))].filter((name) => seriesOf(ownRows(), name).length > 0);
  }
  /** A parameter, or else the cost. */
  let chosen: string | undefined;
  const against = (): string | undefined => swept().find((name) => name === chosen);
  const axis = following(explorer, () => {
    const values = [undefined, ...swept()];
    const control = radios({label: "Against", values, value: against(), format: (name) => name ?? "cost"}, (name) => {
      chosen = name;
    });
    return values.length > 1 ? control : "";
  });
  return sweepFigure(explorer, {
    id: "own-results",
    caption:
      "Your method among ours, in the colour of the text. Without a cost function, it stands at “not given”. Click any point for its worst pixel.",
    controls: [costControl(explorer), axis],
    below: following(explorer, ({dataset}) => leftOut(dataset)),
    rows: (choices) => (against() ? ownRows() : candidatesOf(choices)),
    plot(rows, options) {
      const x = against();
      return x ? withFits(rows, x, options, byMethod) : costChart(rows, options);
    },
  });
}
