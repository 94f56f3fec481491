import {html} from "htl";
import {outlineOf, primitivesOf} from "../../../lib/fidelity/one-trapezoid.js";
import type {Trapezoid} from "../../../lib/geometry/primitives.js";
import {HEADER} from "../../../lib/raster/gl/program.js";
import {toRecords} from "../../../lib/raster/methods/shared/trapezoid/records.js";
import {trapOf} from "../../../lib/raster/methods/shared/trapezoid/trap.js";
import {COLOR} from "../../kit/colors.js";
import {figure, panel} from "../../kit/figure.js";
import {onGpuChange, readStamp, rendererNote, renderLive, withGpu} from "../../kit/gpu.js";
import {dot, type Point} from "../../kit/marks.js";
import {multiples} from "../../kit/parts.js";
import {gridLines, levelAt, pixelGrid} from "../../kit/pixels.js";
import {plane, polygon} from "../../kit/plane.js";

const [WIDTH, HEIGHT] = [6, 4];
const PIXELS = Array.from({length: WIDTH * HEIGHT}, (_, i): Point => [i % WIDTH, Math.floor(i / WIDTH)]);
/** In place of a method's own shader, it marks every fragment that the rasterizer makes. */
const MARK = `${HEADER}out vec4 colour;\nvoid main() { colour = vec4(1.0); }`;

function fragmentsOf(trapezoid: Trapezoid): Point[] {
  return withGpu(
    (gpu) => {
      // Under another method's name, so that the two programs do not replace one another at every move.
      const marks = readStamp(gpu, primitivesOf(WIDTH, HEIGHT, [trapezoid]), {method: "quad", fragment: MARK});
      return PIXELS.filter(([x, y]) => levelAt(marks, x, y) > 0);
    },
    () => PIXELS.filter(([x, y]) => trapOf(trapezoid)?.touches(x, y)),
  ).result;
}

export function pipelineFigure(): HTMLElement {
  const caption = html`<span>Two trapezoids go through the pipeline. Drag the corner that they share. The middle stages
    show the <span class="shape">first</span> alone. In the last, the <span class="other">second</span> is added, and
    the slanted seam between them vanishes.</span>`;
  return figure({id: "pipeline", caption, height: 620}, () => {
    const stages = ["1. Upload and expand", "2. Rasterize", "3. Shade", "4. Blend"].map((title) => {
      const view = plane({box: [0, 0, WIDTH, HEIGHT], label: title});
      const note = html`<output class="panel-note" data-readout="stage-${title[0]}" aria-live="off"></output>`;
      return {view, note, element: panel(title, view, note)};
    });
    const renderer = rendererNote();
    const corner = stages[0].view.handle({
      name: "corner",
      label: "The shared corner",
      x: 3.75,
      y: 3.5,
      within: [1.5, 1.5, 4.5, 3.75],
      step: 1 / 16,
      onMove: update,
    });
    function update(): void {
      const first: Trapezoid = [0.5, corner.y, 0.25, 2.25, 1.25, corner.x];
      const second: Trapezoid = [0.5, corner.y, 2.25, 5.75, corner.x, 5.75];
      const both = primitivesOf(WIDTH, HEIGHT, [first, second]);
      const fragments = fragmentsOf(first);
      const [alone, blended] = [primitivesOf(WIDTH, HEIGHT, [first]), both].map((drawn) => renderLive(drawn));
      const grid = () => gridLines([0, 0, WIDTH, HEIGHT]);
      stages[0].view.draw(grid(), polygon(outlineOf(second), {class: "geometry other"}), polygon(outlineOf(first)));
      stages[1].view.draw(
        grid(),
        polygon(outlineOf(first)),
        fragments.map(([x, y]) => dot(x + 0.5, y + 0.5, COLOR.sample)),
      );
      stages[2].view.draw(pixelGrid(alone.result, {numbers: true}));
      stages[3].view.draw(pixelGrid(blended.result, {numbers: true}));
      const {numbers} = toRecords(both);
      const light = (values: Float32Array): string => values.reduce((a, b) => a + b).toFixed(3);
      stages[0].note.textContent = `${numbers.length} integers, ${numbers.byteLength} bytes`;
      stages[1].note.textContent = `${fragments.length} fragments`;
      stages[2].note.textContent = `${light(alone.result.values)} pixels of light`;
      stages[3].note.textContent = `${light(blended.result.values)} pixels of light`;
      renderer.set(blended.renderer);
    }
    update();
    onGpuChange(update);
    return [
      multiples(
        2,
        2,
        stages.map(({element}) => element),
      ),
      renderer,
    ];
  });
}
