// One scene, drawn by a method and then processed in WebGL, against the same change made to its shapes.
import {sum} from "d3";
import {html} from "htl";
import type {Coverage} from "../../../lib/base/grey-map.js";
import {
  coverageOf,
  offsetPolygon,
  type Polygon,
  undistortedDose,
} from "../../../lib/chapters/image-processing/geometry.js";
import {disc, turnedBox} from "../../../lib/chapters/image-processing/stage-errors.js";
import {compare} from "../../../lib/fidelity/compare.js";
import {shapesOf} from "../../../lib/layout/shapes-of.js";
import {applyStages, prepare, render} from "../../../lib/raster/engine/render.js";
import type {Stages} from "../../../lib/raster/stages/stages.js";
import {severity} from "../../kit/colors.js";
import {controls, readout, select, slider} from "../../kit/controls.js";
import {figure} from "../../kit/figure.js";
import {fixed, signed} from "../../kit/format.js";
import {onGpuChange, readStamp, rendererNote, withGpu} from "../../kit/gpu.js";
import {DASHED} from "../../kit/marks.js";
import {PALETTE} from "../../kit/palette.js";
import {pixelGrid} from "../../kit/pixels.js";
import {plane, polygon} from "../../kit/plane.js";

const [WIDTH, HEIGHT] = [48, 22];
const SCENE: Polygon[] = [
  [4.3, 4.6, 15.8, 4.6, 15.8, 9.25, 9.5, 9.25, 9.5, 17.4, 4.3, 17.4],
  turnedBox(24, 11, 13, 5, 1),
  disc(38.2, 11.3, 5.4),
];

interface Change {
  readonly stages: Stages;
  /** What the shapes become, and their pixels. */
  readonly outlines: readonly Polygon[];
  readonly map: Coverage;
}

function stageView(label: string, sliders: HTMLElement[], against: "before" | "truth", change: () => Change): Node[] {
  const view = plane({box: [0, 0, WIDTH, HEIGHT], label});
  const method = select({label: "Method", values: ["exact", "trap-table", "trap-mask", "quad"]});
  const [largest, mean] = [readout("max", "Largest error, levels"), readout("mean", "Mean error")];
  const dose = readout(
    "dose",
    against === "before" ? "Light kept" : "Light, against the resized shapes",
    (share) => `${fixed(100 * share, 3)}%`,
  );
  const note = rendererNote();
  function update(): void {
    const {stages, outlines, map} = change();
    const options = {method: method.value};
    const primitives = prepare(shapesOf(WIDTH, HEIGHT, {polygons: SCENE}), options);
    const before = render(primitives, {...options, float: true});
    const {result, renderer} = withGpu(
      (gpu) => readStamp(gpu, primitives, {...options, stages}),
      () => applyStages(before, stages),
    );
    view.draw(
      pixelGrid(result, {reference: map}),
      SCENE.map((shape) => polygon(shape, {fill: "none", stroke: PALETTE.shape, "stroke-width": 1.5, ...DASHED})),
      outlines.map((shape) => polygon(shape, {fill: "none", stroke: PALETTE.exact, "stroke-width": 1.5})),
    );
    const {maxError, meanError} = compare(result, map);
    largest.set(maxError, severity(maxError));
    mean.set(meanError);
    dose.set(sum(result.values) / sum((against === "before" ? before : map).values));
    note.set(renderer);
  }
  const settings = controls(...sliders, method);
  settings.addEventListener("input", update);
  onGpuChange(update);
  update();
  return [view, settings, controls(largest, mean, dose), note];
}

const inPixels = (label: string, value: number, most: number) =>
  slider({label, value, min: -most, max: most, step: 0.05, format: (v) => `${signed(v)} px`});

export function biasFigure(): HTMLElement {
  const caption = html`<span>The <span class="shape">shapes</span> were rendered, and then only their pixels were
    biased. Frames mark <span class="minor">minor</span> and <span class="major">major</span> errors against the
    <span class="exact">resized shapes</span>. Straight edges land in place, and so do axis-aligned corners. Curves and
    turned corners are a few levels off.</span>`;
  return figure({id: "bias", caption, height: 440}, () => {
    const bias = inPixels("Bias", 0.45, 1.5);
    return stageView("Three shapes whose pixels have been biased", [bias], "truth", () => {
      const outlines = SCENE.map((shape) => offsetPolygon(shape, bias.value));
      return {stages: {bias: bias.value}, outlines, map: coverageOf(WIDTH, HEIGHT, outlines)};
    });
  });
}

export function distortionFigure(): HTMLElement {
  const caption = html`<span>For the lens to show the <span class="shape">shapes</span>, the mirrors must hold
    <span class="exact">the moved shapes</span>. Each slider says how far that distortion moves the stamp's corners: keystone
    tapers the stamp, and barrel bows its sides. Frames mark the errors, as before. No light is gained or lost.</span>`;
  return figure({id: "distortion", caption, height: 480}, () => {
    const terms = {
      scale: inPixels("Scale", 0.3, 0.8),
      rotation: inPixels("Rotation", 0.8, 0.8),
      keystone: inPixels("Keystone", 0, 0.8),
      barrel: inPixels("Barrel", 0, 0.8),
    };
    return stageView("Three shapes whose pixels have been moved", Object.values(terms), "before", () => {
      const distortion = Object.fromEntries(Object.entries(terms).map(([term, {value}]) => [term, value]));
      return {stages: {distortion}, ...undistortedDose(WIDTH, HEIGHT, SCENE, distortion)};
    });
  });
}
