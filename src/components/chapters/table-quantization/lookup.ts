import {html} from "htl";
import {example, LAST_X, tabulate, valueAt} from "../../../lib/chapters/table-quantization/sampled.js";
import {COLOR} from "../../kit/colors.js";
import {controls, radios, slider} from "../../kit/controls.js";
import {figure} from "../../kit/figure.js";
import {significant} from "../../kit/format.js";
import {curve, DASHED, dot, graph, label, START} from "../../kit/marks.js";
import {line, plane} from "../../kit/plane.js";
import {axes, ENTRIES, up, valueReadouts, xHandle} from "./graph.js";

/** The middle of the strip of errors, and its reach up and down. */
const [STRIP, REACH] = [-1.1, 0.5];
/** A multiple of twice each table's intervals, so that the graph has a point where each error is largest. */
const STEPS = 1344;

export function lookupFigure(): HTMLElement {
  const caption = html`<span>Drag <span class="shape">x</span> along the <span class="exact">function</span>. The
    <span class="sample">table</span> is right at its entries and wrong everywhere between. The strip below shows the
    error, stretched to fit. Add entries and watch its size, first with the nearest entry and then with a line.</span>`;
  return figure({id: "lookup", caption, height: 520}, () => {
    const view = plane({box: [-0.5, -1.7, 7.3, 3.2], label: "A parabola, a table of it, and the table's error"});
    const lookup = radios({label: "Lookup", values: ["nearest", "linear"] as const}, update);
    const entries = slider({label: "Entries", values: ENTRIES.slice(0, 4), value: ENTRIES[0]}, update);
    const numbers = valueReadouts();
    const at = xHandle(view, 5.375, 0, update);
    function update(): void {
      const table = tabulate(entries.value);
      const read = (x: number): number => valueAt(table, x, lookup.value);
      const errors = graph(0, LAST_X, (x) => [x, read(x) - example(x)], STEPS);
      const largest = Math.max(...errors.map(([, error]) => Math.abs(error)));
      const inStrip = (error: number): number => STRIP + (REACH * error) / largest;
      view.draw(
        axes(),
        curve(
          graph(0, LAST_X, (x) => [x, up(read(x))], STEPS),
          COLOR.sample,
          {"stroke-width": 1.5},
        ),
        table.map((value, i) => dot((i * LAST_X) / (table.length - 1), up(value), COLOR.sample, 2.5)),
        label(1.2, up(25), "f(x) = 5(x/3)²", COLOR.exact, START),
        Array.from({length: LAST_X + 1}, (_, x) => label(x, 0, String(x), COLOR.muted, {dy: 14})),
        line(0, STRIP, LAST_X, STRIP, {stroke: COLOR.rule}),
        curve(
          errors.map(([x, error]) => [x, inStrip(error)]),
          COLOR.ink,
          {"stroke-width": 1},
        ),
        label(0, STRIP - REACH, `error, at most ${significant(largest, 2)}`, COLOR.ink, {...START, dy: -4}),
        line(at.x, STRIP - REACH, at.x, up(Math.max(read(at.x), example(at.x))), {stroke: COLOR.shape, ...DASHED}),
        dot(at.x, up(example(at.x)), COLOR.exact, 4.5),
        dot(at.x, up(read(at.x)), COLOR.sample, 4.5),
        dot(at.x, inStrip(read(at.x) - example(at.x)), COLOR.ink),
      );
      numbers.show(at.x, read(at.x));
    }
    update();
    return [view, numbers, controls(lookup, entries)];
  });
}
