import {html} from "htl";
import {outlineOf} from "../../../lib/fidelity/one-trapezoid.js";
import {COLOR} from "../../kit/colors.js";
import {controls, readout} from "../../kit/controls.js";
import {figure} from "../../kit/figure.js";
import {signed} from "../../kit/format.js";
import {arrow, DASHED, label, rightOf} from "../../kit/marks.js";
import {plane, polygon} from "../../kit/plane.js";
import {apexHandle, BOX, edgesOf, HEIGHT, inside, outwards, triangleTo, WIDTH} from "./triangle.js";

export function linesFigure(): HTMLElement {
  const caption = html`<span>Each line rules out the grey half of the plane, and the <span class="shape">triangle</span>
    is what none of them rules out. Drag the <span class="sample">point</span>: it is inside while all three distances
    are positive.</span>`;
  return figure({id: "lines", caption, height: 420}, () => {
    const view = plane({box: BOX, label: "Three lines, and a point's distance to each", width: 560});
    const distances = ["bottom", "right", "left"].map((name) => readout(name, `To the ${name}`, signed));
    const verdict = readout("inside", "The point is");
    const apex = apexHandle(view, update);
    const point = view.handle({
      name: "point",
      label: "The point",
      x: 6.75,
      y: 3,
      within: [0.5, 0.5, WIDTH - 0.5, HEIGHT - 0.5],
      step: 1 / 16,
      color: COLOR.sample,
      onMove: update,
    });
    function update(): void {
      const triangle = triangleTo(apex);
      const edges = edgesOf(triangle);
      const values = edges.map((edge) => inside(edge, point.x, point.y));
      view.draw(
        edges.map((edge) => rightOf(...edge, {fill: "#808080", "fill-opacity": 0.14, stroke: COLOR.muted, ...DASHED})),
        polygon(outlineOf(triangle)),
        edges.map((edge, i) => {
          const [nx, ny] = outwards(edge);
          const at = (distance: number) => [point.x + nx * distance, point.y + ny * distance] as const;
          const beyond = values[i] + (values[i] < 0 ? -0.55 : 0.55);
          return [arrow(at(0), at(values[i]), COLOR.sample), label(...at(beyond), signed(values[i]), COLOR.sample)];
        }),
      );
      for (const [i, value] of values.entries()) distances[i].set(value, "sample");
      verdict.set(values.every((value) => value >= 0) ? "inside" : "outside");
    }
    update();
    return [view, controls(...distances, verdict)];
  });
}
