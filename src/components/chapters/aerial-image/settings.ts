// The one set of controls that drives this chapter's live figures. It opens in whichever figure the reader asks for it.
import {html} from "htl";
import {LEVELS} from "../../../lib/base/grey-map.js";
import {configurationOf, labelOf} from "../../../lib/fidelity/configuration.js";
import {coarsestPixel} from "../../../lib/optics/lens.js";
import type {PrintOptions} from "../../../lib/optics/print.js";
import {describeOptics, OPTICAL_FIELDS, type Optics} from "../../../lib/optics/settings.js";
import {MOST_PASSES} from "../../../lib/raster/engine/passes.js";
import {button, controls, type Readout, select, slider} from "../../kit/controls.js";
import {signed} from "../../kit/format.js";
import {methodControls} from "../../kit/method-controls.js";
import {correctionControl, inNm, opticsControls} from "../../kit/print/optics-controls.js";
import {follower} from "../../kit/print/parts.js";
import {rests} from "./rest.js";

/** In nm. */
const PIXELS = [20, 25, 30, 40, 50, 60, 70, 80, 90, 100, 125, 150, 200, 300, 500, 1000];
const LEVEL_COUNTS = [2, 4, 8, 16, 32, LEVELS + 1, 256, 1024];

export interface PrintSetup {
  /** In µm. */
  readonly pixel: number;
  readonly options: PrintOptions & {readonly optics: Optics};
}

export interface LiveParts {
  /** What is dimmed, and what is emptied, while the settings give no result. */
  readonly pictures: readonly HTMLElement[];
  readonly readouts: readonly Readout[];
  /** Whether the controls open in this figure at first. */
  readonly open?: boolean;
}

export interface PrintSettings {
  /** Runs `work` at every change. `element` names the settings, opens their controls, and shows what went wrong. */
  drive(
    parts: LiveParts,
    work: (setup: PrintSetup, outdated: AbortSignal) => Promise<void>,
  ): {update(): Promise<void>; element: HTMLElement};
}

export function printSettings(): PrintSettings {
  const optics = opticsControls();
  const pixel = slider({label: "Pixel", values: PIXELS, value: 100, format: inNm});
  const method = methodControls({parameters: ["table", "supersample"]});
  const levels = select({label: "Levels", values: LEVEL_COUNTS, value: LEVELS + 1});
  const passes = slider({label: OPTICAL_FIELDS.passes.label, min: 1, max: MOST_PASSES, step: 1, value: 1});
  const bias = slider({label: "Bias", min: -40, max: 40, step: 1, value: 0, format: (nm) => `${signed(nm, 0)} nm`});
  const correct = correctionControl();
  const panel = html`<div class="print-panel" data-scope="settings">${optics}${controls(pixel, passes, bias, method, levels, correct)}</div>`;

  const setup = (): PrintSetup => ({
    pixel: pixel.value / 1000,
    options: {
      ...method.value,
      levels: levels.value,
      stages: {bias: bias.value / pixel.value},
      optics: {...optics.value, passes: passes.value, correct: correct.value},
    },
  });
  const describe = (): string =>
    [
      describeOptics(setup().options.optics),
      `${labelOf(configurationOf(method.value))} on ${inNm(pixel.value)} pixels of ${levels.value} levels`,
      ...(bias.value === 0 ? [] : [`bias ${signed(bias.value, 0)} nm`]),
    ].join("; ");

  /** A way out, where the pixels are too large for the optics. */
  function cure(): Node[] {
    const fitting = PIXELS.findLast((nm) => nm <= coarsestPixel(optics.value));
    if (!fitting || fitting >= pixel.value) return [];
    const choose = (): void => {
      pixel.value = fitting;
      panel.dispatchEvent(new Event("input"));
    };
    return [controls(button(`Use ${inNm(fitting)} pixels`, choose))];
  }

  const drive: PrintSettings["drive"] = ({pictures, readouts, open}, work) => {
    const words = html`<span data-readout="settings"></span>`;
    const place = html<HTMLDetailsElement>`<details class="print-settings" name="print-settings">
      <summary><b>Settings</b> ${words}</summary></details>`;
    place.ontoggle = () => place.open && panel.parentElement !== place && place.append(panel);
    if (open || !panel.parentElement) place.append(panel);
    place.open = Boolean(open);
    const offer = html`<div></div>`;
    let setting = new AbortController();
    let inSight = true;
    new IntersectionObserver((entries) => {
      inSight = entries[entries.length - 1].isIntersecting;
    }).observe(pictures[0]);
    const {update: run, status} = follower(async () => {
      // A figure that nobody sees leaves the processor to those that follow a slider.
      if (!inSight && !(await rests(setting.signal))) return;
      let failed = true;
      try {
        await work(setup(), setting.signal);
        failed = false;
      } finally {
        for (const picture of pictures) picture.classList.toggle("outdated", failed);
        if (failed) for (const readout of readouts) readout.set("–");
        offer.replaceChildren(...(failed ? cure() : []));
      }
    });
    function update(): Promise<void> {
      setting.abort();
      setting = new AbortController();
      words.textContent = describe();
      return run();
    }
    panel.addEventListener("input", update);
    return {update, element: html`<div class="print-foot">${status}${offer}${place}</div>`};
  };
  return {drive};
}
