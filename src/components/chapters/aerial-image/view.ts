import {html} from "htl";
import {InputError} from "../../../lib/base/errors.js";
import type {Grid} from "../../../lib/layout/grid.js";
import type {Shapes} from "../../../lib/layout/shapes.js";
import {draftMargin, type Lens, lensOf} from "../../../lib/optics/lens.js";
import {widen} from "../../../lib/raster/engine/engine.js";
import {busiestSpot} from "../../kit/busiest-spot.js";
import {controls, field, readout} from "../../kit/controls.js";
import {figure} from "../../kit/figure.js";
import {count, fixed} from "../../kit/format.js";
import type {Choice, OpenLayout} from "../../kit/layout.js";
import {layoutPicker} from "../../kit/picker.js";
import {startPrinter} from "../../kit/print/parts.js";
import {doseView, OVERSAMPLE} from "./dose-view.js";
import {printNumbers} from "./numbers.js";
import {rests} from "./rest.js";
import type {PrintSettings, PrintSetup} from "./settings.js";

/** Pixels a side. With the default optics' margin that is one tile. A fit takes much longer, and gets fewer. */
const [SIDE, FITTED_SIDE] = [200, 72];

interface Place {
  readonly layout: OpenLayout;
  readonly choice: Choice;
}

/** The middle of a stamp's busiest part, in µm. */
async function busiestCentre({layout, choice}: Place): Promise<number[]> {
  const [{grid}, map] = [await layout.shapesAt(choice), await layout.render(choice)];
  const {x, y} = busiestSpot(map, 6 * SIDE, 6 * SIDE);
  return [grid.x + (grid.left + x) * grid.pixel, grid.y + (grid.bottom + y) * grid.pixel];
}

function parseCentre(text: string): number[] {
  const centre = text
    .trim()
    .split(/\s*[,;\s]\s*/)
    .map((part) => (part === "" ? Number.NaN : Number(part.replace("−", "-"))));
  if (centre.length === 2 && centre.every(Number.isFinite)) return centre;
  throw new InputError(`Give the centre as x and y in µm, such as 12.5, 40, not “${text}”.`);
}

export function viewFigure(settings: PrintSettings): HTMLElement {
  const caption = html`<span>The light under a window of a layout, with <span class="sample">what prints</span> and
    <span class="exact">what the shapes themselves would</span>. The figures are those of the whole window: zoom out to
    see it. Lower the aperture until the fine wires are lost, or drop a layout of your own. While a slider moves,
    the picture is a draft that leaves out far light. Simulated.</span>`;
  let place: Place | undefined;
  let update: (() => Promise<void>) | undefined;
  const results = html`<div class="figure-body"></div>`;
  const centre = field({label: "Centre (µm)", value: "", size: 16}, () => update?.());
  const picker = layoutPicker(
    {pattern: "logic", choice: {column: 0, row: 0}, stamps: false, pixel: false, mask: true, results: [results]},
    async (layout, choice, {signal}) => {
      const found = await busiestCentre({layout, choice});
      signal.throwIfAborted();
      centre.value = found.map((length) => Number(length.toFixed(3))).join(", ");
      place = {layout, choice};
      await update?.();
    },
  );

  const element = figure({id: "view", caption, height: 720}, async () => {
    const {call} = startPrinter();
    const view = doseView();
    const numbers = printNumbers();
    const outlines = readout("contours", "Printed outlines", count);
    const threshold = readout("threshold", "Threshold", (dose) => fixed(dose, 3));
    const readouts = [...numbers.readouts, outlines, threshold];

    let taken: {key: string; place: Place; shapes: Shapes} | undefined;
    async function take(from: Place, {pixel, options}: PrintSetup, marginOf: (lens: Lens) => number) {
      const side = options.optics.correct === "fit" ? FITTED_SIDE : SIDE;
      const [x, y] = parseCentre(centre.value).map((middle) => (Math.round(middle / pixel) - side / 2) * pixel);
      const window: Grid = {x, y, pixel, left: 0, bottom: 0, width: side, height: side};
      // In steps, so that the shapes need not be fetched again for every change of the optics.
      const grid = widen(window, 128 * Math.ceil((2 * marginOf(lensOf(options.optics, pixel)) + 32) / 128));
      const key = JSON.stringify(grid);
      if (taken?.key !== key || taken.place !== from) {
        taken = {key, place: from, shapes: await from.layout.shapes({...from.choice, pixel}, grid)};
      }
      return {shapes: taken.shapes, grid, field: window, options: {...options, oversample: OVERSAMPLE}};
    }

    /** Shows a picture that came after the slider had moved on. It waits until the worker has begun the next. */
    let held: (() => void) | undefined;
    const driven = settings.drive({pictures: [view], readouts, open: true}, async (setup, outdated) => {
      const showHeld = held;
      held = undefined;
      if (!place) return;
      for (const number of [...numbers.readouts, outlines]) number.set("…");
      // Only the picture of what is in sight follows a slider. A fit is too slow to be done twice.
      if (setup.options.optics.correct !== "fit") {
        const task = await take(place, setup, draftMargin);
        const part = view.inSight(task.field);
        const coming = call("picture", {...task, field: part});
        showHeld?.();
        const picture = await coming;
        const show = (): void => {
          view.expose(task.field, part, picture);
          threshold.set(picture.image.threshold);
        };
        if (outdated.aborted) held = show;
        else show();
        if (!(await rests(outdated))) return;
      }
      const task = await take(place, setup, ({margin}) => margin);
      const print = await call("print", task);
      view.expose(task.field, task.field, print);
      threshold.set(print.image.threshold);
      outlines.set(print.contours.length);
      numbers.show(print.measures);
    });
    update = driven.update;
    await update();
    results.append(view, controls(...readouts));
    return [results, driven.element];
  });
  element.prepend(html`<div class="print-layout">${picker}${controls(centre)}</div>`);
  return element;
}
