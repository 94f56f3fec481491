import {html} from "htl";
import {byRank} from "../../../lib/chapters/overlap/union.js";
import type {Box} from "../../../lib/layout/grid.js";
import {COLOR} from "../../kit/colors.js";
import {controls, readout} from "../../kit/controls.js";
import {figure, panel} from "../../kit/figure.js";
import {count} from "../../kit/format.js";
import {multiples} from "../../kit/parts.js";
import {line, plane, rectangle, text} from "../../kit/plane.js";
import {OTHER} from "./names.js";

const SIDE = 8;
const STILL: Box[] = [
  [0.5, 1, 5.25, 2.75],
  [1.5, 0.5, 2.25, 7],
];

export function ranksFigure(): HTMLElement {
  const caption = html`<span>Lines through all the sides cut the plane into cells, each wholly covered or wholly empty.
    Forget their sizes, and they are <span class="sample">bits</span>. Drag the <span class="other">rectangle</span>:
    the bits change only when one side passes another.</span>`;
  return figure({id: "ranks", caption, height: 420}, () => {
    const view = plane({box: [0, 0, SIDE, SIDE], label: "Three rectangles, and lines through their sides"});
    const bitmap = plane({box: [-0.2, -0.2, 5.2, 5.2], label: "The same rectangles as a bitmap"});
    const [bits, area] = [readout("bits", "Bits set", count), readout("area", "The area of their cells")];
    const centre = view.handle({
      name: "rectangle",
      label: "The third rectangle",
      x: 5.5,
      y: 4,
      within: [2, 2, SIDE - 2, SIDE - 2],
      step: 1 / 8,
      color: COLOR.other,
      onMove: update,
    });
    function update(): void {
      const moved: Box = [centre.x - 1.75, centre.y - 1.75, centre.x + 1.75, centre.y + 1.75];
      const {xs, ys, ranked} = byRank([...STILL, moved]);
      const cells = ys.slice(1).flatMap((top, y) =>
        xs.slice(1).map((right, x) => ({
          x,
          y,
          size: (right - xs[x]) * (top - ys[y]),
          set: ranked.some(([x0, y0, x1, y1]) => x0 <= x && x < x1 && y0 <= y && y < y1),
        })),
      );
      const faint = {stroke: COLOR.muted, "stroke-opacity": 0.5};
      view.draw(
        xs.map((x) => line(x, 0, x, SIDE, faint)),
        ys.map((y) => line(0, y, SIDE, y, faint)),
        STILL.map((rect) => rectangle(rect)),
        rectangle(moved, OTHER),
      );
      bitmap.draw(
        cells.map(({x, y, set}) => [
          rectangle([x, y, x + 1, y + 1], {...faint, fill: COLOR.sample, "fill-opacity": set ? 0.35 : 0}),
          text(x + 0.5, y + 0.5, set ? "1" : "0", {fill: set ? COLOR.ink : COLOR.muted}),
        ]),
      );
      const covered = cells.filter(({set}) => set);
      bits.set(covered.length, "sample");
      area.set(
        covered.reduce((sum, {size}) => sum + size, 0),
        "exact",
      );
    }
    update();
    return [multiples(2, 2, [panel("As drawn", view), panel("By rank", bitmap)]), controls(bits, area)];
  });
}
