import {html} from "htl";
import {outlineOf} from "../../../lib/fidelity/one-trapezoid.js";
import {fracture} from "../../../lib/geometry/fracture.js";
import {type Primitives, primitiveAt, primitiveCount, type Trapezoid} from "../../../lib/geometry/primitives.js";
import type {Box} from "../../../lib/layout/grid.js";
import {shapesOf} from "../../../lib/layout/shapes-of.js";
import {COLOR} from "../../kit/colors.js";
import {controls, readout} from "../../kit/controls.js";
import {figure, panel} from "../../kit/figure.js";
import {count} from "../../kit/format.js";
import {multiples} from "../../kit/parts.js";
import {plane, polygon} from "../../kit/plane.js";
import {OTHER} from "./names.js";

const BOX: Box = [0, 0.9, 8.1, 7.1];
const BAR = [1, 2, 6, 2, 6, 5, 1, 5];
const REACH = 2;

const piecesOf = (primitives: Primitives): Trapezoid[] =>
  Array.from({length: primitiveCount(primitives)}, (_, i) => primitiveAt(primitives, i));
const areaOf = ([y0, y1, left0, right0, left1, right1]: Trapezoid): number =>
  ((y1 - y0) * (right0 - left0 + right1 - left1)) / 2;

export function mergeFigure(): HTMLElement {
  const caption = html`<span>Drag the <span class="other">diamond</span> across the <span class="shape">bar</span>. On
    the right, the same outline is cut into <span class="exact">pieces that do not overlap</span>. A new piece starts
    wherever the outline turns, which includes the places where two edges cross.</span>`;
  return figure({id: "merge", caption, height: 440}, () => {
    const sides = ["apart", "merged"].map((name) => ({
      view: plane({box: BOX, label: `A bar and a diamond, ${name}`}),
      pieces: readout(`pieces-${name}`, "Pieces", count),
      area: readout(`area-${name}`, "Their areas, added"),
    }));
    const centre = sides[0].view.handle({
      name: "diamond",
      label: "The diamond",
      x: 5.25,
      y: 4.5,
      within: [REACH, 1 + REACH, 8 - REACH, 7 - REACH],
      step: 1 / 8,
      color: COLOR.other,
      onMove: update,
    });
    function update(): void {
      const {x, y} = centre;
      const diamond = [x, y - REACH, x + REACH, y, x, y + REACH, x - REACH, y];
      const cut = (...polygons: number[][]): Trapezoid[] => piecesOf(fracture(shapesOf(8, 8, {polygons})));
      const [bar, halves, merged] = [cut(BAR), cut(diamond), cut(BAR, diamond)];
      const look = {fill: COLOR.exact, "fill-opacity": 0.2, stroke: COLOR.exact, "stroke-width": 1.5};
      sides[0].view.draw(
        bar.map((piece) => polygon(outlineOf(piece))),
        halves.map((piece) => polygon(outlineOf(piece), OTHER)),
      );
      sides[1].view.draw(merged.map((piece) => polygon(outlineOf(piece), look)));
      for (const [i, pieces] of [[...bar, ...halves], merged].entries()) {
        sides[i].pieces.set(pieces.length);
        sides[i].area.set(
          pieces.reduce((sum, piece) => sum + areaOf(piece), 0),
          i === 1 ? "exact" : undefined,
        );
      }
    }
    update();
    const titles = ["Each on its own", "Merged"];
    const panels = sides.map(({view, pieces, area}, i) => panel(titles[i], view, controls(pieces, area)));
    return multiples(2, 2, panels);
  });
}
