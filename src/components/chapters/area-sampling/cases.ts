import {html} from "htl";
import {CORNER_COLUMN, CORNER_EXAMPLES} from "../../../lib/chapters/area-sampling/corner-cases.js";
import {outlineOf, shadeOf} from "../../../lib/fidelity/one-trapezoid.js";
import type {Trapezoid} from "../../../lib/geometry/primitives.js";
import type {Box} from "../../../lib/layout/grid.js";
import {configure} from "../../../lib/raster/methods/index.js";
import {type Trap, trapOf} from "../../../lib/raster/methods/shared/trapezoid/trap.js";
import {cornerCase} from "../../../lib/raster/methods/trap-table/corners.js";
import {COLOR} from "../../kit/colors.js";
import {controls, readout} from "../../kit/controls.js";
import {figure, panel} from "../../kit/figure.js";
import {errorReadout, multiples} from "../../kit/parts.js";
import {type Drawing, plane, polygon, rectangle} from "../../kit/plane.js";

const UPPER_RIGHT = 3;
const STEP = 1 / 32;
const caseOf = (trapezoid: Trapezoid) => cornerCase(trapOf(trapezoid) as Trap, UPPER_RIGHT);

function picture(trapezoid: Trapezoid): Drawing {
  const {method, settings} = configure({method: "clip"});
  const covered = method.explain(trapezoid, CORNER_COLUMN, 0, settings).steps.at(-1)?.polygon ?? [];
  return [
    polygon(
      covered.map((c, i) => (i % 2 ? c : c + CORNER_COLUMN)),
      {fill: COLOR.exact, "fill-opacity": 0.4},
    ),
    rectangle([CORNER_COLUMN, 0, CORNER_COLUMN + 1, 1], {fill: "none", stroke: COLOR.ink}),
    polygon(outlineOf(trapezoid), {class: "outline"}),
  ];
}

export function casesFigure(): HTMLElement {
  const caption = html`<span>The pixel holds the upper right corner of a <span class="shape">trapezoid</span>. Drag any
    corner, and its case lights up below. In cases 1, 3 and 7 the left side passes the pixel by. Those are all that the
    3-case solver knows.</span>`;
  return figure({id: "cases", caption, height: 520}, () => {
    const view = plane({box: [0, -0.2, 3, 1.1], label: "A trapezoid with a corner in a pixel", width: 480});
    const gallery = CORNER_EXAMPLES.map((example) => {
      const {number, own, other} = caseOf(example);
      const small = plane({box: [0.55, -0.08, 2.45, 1.08], label: `Right side: ${own}. Left side: ${other}.`});
      small.draw(picture(example));
      return panel(String(number), small);
    });
    const which = readout("case", "Case", String);
    const exact = readout("exact", "True level");
    const solvers = ([12, 3] as const).map((corners) => ({
      corners,
      error: errorReadout(`error-${corners}`, `Error with ${corners} cases`),
    }));
    const grip = (name: string, x: number, y: number, within: Box, axis?: "x") =>
      view.handle({
        name,
        label: `The ${name.replace("-", " ")} corner`,
        x,
        y,
        within,
        axis,
        step: STEP,
        onMove: update,
      });
    const anywhere: Box = [0.25, 0, 2.75, 1];
    const upperLeft = grip("upper-left", 1.125, 0.75, anywhere, "x");
    const upperRight = grip("upper-right", 1.75, 0.75, [1 + STEP, 0.25, 2 - STEP, 1 - STEP]);
    const lowerLeft = grip("lower-left", 1.5, 0, anywhere, "x");
    const lowerRight = grip("lower-right", 2.375, 0, anywhere, "x");
    function update(): void {
      // The sides may not cross: the right corners push the left ones along.
      upperLeft.moveTo(Math.min(upperLeft.x, upperRight.x - STEP), upperRight.y);
      lowerLeft.moveTo(Math.min(lowerLeft.x, lowerRight.x - STEP), 0);
      const trapezoid: Trapezoid = [0, upperRight.y, lowerLeft.x, lowerRight.x, upperLeft.x, upperRight.x];
      const {number} = caseOf(trapezoid);
      const truth = shadeOf(trapezoid, CORNER_COLUMN, 0);
      view.draw(picture(trapezoid));
      for (const [i, element] of gallery.entries()) element.ariaCurrent = String(i + 1 === number);
      which.set(number);
      exact.set(truth, "exact");
      for (const {corners, error} of solvers) {
        error.show(shadeOf(trapezoid, CORNER_COLUMN, 0, {method: "trap-table", corners}) - truth);
      }
    }
    update();
    const all = multiples(6, 4, gallery);
    all.classList.add("corner-cases");
    return [view, controls(which, exact, ...solvers.map(({error}) => error)), all];
  });
}
