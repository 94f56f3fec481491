// The live figures of generated models.
import {falseContrast, minifiedPixels} from "../../../lib/chapters/surface-splatting/aliasing.js";
import {resized} from "../../../lib/chapters/surface-splatting/cloud.js";
import {checkerboard, knot} from "../../../lib/chapters/surface-splatting/models.js";
import {DEFAULTS} from "../../../lib/chapters/surface-splatting/project.js";
import {controls, readout, slider} from "../../kit/controls.js";
import {figure, panel} from "../../kit/figure.js";
import {count, fixed} from "../../kit/format.js";
import {multiples} from "../../kit/parts.js";
import {turntable, zoomSlider} from "./turntable.js";

export function orbitFigure(): HTMLElement {
  const caption = `Drag to turn the knot, and zoom in. Both pictures have the same splats, with nothing to say which is
    next to which. At full size they overlap and blend, and the surface closes.`;
  return figure({id: "orbit", caption, height: 440}, () => {
    const cloud = knot();
    const shots = [{cloud: resized(cloud, 0.3), settings: {filter: 0.1}}, {cloud}];
    const labels = ["Splats shrunk", "At full size"];
    const zoom = zoomSlider(1, () => stage.draw());
    const camera = {width: 328, height: 328, yaw: 25, pitch: 20};
    const stage = turntable({labels, camera, zoom: () => zoom.value, shots: () => shots});
    stage.draw();
    const panels = labels.map((label, i) => panel(label, stage.canvases[i]));
    return [multiples(2, 2, panels), controls(zoom), stage.renderer];
  });
}

export function depthFigure(): HTMLElement {
  const caption = `A coarser knot, under three depth tolerances, in radii of a splat. With none, the nearest splat takes the whole pixel. With
    too much, the far side of a crossing shows through. Drag to turn them.`;
  return figure({id: "depth", caption, height: 290}, () => {
    const cloud = knot(12);
    const tolerances = [0, DEFAULTS.tolerance, 20];
    const labels = tolerances.map((radii) => `${radii} ${radii === 1 ? "radius" : "radii"}`);
    const camera = {width: 214, height: 214, yaw: 25, pitch: 20, zoom: 1.7};
    const stage = turntable({
      labels,
      camera,
      shots: () => tolerances.map((tolerance) => ({cloud, settings: {tolerance}})),
    });
    stage.draw();
    const panels = labels.map((label, i) => panel(label, stage.canvases[i]));
    return [multiples(3, 3, panels), stage.renderer];
  });
}

const SQUARES = 40;

export function checkerFigure(): HTMLElement {
  const caption = `A board of ${SQUARES} × ${SQUARES} squares, which you can drag. Where more than a whole square passes
    within a pixel, the right colour is mid-grey. False contrast is those pixels' mean distance from it, out of 255.`;
  return figure({id: "checkerboard", caption, height: 400}, () => {
    const cloud = checkerboard(SQUARES);
    const labels = ["No prefilter", "With the prefilter"];
    const contrasts = ["without", "with"].map((name) => readout(name, "False contrast", count));
    const format = (variance: number): string => `${fixed(variance)} px²`;
    const filter = slider({label: "Prefilter", max: 1, step: 0.05, value: DEFAULTS.filter, format}, () => stage.draw());
    const stage = turntable({
      labels,
      camera: {width: 82, height: 54, yaw: 12, pitch: 19, distance: 1.45, zoom: 0.9, ambient: 1},
      pitches: [4, 90],
      pixelated: true,
      shots: () => [0, filter.value].map((variance) => ({cloud, settings: {filter: variance}})),
      onDraw(pictures, view) {
        const pixels = minifiedPixels(view, SQUARES);
        for (const [i, shown] of contrasts.entries())
          shown.set(pixels.length ? falseContrast(pictures[i], pixels) : "–");
      },
    });
    stage.draw();
    const panels = labels.map((label, i) => panel(label, stage.canvases[i], controls(contrasts[i])));
    return [multiples(2, 1, panels), controls(filter), stage.renderer];
  });
}
