import {html, svg} from "htl";
import {QUADRANTS, quadrantArea, quadrantMask} from "../../../lib/fidelity/masks/corners.js";
import {countLit, STEPS} from "../../../lib/raster/methods/shared/mask/bits.js";
import {edgeMasks} from "../../../lib/raster/methods/shared/mask/edges.js";
import {NESTED_POINTS, type Points} from "../../../lib/raster/methods/shared/mask/points.js";
import {COLOR, severity} from "../../kit/colors.js";
import {controls, readout, toggle} from "../../kit/controls.js";
import {figure, panel, row} from "../../kit/figure.js";
import {fixed} from "../../kit/format.js";
import {AROUND} from "../../kit/masks/pixel-panels.js";
import {gridLines} from "../../kit/pixels.js";
import {line, pinned, plane, text} from "../../kit/plane.js";

const NAMES = "ABCD";

function placeOf({x, y}: Points, bit: number): [number, number] {
  return [(x[bit] + 0.5) / STEPS, (y[bit] + 0.5) / STEPS];
}

/** The sample points in their micropixels, filling the unit square. */
export function drawPoints(points: Points): SVGElement {
  const dots = points.x.map((_, bit) => pinned(...placeOf(points, bit), svg`<circle r="3.5" fill=${COLOR.sample} />`));
  return svg`<g>${gridLines([0, 0, 1, 1], 1 / 8)}${dots}</g>`;
}

export function handoverFigure(): HTMLElement {
  const caption = html`<span>Drag the <span class="shape">corner</span> among the <span class="sample">sample points</span>.
    Where the four counts are wrong, the corner tables hand the two ringed points to the quadrant that is named beside
    them. The counts come right, and two of the four T-junctions open.</span>`;
  return figure({id: "handover", caption, height: 420}, () => {
    const view = plane({box: AROUND, label: "Sample points in the four quadrants around a corner", width: 340});
    const tables = toggle({label: "Corner tables", value: true}, update);
    const counts = QUADRANTS.map((quadrant) => readout(`count-${NAMES[quadrant]}`, NAMES[quadrant]));
    const pairs = [
      [0, 1],
      [2, 3],
      [0, 2],
      [1, 3],
    ];
    const seams = pairs.map(([a, b]) => readout(`seam-${NAMES[a]}${NAMES[b]}`, `${NAMES[a]} and ${NAMES[b]}`, String));
    const step = 1 / STEPS;
    const corner = view.handle({
      name: "corner",
      label: "Corner",
      x: 27 * step,
      y: 33 * step,
      step,
      within: [step, step, 1 - step, 1 - step],
      onMove: update,
    });
    function update(): void {
      const [x, y] = [corner.x * STEPS, corner.y * STEPS];
      const nested = edgeMasks("nested");
      const edges = tables.value ? edgeMasks("corner") : nested;
      const masks = QUADRANTS.map((quadrant) => quadrantMask(edges, quadrant, x, y));
      const rings = QUADRANTS.flatMap((quadrant) => {
        const gained = masks[quadrant] & ~quadrantMask(nested, quadrant, x, y);
        if (gained === 0n) return [];
        const place = placeOf(NESTED_POINTS, countLit(gained - 1n));
        const ring = svg`<circle r="8" fill="none" stroke=${COLOR.ink} stroke-width="2" />`;
        const [dx, dy] = [place[0] < corner.x ? -24 : 24, place[1] < corner.y ? 10 : -10];
        return [pinned(...place, ring), text(...place, `to ${NAMES[quadrant]}`, {dx, dy, class: "ringed"})];
      });
      view.draw(
        drawPoints(NESTED_POINTS),
        line(corner.x, -0.1, corner.x, 1.1, {class: "outline"}),
        line(-0.1, corner.y, 1.1, corner.y, {class: "outline"}),
        QUADRANTS.map((q) => text(q & 1 ? 1.05 : -0.05, q & 2 ? 1.05 : -0.05, NAMES[q], {style: {fontWeight: 700}})),
        rings,
      );
      for (const [quadrant, mask] of masks.entries()) {
        const area = quadrantArea(quadrant, x, y);
        counts[quadrant].set(`${countLit(mask)} for ${fixed(area)}`, severity(countLit(mask) - area));
      }
      for (const [i, [a, b]] of pairs.entries()) {
        // The rectangle across the line is a quadrant whose corner has slid to the pixel's border.
        const edge = b - a === 1 ? quadrantMask(edges, a ^ 2, STEPS, y) : quadrantMask(edges, a ^ 1, x, STEPS);
        const dark = 64 - countLit(masks[a] | masks[b] | edge);
        seams[i].set(dark, severity(dark));
      }
    }
    update();
    const [a, b, c, d] = counts;
    const numbers = html`<div class="handover">
      ${panel("Micropixels, for the area", controls(c, d, a, b))}
      ${panel("Dark micropixels, where two meet an edge", controls(...seams))}${tables}
    </div>`;
    return row(view, numbers);
  });
}
