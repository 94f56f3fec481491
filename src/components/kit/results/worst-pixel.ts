// A row's worst pixel, rendered again from the geometry. Nothing but its place is taken from the row.
import {html, svg} from "htl";
import {type Coverage, pixelIndex} from "../../../lib/base/grey-map.js";
import type {Row} from "../../../lib/fidelity/study/results.js";
import type {WorstPixel} from "../../../lib/fidelity/worst.js";
import {type Primitives, primitiveAt, primitiveCount} from "../../../lib/geometry/primitives.js";
import {type Box, stampAt} from "../../../lib/layout/grid.js";
import {gridOver} from "../../../lib/layout/window.js";
import {pixelSource} from "../../../lib/raster/engine/sources.js";
import {Stamp} from "../../../lib/raster/engine/stamp.js";
import {COLOR, severity} from "../colors.js";
import {controls, readout} from "../controls.js";
import {panel} from "../figure.js";
import {fixed, signed, significant} from "../format.js";
import {OWN_RENDER, onGpuChange, rendererNote, renderLive} from "../gpu.js";
import {type Job, notice, progress} from "../notice.js";
import {renderByOwn} from "../own-methods/open.js";
import {gridLines, levelAt, maskGrid, pixelGrid} from "../pixels.js";
import {plane, polygon, rectangle} from "../plane.js";
import type {Dataset} from "./dataset.js";
import {surroundings} from "./surroundings.js";

export interface WorstPixelView extends HTMLElement {
  show(dataset: Dataset, row: Row): void;
  /** Empties it, unless what it shows is of this dataset. */
  keepOnly(dataset?: Dataset): void;
}

/** Pixels on each side of the worst one. */
const REACH = 2;
const SIDE = 2 * REACH + 1;
const MOST_OUTLINED = 20;
const around = (x: number, y: number): Box => [x - REACH, y - REACH, x + REACH + 1, y + REACH + 1];

/** Empty until it is shown a row. */
export function worstPixelView(): WorstPixelView {
  const status = progress();
  const body = html`<div class="worst-pixel"></div>`;
  let shown: {dataset: Dataset; row: Row} | undefined;
  async function draw(): Promise<void> {
    if (!shown) return;
    const {dataset, row} = shown;
    const {worst, label} = row;
    body.classList.add("stale");
    const parts = await status.run(`Rendering ${label}`, (job) =>
      worst ? picture(dataset, row, worst, job) : [notice(`${label} has no error in any pixel here.`)],
    );
    if (shown?.row !== row) return;
    body.replaceChildren(...(parts ?? []));
    body.classList.remove("stale");
    if (!parts) shown = undefined;
  }
  function keepOnly(dataset?: Dataset): void {
    if (shown?.dataset.source === dataset?.source) return;
    shown = undefined;
    status.clear();
    body.replaceChildren();
  }
  onGpuChange(draw);
  return Object.assign(html`<div class="worst-pixel">${body}${status}</div>`, {
    keepOnly,
    show(dataset: Dataset, row: Row) {
      if (shown?.row === row) return;
      keepOnly(dataset);
      shown = {dataset, row};
      void draw();
    },
  });
}

async function picture({source, open, own}: Dataset, row: Row, worst: WorstPixel, job: Job): Promise<Node[]> {
  // The very stamp that was measured: another cut would fracture the shapes differently.
  const [width, height] = source.stamp;
  const place = [Math.floor(worst.column / width), Math.floor(worst.row / height)] as const;
  const grid = stampAt(gridOver(source.window, source.pixel), ...place, width, height);
  const shapes = await (await open()).shapes(source, grid);
  job.signal?.throwIfAborted();
  const [column, line] = [worst.column - grid.left, worst.row - grid.bottom];
  const stamp = new Stamp(shapes);
  const primitives = surroundings(stamp.primitives(row.merge), around(column, line));
  const [x, y] = [column - primitives.left, line - primitives.bottom];
  const method = own?.find(({facts}) => facts.name === row.own?.name);
  // Nothing says that a user's method gives the same pixels in a part of the stamp, so it renders the whole.
  const {result, renderer} = method
    ? {result: await renderByOwn(method, shapes, row, job), renderer: OWN_RENDER}
    : renderLive(primitives, row);
  const rendered = crop(result, method ? around(column, line) : around(x, y));
  const exact = crop(stamp.exact, around(column, line));

  const frame = () =>
    rectangle([REACH, REACH, REACH + 1, REACH + 1], {fill: "none", stroke: COLOR.sample, "stroke-width": 2});
  const [left, middle] = ["Exact coverage", "Rendered coverage"].map((label) =>
    plane({box: [0, 0, SIDE, SIDE], label: `${label} around the worst pixel`, width: 220}),
  );
  left.draw(pixelGrid(exact, {numbers: true}), frame());
  middle.draw(pixelGrid(rendered, {numbers: true, reference: exact}), frame());
  const close = plane({box: [-0.25, -0.25, 1.25, 1.25], label: "The shapes in the worst pixel", width: 220});
  const lit = micropixels(primitives, row, x, y);
  close.draw(outlines(primitives, x, y), lit, gridLines([-1, -1, 2, 2], 1, {"stroke-opacity": 1}));

  const [truth, value] = [exact, rendered].map((map) => levelAt(map, REACH, REACH));
  const numbers = [
    ["exact", "Exact", truth, "exact"],
    ["rendered", "Rendered now", value, ""],
    ["error", "Error now", value - truth, severity(value - truth)],
    ["measured", "Error as measured", worst.error, severity(worst.error)],
  ] as const;
  const readouts = numbers.map(([name, label, number, tone], i) => {
    const output = readout(name, label, (level) => (i < 2 ? fixed : signed)(level, 3));
    output.set(number, tone);
    return output;
  });
  const note = rendererNote();
  note.set(renderer);
  return [
    html`<div>The worst pixel of <b data-readout="picked">${row.label}</b> is at ${significant(worst.x, 10)},
      ${significant(worst.y, 10)} µm in ${source.name}. Its kind is <i>${worst.kind}</i>.</div>`,
    html`<div class="worst-pixel-panels">${[
      panel("Exact", left),
      panel("Rendered", middle),
      panel(lit ? "Its shapes and micropixels" : "Its shapes", close),
    ]}</div>`,
    controls(...readouts),
    note,
  ];
}

/** What lies beyond the stamp is left empty. */
function crop(map: Coverage, [x0, y0, , y1]: Box): Coverage {
  const values = Float32Array.from({length: SIDE * (y1 - y0)}, (_, i) => {
    const [x, y] = [x0 + (i % SIDE), y1 - 1 - Math.floor(i / SIDE)];
    return x >= 0 && x < map.width && y >= 0 && y < map.height ? map.values[pixelIndex(map, x, y)] : 0;
  });
  return {width: SIDE, height: SIDE, values};
}

function outlines(primitives: Primitives, x: number, y: number): SVGElement[] {
  const near: number[][] = [];
  for (let i = 0; i < primitiveCount(primitives); i++) {
    const [y0, y1, left0, right0, left1, right1] = primitiveAt(primitives, i);
    if (y1 < y - 1 || y0 > y + 2 || Math.max(right0, right1) < x - 1 || Math.min(left0, left1) > x + 2) continue;
    near.push([left0, y0, right0, y0, right1, y1, left1, y1].map((value, k) => value - (k % 2 ? y : x)));
  }
  // Many outlines would hide what they outline.
  const look = near.length > MOST_OUTLINED ? {fill: COLOR.shape, "fill-opacity": 0.5} : undefined;
  return near.map((points) => polygon(points, look));
}

function micropixels(primitives: Primitives, row: Row, x: number, y: number): SVGElement | undefined {
  const words = row.own ? undefined : pixelSource(row).micropixels?.(primitives, [x, y, x + 1, y + 1]);
  if (!words) return undefined;
  const n = row.supersample ?? 1;
  const masks = Array.from({length: n * n}, (_, i) =>
    maskGrid([words[2 * i], words[2 * i + 1]], {x: (i % n) / n, y: Math.floor(i / n) / n, size: 1 / n}),
  );
  return svg`<g opacity="0.7">${masks}</g>`;
}
