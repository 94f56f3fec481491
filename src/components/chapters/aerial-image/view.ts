import {html} from "htl";
import {ASSUMED, ILLUMINATIONS, MODELS, OPTICAL_FIELDS, type Optics} from "../../../lib/optics/settings.js";
import {controls, radios, readout, select, slider} from "../../kit/controls.js";
import {figure} from "../../kit/figure.js";
import {count, fixed} from "../../kit/format.js";
import {PALETTE} from "../../kit/palette.js";
import {doseMap, follower, strokeContours} from "../../kit/print/parts.js";
import {stampView} from "../../kit/stamp-view.js";
import {connect} from "../../kit/worker.js";
import type {tasks} from "./worker.js";

const SIDE = 256;
/** CSS pixels that a pixel needs for contours to be worth drawing. */
const CONTOURS = 6;
const inNm = (value: number): string => `${count(value)} nm`;

export function viewFigure(): HTMLElement {
  const caption = html`<span>The light under ${SIDE} × ${SIDE} pixels of the pattern <i>logic</i>, taken to repeat, and
    <span class="sample">what prints</span>. Lower the aperture until the fine wires are lost, or raise it until the
    pixels are too coarse for it. Zoom out to see all of it. While a slider moves, fewer points of the source are
    summed. Simulated.</span>`;
  return figure({id: "view", caption, height: 520}, async () => {
    const {call} = connect<typeof tasks>(import.meta.resolve("./worker.js"));
    let shown: Awaited<ReturnType<typeof call<"view">>> | undefined;
    const view = stampView({
      label: "The light in the resist",
      overlay(context, at) {
        if (!shown || at.scale * shown.image.oversample < CONTOURS) return;
        const fine = shown.image.oversample;
        const inPixels = {
          ...at,
          scale: at.scale * fine,
          x: (x: number) => at.x(x * fine),
          y: (y: number) => at.y(y * fine),
        };
        Object.assign(context, {strokeStyle: PALETTE.sample, lineWidth: 1.25});
        strokeContours(context, inPixels, shown.contours, {width: SIDE, height: SIDE});
      },
    });
    const model = radios({
      label: OPTICAL_FIELDS.model.label,
      values: MODELS,
      format: (name) => (name === "abbe" ? "Lens" : "Spot"),
    });
    const lens = {
      illumination: select({label: OPTICAL_FIELDS.illumination.label, values: ILLUMINATIONS}),
      wavelength: slider({
        label: OPTICAL_FIELDS.wavelength.label,
        values: [193, 248, 266, 355, 365, 405],
        value: ASSUMED.wavelength,
        format: inNm,
      }),
      na: slider({label: OPTICAL_FIELDS.na.label, min: 0.3, max: 0.95, step: 0.01, value: ASSUMED.na, format: fixed}),
      sigma: slider({
        label: OPTICAL_FIELDS.sigma.label,
        min: 0,
        max: 1,
        step: 0.05,
        value: ASSUMED.sigma,
        format: fixed,
      }),
      defocus: slider({
        label: OPTICAL_FIELDS.defocus.label,
        min: 0,
        max: 500,
        step: 10,
        value: ASSUMED.defocus,
        format: inNm,
      }),
    };
    const spot = slider({
      label: OPTICAL_FIELDS.spot.label,
      min: 80,
      max: 300,
      step: 5,
      value: ASSUMED.spot,
      format: inNm,
    });
    const [shapes, threshold, points] = [
      readout("contours", "Printed outlines", count),
      readout("threshold", "Threshold", (v) => fixed(v, 3)),
      readout("points", "Source points", (v) => (v ? count(v) : "–")),
    ];
    async function draw(optics: Optics): Promise<void> {
      shown = await call("view", {side: SIDE, optics});
      view.show(doseMap(shown.image));
      shapes.set(shown.contours.length);
      threshold.set(shown.image.threshold);
      points.set(shown.points);
    }
    const {update, status} = follower(async () => {
      const isLens = model.value === "abbe";
      const settings = Object.fromEntries(Object.entries(lens).map(([name, {value}]) => [name, value]));
      for (const control of Object.values(lens)) control.hidden = !isLens;
      spot.hidden = isLens;
      const optics = isLens ? (settings as Optics) : {spot: spot.value};
      await draw(optics);
    });
    const settings = controls(model, ...Object.values(lens), spot);
    settings.addEventListener("input", () => {
      void update();
    });
    await update();
    const middle = (shown?.image.width ?? 0) / 2;
    view.lookAt({x: middle, y: middle, scale: 4});
    return [view, settings, controls(shapes, threshold, points), status];
  });
}
