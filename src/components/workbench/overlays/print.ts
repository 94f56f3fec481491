import {fullValue} from "../../../lib/base/grey-map.js";
import type {Grid} from "../../../lib/layout/grid.js";
import {describeOptics, type Optics} from "../../../lib/optics/settings.js";
import {RECORDED} from "../../../lib/raster/methods/index.js";
import {select} from "../../kit/controls.js";
import {swatch} from "../../kit/legend.js";
import {coalesce} from "../../kit/notice.js";
import {PALETTE} from "../../kit/palette.js";
import {nm, startPrinter, strokeContours} from "../../kit/print/parts.js";
import {type Placement, visibleBox} from "../../kit/stamp-paint.js";
import {type Overlay, type Pane, perSide} from "./overlay.js";

const PRESETS: Optics[] = [
  {},
  {defocus: 200},
  {wavelength: 193, na: 1.35, illumination: "annular", sigma: 0.9},
  {wavelength: 405, na: 0.5},
  {spot: 150},
  {spot: 2000},
];
/** The most pixels a side that are imaged, and the lattice that their block keeps to, so that a small move needs none. */
const [LARGEST, STEP] = [200, 16];

const {call} = startPrinter();
let redraw = (): void => {};
const optics = select({label: "Assumed optics", values: PRESETS, format: describeOptics}, () => redraw());

/** What each side wants imaged, and the last answer. */
const prints = perSide((pane) => {
  const state: {
    wanted?: {field: Grid; optics: Optics};
    shown?: {field: Grid} & Awaited<ReturnType<typeof image>>;
    problem?: string;
  } = {};
  const update = coalesce(async () => {
    const {wanted} = state;
    if (!wanted) return;
    try {
      Object.assign(state, {
        shown: {...wanted, ...(await image(pane, wanted.field, wanted.optics))},
        problem: undefined,
      });
    } catch (error) {
      Object.assign(state, {shown: undefined, problem: (error as Error).message});
    }
    pane.redraw();
  });
  return {state, update};
});

/** The pixels on show are played back, so an edited shader or a recording prints as it was drawn. */
function image({scene, side: {map}}: Pane, field: Grid, chosen: Optics) {
  const recording = {...map, full: fullValue(map), scale: 1};
  const options = {method: RECORDED, recording, float: true, optics: chosen};
  return call("print", {shapes: scene.place.shapes, grid: ownGrid(scene.place.grid), field, options});
}

const ownGrid = (grid: Grid): Grid => ({...grid, left: 0, bottom: 0});

function fieldInSight({scene, side}: Pane, at: Placement): Grid {
  const [x0, y0, x1, y1] = visibleBox(side.map, at);
  const [left, bottom] = [x0, y0].map((edge) => STEP * Math.floor(edge / STEP));
  const width = Math.min(side.map.width, STEP * Math.ceil(x1 / STEP)) - left;
  const height = Math.min(side.map.height, STEP * Math.ceil(y1 / STEP)) - bottom;
  return {...scene.place.grid, left, bottom, width, height};
}

export const print: Overlay = {
  name: "print",
  label: "Print",
  key: "P",
  description: "The edge that these pixels would print, and the one that the true geometry would",
  paint(context, at, pane) {
    if (pane.scene.only !== undefined) return "A print needs all of the primitives.";
    const field = fieldInSight(pane, at);
    if (Math.max(field.width, field.height) > LARGEST) return "Zoom in to see the print.";
    const {state, update} = prints(pane);
    const wanted = {field, optics: optics.value};
    redraw = pane.redraw;
    if (field.width > 0 && field.height > 0 && JSON.stringify(wanted) !== JSON.stringify(state.wanted)) {
      state.wanted = wanted;
      void update();
    }
    if (!state.shown) return state.problem ?? "Imaging…";
    const {field: block, contours, trueContours, measures} = state.shown;
    const moved = {...at, x: (x: number) => at.x(x + block.left), y: (y: number) => at.y(y + block.bottom)};
    Object.assign(context, {strokeStyle: PALETTE.exact, lineWidth: 3, lineJoin: "round"});
    strokeContours(context, moved, trueContours, block);
    Object.assign(context, {strokeStyle: PALETTE.sample, lineWidth: 1.5});
    strokeContours(context, moved, contours, block);
    // The last hint stays while the next image is made. A different one could resize the view, which would ask for yet
    // another image.
    if (measures.sites === 0) return "No edge prints clearly here.";
    return `Simulated edge error here: up to ${nm(measures.maxEpe)}, and ${nm(measures.maxAddedEpe)} from exact pixels' edge.`;
  },
  legend: () => [swatch(PALETTE.sample, "prints"), swatch(PALETTE.exact, "true print"), optics],
};
