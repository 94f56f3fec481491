// Takes a reader's stereo pair and disparity map, together or one by one.
import {html} from "htl";
import {type FittedPair, fitPair} from "../../../lib/chapters/lenticular/input/fit.js";
import {assignRoles, ROLE_NAMES, ROLES, type Role} from "../../../lib/chapters/lenticular/input/roles.js";
import {applyUnits, guessUnits, type Units} from "../../../lib/chapters/lenticular/input/units.js";
import type {StereoPair} from "../../../lib/chapters/lenticular/picture.js";
import {controls, field, readout, toggle} from "../../kit/controls.js";
import {fileButton, onDrop} from "../../kit/drop.js";
import {percent} from "../../kit/format.js";
import {notice, progress} from "../../kit/notice.js";
import {readMap, readPicture} from "./read-files.js";

/** A map that leaves more than this share of the views' difference is in doubt. */
const DOUBT = 0.6;

/** `onPair` hears of every pair that can be used. What is refused leaves the last one in place. */
export function pairPicker(onPair: (pair: StereoPair) => void): HTMLElement {
  const files: Partial<Record<Role, File>> = {};
  let fitted: FittedPair;
  const status = progress();
  const remarks = html`<div class="picker-remarks"></div>`;
  const names = ROLES.map(() => html`<span class="picker-name"></span>`);
  const perPixel = field({label: "Values per pixel", value: "1", type: "number", size: 6}, reread);
  const zero = field({label: "Value of no shift", value: "0", type: "number", size: 6}, reread);
  const zeroUnknown = toggle({label: "0 means unknown"}, reread);
  const left = readout("unexplained", "Difference unexplained", (share) => percent(share, 2));
  const settings = controls(perPixel, zero, zeroUnknown, left);
  settings.hidden = true;
  for (const input of settings.querySelectorAll<HTMLInputElement>("[type=number]")) input.step = "any";

  function apply(units: Units): void {
    const {pair, unexplained} = applyUnits(fitted, units);
    const doubts = [
      unexplained > DOUBT &&
        "Read in these units, the map does not fit the two views. Correct the units below, and check that it holds the left view's disparity, not distances.",
      units.perPixel < 0 && "The map is read with its sign reversed. If that is not meant, the views are swapped.",
    ];
    remarks.replaceChildren(...doubts.flatMap((doubt) => (doubt ? notice(doubt, "warning") : [])));
    left.set(unexplained);
    onPair(pair);
  }

  function reread(): void {
    const [scale, origin] = [perPixel, zero].map(({value}) => Number.parseFloat(value));
    status.run("Reading the map", () => apply({perPixel: scale, zero: origin, zeroUnknown: zeroUnknown.value}));
  }

  function take(chosen: () => Partial<Record<Role, File>>): void {
    status.run("Reading the pair", async ({signal}) => {
      Object.assign(files, chosen());
      for (const [i, role] of ROLES.entries()) names[i].textContent = files[role]?.name ?? "";
      const missing = ROLES.filter((role) => !files[role]).map((role) => `the ${ROLE_NAMES[role]}`);
      remarks.replaceChildren(...(missing.length > 0 ? [notice(`Still needed: ${missing.join(" and ")}.`)] : []));
      if (!files.left || !files.right || !files.disparity) return;
      const images = await Promise.all([readPicture(files.left), readPicture(files.right), readMap(files.disparity)]);
      signal.throwIfAborted();
      fitted = fitPair(...images);
      const units = guessUnits(fitted);
      [perPixel.value, zero.value, zeroUnknown.value] = [String(units.perPixel), String(units.zero), units.zeroUnknown];
      settings.hidden = false;
      apply(units);
    });
  }

  const slots = ROLES.map((role, i) => {
    const label = `${ROLE_NAMES[role][0].toUpperCase()}${ROLE_NAMES[role].slice(1)}…`;
    const button = fileButton(label, ([file]) => take(() => ({[role]: file})), {"data-role": role});
    return html`<div class="picker-file">${button}${names[i]}</div>`;
  });
  const element = html`<div class="picker"><div class="picker-source">${slots}</div>${status}${remarks}${settings}</div>`;
  onDrop(element, (dropped) => {
    element.scrollIntoView({block: "center"});
    take(() => assignRoles(dropped));
  });
  return element;
}
