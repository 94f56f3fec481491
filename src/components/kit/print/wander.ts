// A shape to drag across the grid, in exact pixels and in corrected ones. The home page shows it too.
import {html} from "htl";
import {LEVELS} from "../../../lib/base/grey-map.js";
import {
  EXAGGERATION,
  HEIGHT,
  outlineOf,
  PIXEL,
  type Placing,
  SHAPES,
  WIDTH,
} from "../../../lib/chapters/exact-is-not-enough/wander.js";
import type {Box} from "../../../lib/layout/grid.js";
import {type CorrectionName, describeOptics} from "../../../lib/optics/settings.js";
import {COLOR} from "../colors.js";
import {controls, radios, readout} from "../controls.js";
import {figure, panel} from "../figure.js";
import {multiples} from "../parts.js";
import {gridLines, pixelGrid} from "../pixels.js";
import {plane, polygon} from "../plane.js";
import {connect} from "../worker.js";
import {CORRECTION_NAMES} from "./optics-controls.js";
import {contourMark, follower, nm} from "./parts.js";
import type {tasks} from "./wander-worker.js";

const BOX: Box = [0, 0, WIDTH, HEIGHT];

export function wanderFigure(id: string): HTMLElement {
  const caption = html`<span>Drag the <span class="shape">shape</span> by its corner. Below the pixels is
    <span class="sample">the edge that they print</span>, with its distance from <span class="exact">the shape's own print</span>
    drawn ${EXAGGERATION} times as large. Simulated for pixels of ${PIXEL * 1000} nm, with ${describeOptics({})}.</span>`;
  return figure({id, caption, height: 720}, async () => {
    const shape = radios<Placing["shape"]>({
      label: "Shape",
      values: Object.keys(SHAPES) as Placing["shape"][],
      value: "corner",
    });
    const correct = radios<CorrectionName>({
      label: "Correction",
      values: ["fast", "fit"],
      value: "fit",
      format: (name) => CORRECTION_NAMES[name],
    });
    const levels = radios({label: "Levels", values: [16, LEVELS + 1, 256], value: LEVELS + 1});

    /** Each side has a worker, so that the exact one need not wait for the fit. */
    function side(name: string, title: string, correction: () => CorrectionName) {
      const {call} = connect<typeof tasks>(import.meta.resolve("./wander-worker.js"));
      const pixels = plane({box: BOX, label: `${title}: the grey pixels`});
      const edges = plane({box: BOX, label: `${title}: the printed edge against the true one`});
      const error = readout(name, "Largest edge error", nm);
      const {update, status} = follower(async () => {
        const placing = {shape: shape.value, x: handle.x, y: handle.y, levels: levels.value, correct: correction()};
        const {pixels: map, trueContours, exaggerated, maxEpe} = await call("wander", placing);
        pixels.draw(pixelGrid(map, {numbers: levels.value < 100}), polygon(outlineOf(placing), {class: "outline"}));
        edges.draw(
          gridLines(BOX, 1, {"stroke-opacity": 0.2}),
          contourMark(trueContours, COLOR.exact, {"stroke-width": 3}),
          contourMark(exaggerated, COLOR.sample),
        );
        error.set(maxEpe, "sample");
      });
      return {pixels, update, element: panel(title, pixels, edges, error, status)};
    }
    const sides = [side("exact", "Exact area", () => "off"), side("corrected", "Corrected", () => correct.value)];
    const update = () => Promise.all(sides.map((one) => one.update()));
    const within: Box = [1.25, 1.25, 2.75, 2.75];
    const handle = sides[0].pixels.handle({
      name: "shape",
      label: "The shape's corner",
      x: 1.75,
      y: 2.25,
      within,
      step: 1 / 16,
      onMove: update,
    });
    const settings = controls(shape, correct, levels);
    settings.addEventListener("input", update);
    await update();
    return [
      settings,
      multiples(
        2,
        2,
        sides.map(({element}) => element),
      ),
    ];
  });
}
