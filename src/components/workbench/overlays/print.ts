import {InputError} from "../../../lib/base/errors.js";
import {fullValue} from "../../../lib/base/grey-map.js";
import type {Grid} from "../../../lib/layout/grid.js";
import {correctionWarning} from "../../../lib/optics/correction/report.js";
import {isCorrected, type Optics} from "../../../lib/optics/settings.js";
import {RECORDED} from "../../../lib/raster/methods/index.js";
import {swatch} from "../../kit/legend.js";
import {coalesce, inWords} from "../../kit/notice.js";
import {PALETTE} from "../../kit/palette.js";
import {nm, startPrinter, strokeContours} from "../../kit/print/parts.js";
import {paintStamp} from "../../kit/stamp-image.js";
import {type Placement, paintPicture, visibleBox} from "../../kit/stamp-paint.js";
import {traitsOf} from "../store.js";
import {type Overlay, type Pane, perSide} from "./overlay.js";

/** The most pixels a side that are imaged, and the lattice that their block keeps to, so that a small move needs none. */
const [LARGEST, STEP] = [200, 16];

const {call} = startPrinter();

interface Wanted {
  readonly field: Grid;
  readonly optics: Optics;
}

/** What each side wants imaged, and the last answer. */
const prints = perSide((pane) => {
  const state: {wanted?: Wanted; shown?: Wanted & Awaited<ReturnType<typeof image>>; problem?: string} = {};
  const update = coalesce(async () => {
    const {wanted} = state;
    if (!wanted) return;
    try {
      Object.assign(state, {shown: {...wanted, ...(await image(pane, wanted))}, problem: undefined});
    } catch (error) {
      Object.assign(state, {shown: undefined, problem: inWords((error as Error).message)});
    }
    pane.redraw();
  });
  return {state, update};
});

/** The pixels on show are played back, so an edited shader or a recording prints as it was drawn. A correction draws its own. */
async function image({scene, side: {map, setup}}: Pane, {field, optics}: Wanted) {
  const task = {shapes: scene.place.shapes, grid: ownGrid(scene.place.grid), field};
  if (!isCorrected(optics)) {
    const recording = {...map, full: fullValue(map), scale: 1};
    return {
      ...(await call("print", {...task, options: {method: RECORDED, recording, float: true, optics}})),
      picture: undefined,
    };
  }
  if (setup.fragment !== undefined || !traitsOf(setup).fromShapes) {
    throw new InputError("A correction starts from the shapes, so it cannot follow an edited shader or a recording.");
  }
  const options = {...setup, float: !setup.rounded, optics};
  const print = await call("print", {...task, options, code: scene.content.code ?? []});
  return {...print, picture: {map: print.pixels, pyramid: paintStamp(print.pixels)}};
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
  paint(context, at, pane, {optics}) {
    if (pane.scene.only !== undefined) return "A print needs all of the primitives.";
    const field = fieldInSight(pane, at);
    if (Math.max(field.width, field.height) > LARGEST) return "Zoom in to see the print.";
    const {state, update} = prints(pane);
    const wanted = {field, optics};
    if (field.width > 0 && field.height > 0 && JSON.stringify(wanted) !== JSON.stringify(state.wanted)) {
      state.wanted = wanted;
      void update();
    }
    if (!state.shown) return state.problem ?? "Imaging…";
    const {field: block, contours, trueContours, measures, picture, correction} = state.shown;
    const moved = {...at, x: (x: number) => at.x(x + block.left), y: (y: number) => at.y(y + block.bottom)};
    // A print made with other optics stays only as a faint guide.
    const current = state.shown.optics === optics;
    context.globalAlpha = current ? 1 : 0.3;
    if (picture && current && !pane.showsErrors) paintPicture(context, picture, moved);
    Object.assign(context, {strokeStyle: PALETTE.exact, lineWidth: 3, lineJoin: "round"});
    strokeContours(context, moved, trueContours, block);
    Object.assign(context, {strokeStyle: PALETTE.sample, lineWidth: 1.5});
    strokeContours(context, moved, contours, block);
    // The last hint stays while the next image is made. A different one could resize the view, which would ask for yet
    // another image.
    if (!current) return "Imaging…";
    if (measures.sites === 0) return "No edge prints clearly here.";
    if (correction) {
      const warning = correctionWarning(correction);
      return `Corrected pixels. Their simulated edge error here: up to ${nm(measures.maxEpe)}${warning ? `, and ${warning}` : "."}`;
    }
    return `Simulated edge error here: up to ${nm(measures.maxEpe)}, and ${nm(measures.maxAddedEpe)} from exact pixels' edge.`;
  },
  legend: () => [swatch(PALETTE.sample, "prints"), swatch(PALETTE.exact, "true print")],
};
