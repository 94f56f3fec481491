import {html} from "htl";
import {LEVELS} from "../../lib/base/grey-map.js";
import {MAJOR_ERROR, MINOR_ERROR} from "../../lib/fidelity/compare.js";
import {COLOR} from "./colors.js";
import {TINT} from "./stamp-image.js";

/** A swatch of any CSS background, and what it means. */
export function swatch(background: string, label: string | Node): HTMLElement {
  return html`<span class="key"><i style=${{background}}></i>${label}</span>`;
}

export function legend(...keys: Node[]): HTMLElement {
  return html`<div class="legend">${keys}</div>`;
}

function ramp(from: string, to: string, colors: string[]): HTMLElement {
  const background = `linear-gradient(to right, ${colors.join()})`;
  return html`<span class="key">${from}<i class="ramp" style=${{background}}></i>${to}</span>`;
}

export function coverageLegend(full = LEVELS): HTMLElement {
  return legend(ramp("0, empty", `${full}, full`, ["#000", "#fff"]));
}

/** The colours of a stamp view's error map, in grey levels. */
export function errorLegend(): HTMLElement {
  const tint = (color: string): string => `color-mix(in srgb, ${color} ${TINT * 100}%, ${COLOR.paper})`;
  return legend(
    ramp(`−${MINOR_ERROR}`, `+${MINOR_ERROR}`, [tint(COLOR.under), COLOR.paper, tint(COLOR.over)]),
    html`<span class="key"><i class="key-minor">±</i>minor, to ${MAJOR_ERROR}</span>`,
    html`<span class="key"><i class="key-major">±</i>major, above</span>`,
  );
}
