import {html, svg} from "htl";
import {MAJOR_ERROR, MINOR_ERROR} from "../../../lib/fidelity/compare.js";
import {quadrantArea, quadrantMask} from "../../../lib/fidelity/masks/corners.js";
import {countLit, STEPS} from "../../../lib/raster/methods/shared/mask/bits.js";
import {PLACES} from "../../../lib/raster/methods/shared/mask/corners.js";
import {type EdgeMasks, edgeMasks} from "../../../lib/raster/methods/shared/mask/edges.js";
import {COLOR, severity} from "../../kit/colors.js";
import {controls, readout} from "../../kit/controls.js";
import {figure, panel} from "../../kit/figure.js";
import {percent} from "../../kit/format.js";
import {legend, swatch} from "../../kit/legend.js";
import {plane, rectangle} from "../../kit/plane.js";
import {quadrantControl} from "./corner.js";

/** The error of a corner at each place on the grid, in rows from the bottom. */
export function errorsOf(edges: EdgeMasks, quadrant: number): number[] {
  return Array.from({length: PLACES * PLACES}, (_, i) => {
    const [x, y] = [i % PLACES, Math.floor(i / PLACES)];
    return countLit(quadrantMask(edges, quadrant, x, y)) - quadrantArea(quadrant, x, y);
  });
}

/** Fills the unit square. A minor error is a small square and a major one a whole cell, so that colour is not needed. */
export function drawErrors(errors: readonly number[]): SVGElement {
  const paths = {minor: "", major: ""};
  for (const [i, error] of errors.entries()) {
    const kind = severity(error);
    const size = kind === "major" ? 1 : 0.6;
    if (kind)
      paths[kind] += `M${(i % PLACES) - size / 2},${Math.floor(i / PLACES) - size / 2}h${size}v${size}h-${size}z`;
  }
  return svg`<g transform="scale(${1 / STEPS})">
    ${rectangle([0, 0, STEPS, STEPS], {fill: "none", stroke: COLOR.muted})}
    <path d=${paths.minor} fill=${COLOR.minor} /><path d=${paths.major} fill=${COLOR.major} shape-rendering="crispEdges" />
  </g>`;
}

export function errorMapLegend(): HTMLElement {
  const dot = `linear-gradient(${COLOR.minor} 0 0) center / 50% 50% no-repeat`;
  return legend(swatch(dot, `minor: above ${MINOR_ERROR}`), swatch(COLOR.major, `major: above ${MAJOR_ERROR}`));
}

export function errorMaps(): HTMLElement {
  const caption = `The error at each of the ${PLACES} × ${PLACES} places that a corner can take on the grid. The readouts
    give the worst, and the share of places with an error above ${MINOR_ERROR}.`;
  return figure({id: "error-map", caption, wide: true, height: 340}, () => {
    const quadrant = quadrantControl();
    const panels = (["none", "clumped", "published", "nested", "corner"] as const).map((name) => ({
      name,
      view: plane({box: [-0.02, -0.02, 1.02, 1.02], label: `Where a corner is wrong under ${name}`, width: 270}),
      worst: readout(`worst-${name}`, "Worst"),
      wrong: readout(`wrong-${name}`, "Wrong", (share) => percent(share, 2)),
    }));
    function update(): void {
      for (const {name, view, worst, wrong} of panels) {
        const errors = errorsOf(edgeMasks(name), quadrant.value);
        const largest = Math.max(...errors.map(Math.abs));
        view.draw(drawErrors(errors));
        worst.set(largest, severity(largest));
        wrong.set(errors.filter(severity).length / errors.length);
      }
    }
    quadrant.addEventListener("input", update);
    update();
    const parts = panels.map(({name, view, worst, wrong}) =>
      panel(name === "clumped" ? "Filled in order" : html`<code>${name}</code>`, view, controls(worst, wrong)),
    );
    return [html`<div class="mask-panels">${parts}</div>`, controls(quadrant, errorMapLegend())];
  });
}
