import * as Plot from "@observablehq/plot";
import {html} from "htl";
import {PIXEL_KINDS, type PixelKind} from "../../../lib/fidelity/kinds.js";
import type {Results, Row} from "../../../lib/fidelity/study/results.js";
import {chart} from "../../kit/chart.js";
import {COLOR, severity} from "../../kit/colors.js";
import {fixed} from "../../kit/format.js";

const nameOf = ({method, corners}: Row): string => (corners ? `${method}, ${corners}` : method);

/** The largest error of a row of the chart, such as "quad" or "trap-table, 12", in one kind of pixel or in all. */
export function largestError({rows}: Results, name: string, kind?: PixelKind): number {
  const kinds = rows.filter((row) => nameOf(row) === name).flatMap((row) => row.kinds);
  return Math.max(...kinds.filter((one) => !kind || one.kind === kind).map(({maxError}) => maxError));
}

export function kindsChart({rows, sources: [{stamps, stamp}]}: Results): HTMLElement {
  const cells = rows.flatMap((row) =>
    row.kinds.filter(({kind}) => kind !== "outside").map(({kind, maxError}) => ({method: nameOf(row), kind, maxError})),
  );
  const tone = ({maxError}: {maxError: number}): string => COLOR[severity(maxError) ?? "muted"];
  const place = {x: "kind", y: "method"};
  return chart({
    id: "kinds",
    caption: html`<span>The largest error in grey levels, by what a pixel holds, in ${stamps.length} random blocks of
      ${stamp.join(" × ")} pixels of <i>stress</i>, a generated pattern with edges at every angle. A joint is a pixel that two trapezoids share. The
      number after <code>trap-table</code> is its corner cases. <span class="major">Major</span> errors are bold.</span>`,
    rows: cells,
    plot: (data, width) => ({
      height: 290,
      marginLeft: 88,
      marginRight: 0,
      marginTop: 40,
      marginBottom: 4,
      x: {
        domain: PIXEL_KINDS.filter((kind) => data.some((cell) => cell.kind === kind)),
        axis: "top",
        label: null,
        tickSize: 0,
        tickFormat: (kind: string) => kind.replace(" ", "\n"),
      },
      y: {domain: rows.map(nameOf), label: null, tickSize: 0},
      opacity: {type: "sqrt", range: [0.06, 0.28]},
      marks: [
        Plot.cell(data, {...place, fill: tone, fillOpacity: "maxError", rx: 4}),
        Plot.text(data, {
          ...place,
          text: ({maxError}) => fixed(maxError, width < 500 ? 1 : 2),
          fill: tone,
          fontWeight: "bold",
          filter: ({maxError}) => severity(maxError) === "major",
        }),
        Plot.text(data, {
          ...place,
          text: ({maxError}) => fixed(maxError),
          fill: tone,
          filter: ({maxError}) => severity(maxError) !== "major",
        }),
      ],
    }),
  });
}
