// The signed error over a ghost of the geometry, on a scale that the user can set.
import {rgb} from "d3";
import {html} from "htl";
import {LEVELS} from "../../lib/base/grey-map.js";
import {significant} from "../kit/format.js";
import {PALETTE} from "../kit/palette.js";
import {type Painter, type Pyramid, paintStamp} from "../kit/stamp-image.js";
import type {Scene} from "./store.js";

/** The grey of a full pixel without error, of 255. */
const GHOST = 44;
const FINEST_RANGE = 0.001;

/** The range that was chosen, or else the first of 1, 2, 5, 10 and so on that holds the largest error. */
export function rangeOf({errors}: Scene, chosen?: number): number {
  const largest = Math.max(errors?.maxError ?? 0, FINEST_RANGE);
  const power = 10 ** Math.floor(Math.log10(largest));
  return chosen ?? power * ([1, 2, 5].find((step) => step * power >= largest) ?? 10);
}

export function errorPainter(range: number): Painter {
  const [under, over] = [rgb(PALETTE.under), rgb(PALETTE.over)];
  return (data, {shades, errors = shades}) => {
    for (let i = 0; i < shades.length; i++) {
      const {r, g, b} = errors[i] < 0 ? under : over;
      const strength = Math.min(1, Math.abs(errors[i]) / range);
      const ground = ((GHOST * shades[i]) / LEVELS) * (1 - strength);
      data[4 * i] = ground + r * strength;
      data[4 * i + 1] = ground + g * strength;
      data[4 * i + 2] = ground + b * strength;
    }
  };
}

const made = new WeakMap<Scene, {range: number; pyramid: Pyramid}>();

export function errorMap(scene: Scene, range: number): Pyramid {
  const last = made.get(scene);
  if (last?.range === range) return last.pyramid;
  const pyramid = paintStamp(scene.method.map, scene.reference.map, errorPainter(range));
  made.set(scene, {range, pyramid});
  return pyramid;
}

export function errorMapLegend(range: number): HTMLElement {
  const background = `linear-gradient(to right, ${PALETTE.under}, #000, ${PALETTE.over})`;
  return html`<span class="key" data-readout="range" data-value=${range}>−${significant(range)} too dark<i class="ramp"
    style=${{background}}></i>+${significant(range)} too bright</span>`;
}
