import {html} from "htl";
import {LEVELS} from "../../../lib/base/grey-map.js";
import {halfPlaneCoverage} from "../../../lib/geometry/half-plane.js";
import {coverageTable, lookUp, RANGE} from "../../../lib/raster/methods/shared/area/table.js";
import {NORMAL, QUARTER_TURN} from "../../../lib/raster/methods/shared/trapezoid/side.js";
import {COLOR} from "../../kit/colors.js";
import {controls, radios, slider} from "../../kit/controls.js";
import {edgeInPixel} from "../../kit/edge-in-pixel.js";
import {figure, panel} from "../../kit/figure.js";
import {count, signed} from "../../kit/format.js";
import {curve, dot, graph, label, START} from "../../kit/marks.js";
import {comparison, greyRgb, multiples, paint} from "../../kit/parts.js";
import {plane, rectangle} from "../../kit/plane.js";

/** Of the picture, which has the table at whatever size is chosen. */
const SIDE = 224;
const MOST_DOTS = 16;
/** The picture runs from −1 to 1 both ways. */
const distanceAt = (x: number): number => x * RANGE;
const turnAt = (y: number): number => (y + 1) / 2;
/** Where an edge touches the pixel's corner: at half the diagonal, if it leans by 45°. */
const reachAt = (y: number): number => Math.cos((y * Math.PI) / 4);

export function pictureFigure(): HTMLElement {
  const caption = html`<span>The coverage table, as the renderer reads it. Drag the <span class="shape">point</span>:
    across is the edge's distance from the pixel's centre, and up is its lean. Between the <span class="exact">two curves</span> the edge is within the
    pixel. They lie farthest apart at 45°, where it has the whole diagonal to cross.
    Up to ${MOST_DOTS} × ${MOST_DOTS}, <span class="sample">dots</span> mark the entries.</span>`;
  return figure({id: "picture", caption, height: 480}, () => {
    const canvas = html<HTMLCanvasElement>`<canvas>`;
    const view = plane({box: [-1, -1, 1, 1], label: "The table as a picture", canvas});
    const pixel = plane({box: [-0.9, -0.9, 0.9, 0.9], label: "The edge that the point stands for"});
    const lookup = radios({label: "Lookup", values: ["nearest", "bilinear"] as const}, repaint);
    const size = slider(
      {label: "Table", values: [8, 16, 32, 64, 128, 256, 512, 1024], value: 8, format: (n) => `${n} × ${n}`},
      repaint,
    );
    const numbers = comparison("From the table");
    const point = view.handle({
      name: "point",
      label: "Distance and lean",
      x: -0.18 / RANGE,
      y: 0,
      // It rests on the very distance and lean that are shown.
      constrain: (x, y) => [
        Math.max(-0.7, Math.min(0.7, Math.round(100 * distanceAt(x)) / 100)) / RANGE,
        Math.round(45 * y) / 45,
      ],
      onMove: update,
    });
    let table = coverageTable({angles: size.value, distances: size.value});
    function read(x: number, y: number): number {
      const [angle, distance] = [turnAt(y) * QUARTER_TURN, distanceAt(x) * NORMAL].map(Math.round);
      return lookUp(table, lookup.value === "bilinear", angle, distance);
    }
    function repaint(): void {
      table = coverageTable({angles: size.value, distances: size.value});
      const centre = (i: number): number => (2 * i + 1) / SIDE - 1;
      paint(canvas, SIDE, SIDE, (column, row) => greyRgb(read(centre(column), -centre(row))));
      const n = size.value;
      const places = n > MOST_DOTS ? [] : Array.from({length: n}, (_, i) => (2 * i) / (n - 1) - 1);
      view.draw(
        [-1, 1].map((side) =>
          curve(
            graph(-1, 1, (y) => [side * reachAt(y), y]),
            "#2fae72",
          ),
        ),
        rectangle([-1, -1, 1, 1], {fill: "none", stroke: "#808080"}),
        places.map((x) => places.map((y) => dot(x, y, "#d68a00", 2))),
        label(-1, -1, "0°", "#fff", {...START, dx: 5, dy: -12, class: null}),
        label(-1, 1, "90°", "#fff", {...START, dx: 5, dy: 12, class: null}),
      );
      update();
    }
    function update(): void {
      const [angle, distance] = [(turnAt(point.y) * Math.PI) / 2, distanceAt(point.x)];
      pixel.draw(
        edgeInPixel(angle, distance),
        label(0, 0.7, `lean ${count(turnAt(point.y) * 90)}°, distance ${signed(distance)}`, COLOR.ink),
      );
      const exact = halfPlaneCoverage(distance, Math.cos(angle) / 2, Math.sin(angle) / 2);
      numbers.show(read(point.x, point.y) * LEVELS, exact * LEVELS);
    }
    repaint();
    return [multiples(2, 2, [panel("The table", view), panel("That edge", pixel)]), numbers, controls(lookup, size)];
  });
}
