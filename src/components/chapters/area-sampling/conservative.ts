import {html} from "htl";
import {LEVELS} from "../../../lib/base/grey-map.js";
import {outlineOf, shadeOf} from "../../../lib/fidelity/one-trapezoid.js";
import {trapOf} from "../../../lib/raster/methods/shared/trapezoid/trap.js";
import {COLOR} from "../../kit/colors.js";
import {controls, readout} from "../../kit/controls.js";
import {figure} from "../../kit/figure.js";
import {count, fixed} from "../../kit/format.js";
import {arrow, DASHED, dot, type Point, rightOf} from "../../kit/marks.js";
import {gridLines} from "../../kit/pixels.js";
import {plane, polygon, rectangle} from "../../kit/plane.js";
import {apexHandle, BOX, edgesOf, inside, outwards, PIXELS, triangleTo} from "./triangle.js";

export function conservativeFigure(): HTMLElement {
  const caption = html`<span>A GPU shades only the pixels whose centres are <span class="shape">inside</span>. Slide each
    line out along the <span class="sample">semidiagonal</span> of a pixel, and it takes in the centres of
    <span class="sample">all the others</span> that the triangle touches. The dotted box, half a pixel larger than the
    triangle's, trims the spikes at sharp corners.</span>`;
  return figure({id: "conservative", caption, height: 460}, () => {
    const view = plane({box: BOX, label: "A triangle, and its lines moved out by a semidiagonal"});
    const centres = readout("centres", "Centres inside", count);
    const touched = readout("touched", "Pixels touched", count);
    const lost = readout("lost", "Light that plain rasterization loses", (pixels) => `${fixed(pixels)} pixels`);
    const apex = apexHandle(view, update);
    function update(): void {
      const triangle = triangleTo(apex);
      const [y0, y1, left, right] = triangle;
      const [trap, edges] = [trapOf(triangle), edgesOf(triangle)];
      const shaded = PIXELS.filter(([x, y]) => trap?.touches(x, y));
      const missed = shaded.filter(([x, y]) => edges.some((edge) => inside(edge, x + 0.5, y + 0.5) < 0));
      view.draw(
        missed.map(([x, y]) => rectangle([x, y, x + 1, y + 1], {fill: COLOR.sample, "fill-opacity": 0.13})),
        gridLines(BOX),
        rectangle([Math.min(left, apex.x) - 0.5, y0 - 0.5, Math.max(right, apex.x) + 0.5, y1 + 0.5], {
          fill: "none",
          stroke: COLOR.ink,
          "stroke-dasharray": "1 3",
        }),
        polygon(outlineOf(triangle)),
        edges.map(([from, to]) => {
          const [dx, dy] = outwards([from, to]).map((component) => (component < 0 ? -0.5 : 0.5));
          const moved = ([x, y]: Point): Point => [x + dx, y + dy];
          const [x, y] = [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2];
          return [
            rightOf(moved(from), moved(to), {fill: "none", stroke: COLOR.sample, "stroke-width": 1.5, ...DASHED}),
            rectangle([x - 0.5, y - 0.5, x + 0.5, y + 0.5], {
              fill: COLOR.paper,
              "fill-opacity": 0.6,
              stroke: COLOR.ink,
            }),
            arrow([x, y], moved([x, y]), COLOR.sample),
          ];
        }),
        shaded.map((pixel) =>
          dot(pixel[0] + 0.5, pixel[1] + 0.5, missed.includes(pixel) ? COLOR.sample : COLOR.shape, 3),
        ),
      );
      centres.set(shaded.length - missed.length, "shape");
      touched.set(shaded.length, "sample");
      lost.set(missed.reduce((sum, [x, y]) => sum + shadeOf(triangle, x, y), 0) / LEVELS);
    }
    update();
    return [view, controls(centres, touched, lost)];
  });
}
