import {html} from "htl";
import {example, LAST_X, roundingErrors, tabulate, valueAt} from "../../../lib/chapters/table-quantization/sampled.js";
import {COLOR} from "../../kit/colors.js";
import {controls, readout} from "../../kit/controls.js";
import {figure} from "../../kit/figure.js";
import {count, percent} from "../../kit/format.js";
import {DASHED, END, label, START} from "../../kit/marks.js";
import {line, plane, rectangle} from "../../kit/plane.js";
import {ENTRIES, xHandle} from "./graph.js";

/** The height of a table's row, and of an error of one. */
const [ROW, UNIT] = [0.85, 0.13];

export function roundedFigure(): HTMLElement {
  const caption = html`<span>Each row is a table, read at its nearest entry and rounded to an integer. The
    <span class="sample">bars</span> mark where that differs from the rounded <span class="exact">function</span>, and
    their height is by how much. On the right is the share of all x that they cover. Drag
    <span class="shape">x</span> across them.</span>`;
  return figure({id: "rounded", caption, height: 500}, () => {
    const top = ENTRIES.length * ROW;
    const view = plane({box: [-0.2, -0.6, 8.1, top], label: "Where six tables round to the wrong integer"});
    const rows = ENTRIES.map((entries, i) => ({
      table: tabulate(entries),
      stretches: roundingErrors(entries),
      y: top - (i + 1) * ROW + 0.1,
    }));
    const [exact, rounded] = [readout("exact", "f(x)"), readout("rounded", "Rounded", count)];
    const values = readout("values", "From each table, top to bottom");
    const at = xHandle(view, 2.75, -0.3, update);
    function update(): void {
      view.draw(
        rows.map(({table, stretches, y}) => [
          line(0, y, LAST_X, y, {stroke: COLOR.rule}),
          stretches.map(({from, to, error}) =>
            rectangle([from, y, to, y + UNIT * Math.abs(error)], {fill: COLOR.sample}),
          ),
          label(0, y + 0.42, `${table.length} entries`, COLOR.ink, START),
          label(
            8.1,
            y + 0.1,
            percent(stretches.reduce((sum, s) => sum + s.to - s.from, 0) / LAST_X, 2),
            COLOR.ink,
            END,
          ),
        ]),
        line(at.x, at.y, at.x, top, {stroke: COLOR.shape, ...DASHED}),
        Array.from({length: LAST_X + 1}, (_, x) => label(x, -0.3, String(x))),
      );
      exact.set(example(at.x), "exact");
      rounded.set(Math.round(example(at.x)), "exact");
      values.set(rows.map(({table}) => Math.round(valueAt(table, at.x, "nearest"))).join(", "), "sample");
    }
    update();
    return [view, controls(exact, rounded, values)];
  });
}
