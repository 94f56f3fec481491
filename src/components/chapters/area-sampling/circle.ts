import {html, svg} from "htl";
import type {Coverage} from "../../../lib/base/grey-map.js";
import {drawDisc, polygonOf} from "../../../lib/chapters/area-sampling/discs.js";
import {compare} from "../../../lib/fidelity/compare.js";
import {shapesOf} from "../../../lib/layout/shapes-of.js";
import {render} from "../../../lib/raster/engine/render.js";
import {COLOR} from "../../kit/colors.js";
import {controls, radios, readout, slider} from "../../kit/controls.js";
import {figure, panel} from "../../kit/figure.js";
import {errorReadout, multiples} from "../../kit/parts.js";
import {pixelGrid} from "../../kit/pixels.js";
import {plane, polygon} from "../../kit/plane.js";

const SIDE = 12;
const CENTRE = {x: 5.875, y: 6.25};

export function circleFigure(): HTMLElement {
  const caption = html`<span>One <span class="shape">circle</span>, drawn as a <span class="other">polygon</span> and
    from the distance to its rim, with the errors against the true disc framed. Drag the rim. A larger circle is worse for the polygon,
    whose sides grow longer, and better for the tangent.</span>`;
  return figure({id: "circle", caption, height: 520}, () => {
    const halves = ["polygon", "distance"].map((name) => ({
      view: plane({box: [0, 0, SIDE, SIDE], label: `A disc's pixels, by ${name}`}),
      error: errorReadout(`${name}-error`, "Largest error"),
      light: readout(`${name}-light`, "Light"),
    }));
    const area = readout("area", "True area");
    const sides = slider({label: "Sides", values: [4, 6, 8, 12, 16, 24, 32, 48, 64], value: 16}, update);
    const shader = radios({label: "Distance", values: ["ramp", "tangent"] as const}, update);
    const rim = halves[0].view.handle({
      name: "rim",
      label: "The rim of the circle",
      x: CENTRE.x + 4.5,
      y: CENTRE.y,
      axis: "x",
      within: [CENTRE.x + 0.5, 0, CENTRE.x + 5.5, SIDE],
      step: 1 / 16,
      onMove: update,
    });
    const lightOf = ({values}: Coverage): number => values.reduce((a, b) => a + b);
    function update(): void {
      const disc = {...CENTRE, radius: rim.x - CENTRE.x};
      const points = polygonOf(disc, sides.value, "inscribed");
      const reference = drawDisc(disc, SIDE, "exact");
      const maps = [
        render(shapesOf(SIDE, SIDE, {polygons: [points]}), {float: true}),
        drawDisc(disc, SIDE, shader.value),
      ];
      for (const [i, {view, error, light}] of halves.entries()) {
        view.draw(
          pixelGrid(maps[i], {reference}),
          svg`<circle ${{cx: disc.x, cy: disc.y, r: disc.radius, fill: "none", stroke: COLOR.shape, "stroke-width": 2}} />`,
          i === 0 && polygon(points, {class: "outline other"}),
        );
        error.show(compare(maps[i], reference).worst?.error ?? 0);
        light.set(lightOf(maps[i]));
      }
      area.set(lightOf(reference), "exact");
    }
    update();
    const titles = ["As a polygon", "By distance"];
    const panels = halves.map(({view, error, light}, i) => panel(titles[i], view, controls(error, light)));
    return [multiples(2, 2, panels), controls(area, sides, shader)];
  });
}
