import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {cornerErrors} from "../../../lib/fidelity/masks/corners.js";
import {edgeMasks, sampledAt} from "../../../lib/raster/methods/shared/mask/edges.js";
import {NESTED_POINTS} from "../../../lib/raster/methods/shared/mask/points.js";
import {type Progress, SHIPPED_SEARCH, searchPoints} from "../../../lib/raster/methods/shared/mask/search.js";
import {chartDownloads, plot} from "../../kit/chart.js";
import {COLOR} from "../../kit/colors.js";
import {button, controls, readout, slider} from "../../kit/controls.js";
import {beforePrinting, figure, onWidth, panel} from "../../kit/figure.js";
import {count, fixed} from "../../kit/format.js";
import {progress} from "../../kit/notice.js";
import {plane} from "../../kit/plane.js";
import {connect} from "../../kit/worker.js";
import {drawErrors, errorMapLegend, errorsOf} from "./error-maps.js";
import {drawPoints} from "./points.js";
import type {tasks} from "./search-worker.js";

/** The search is over in about a second, so each frame waits long enough to be seen. */
const [REPORTS_A_FRAME, FRAME_MS] = [5, 80];
const {moves} = SHIPPED_SEARCH;

function historyChart(history: readonly Progress[], published: number): Plot.PlotOptions {
  return {
    height: 190,
    x: {domain: [0, moves], label: "Swaps tried", tickFormat: "~s", ticks: 5},
    y: {domain: [1.6, 2.6], label: "Worst corner, in grey levels", grid: true, ticks: 5},
    marks: [
      Plot.ruleY([published], {stroke: COLOR.published, strokeDasharray: "4 3"}),
      Plot.text(["published"], {frameAnchor: "right", y: published, dy: -8, fill: COLOR.published}),
      Plot.line(history, {x: "moves", y: "error", stroke: COLOR.sample, strokeWidth: 1, clip: true}),
      Plot.line(history, {x: "moves", y: "bestError", curve: "step-after", strokeWidth: 2, clip: true}),
    ],
  };
}

export function searchFigure(): HTMLElement {
  const caption = html`<span>The search, running in your browser. The chart follows the <span class="sample">points in
    hand</span> and the best so far, over all positions and not only those on the grid. Seed ${SHIPPED_SEARCH.seed} ends
    with the points that <code>nested</code> uses.</span>`;
  let history: Progress[] = [];
  let published = 0;
  let finish = (): void => {};
  const columns = Object.entries({moves: "Swaps tried", error: "Worst corner", bestError: "Best so far"}).map(
    ([key, label]) => ({key, label}),
  );
  const tools = chartDownloads({
    id: "search",
    caption,
    columns,
    rows: () => history,
    plot: (rows) => historyChart(rows, published),
  });
  function draw(body: HTMLElement): Node[] {
    const worker = connect<typeof tasks>(import.meta.resolve("./search-worker.js"));
    const [pointsView, errorsView] = ["The 64 sample points", "Where a corner is wrong"].map((label) =>
      plane({box: [-0.02, -0.02, 1.02, 1.02], label, width: 250}),
    );
    const curve = html`<div class="chart" role="img" aria-label="The worst corner as the search goes on"></div>`;
    const tried = readout("moves", "Swaps tried", count);
    const best = readout("best", "Best worst corner", (error) => fixed(error, 3));
    const shipped = readout("shipped", "As shipped");
    const status = progress();
    const seed = slider({label: "Seed", min: 1, max: 50, step: 1, value: SHIPPED_SEARCH.seed}, run);
    published = cornerErrors(edgeMasks("published")).anywhere;
    let width = body.clientWidth;
    function show(): void {
      curve.replaceChildren(plot(historyChart(history, published), width));
      const last = history.at(-1);
      if (!last) return;
      const points = last.moves === moves ? last.best : last.points;
      pointsView.draw(drawPoints(points));
      errorsView.draw(drawErrors(errorsOf(sampledAt(points, "search"), 0)));
      tried.set(last.moves);
      best.set(last.bestError);
      shipped.set(JSON.stringify(last.best) === JSON.stringify(NESTED_POINTS) ? "yes" : "no");
    }
    function run(): void {
      status.run("Searching", async ({signal, onProgress}) => {
        await worker.call("start", {seed: seed.value, moves}, {signal});
        history = [];
        while (history.at(-1)?.moves !== moves) {
          const pause = new Promise((resolve) => setTimeout(resolve, FRAME_MS));
          // The first frame shows the start alone.
          history.push(...(await worker.call("advance", history.length > 0 ? REPORTS_A_FRAME : 1, {signal})));
          show();
          onProgress(history[history.length - 1].moves / moves);
          await pause;
        }
      });
    }
    onWidth(curve, (available) => {
      width = available;
      show();
    });
    run();
    finish = () => {
      if (history.at(-1)?.moves === moves) return;
      status.clear();
      history = [...searchPoints({seed: seed.value, moves})];
      show();
    };
    return [
      html`<div class="mask-panels">
        ${panel("Sample points", pointsView)}${panel("Corner errors on the grid", errorsView, errorMapLegend())}
      </div>`,
      curve,
      controls(tried, best, shipped),
      controls(seed, button("Run again", run)),
      status,
    ];
  }
  const element = figure({id: "search", caption, height: 660}, draw, tools);
  beforePrinting(element, () => finish());
  return element;
}
