// Takes a reader's stereo pair and disparity map, together or one by one.
import {html} from "htl";
import {type FittedPair, fitPair} from "../../../lib/chapters/lenticular/input/fit.js";
import {assignRoles, ROLE_NAMES, ROLES, type Role} from "../../../lib/chapters/lenticular/input/roles.js";
import {applyUnits, doubtsAbout, guessUnits, type Units} from "../../../lib/chapters/lenticular/input/units.js";
import type {StereoPair} from "../../../lib/chapters/lenticular/picture.js";
import {button, controls, field, readout, toggle} from "../../kit/controls.js";
import {fileButton, onDrop} from "../../kit/drop.js";
import {percent} from "../../kit/format.js";
import {notice, progress} from "../../kit/notice.js";
import {readMap, readPicture} from "./read-files.js";

/**
 * `onPair` hears of every pair that can be used, and gets none when the reader goes back to the scene. What is refused
 * leaves the last pair in place, with its `results` dimmed.
 */
export function pairPicker(results: HTMLElement, onPair: (pair?: StereoPair) => void): HTMLElement {
  let files: Partial<Record<Role, File>> = {};
  let fitted: FittedPair;
  const status = progress();
  const remarks = html`<div class="picker-remarks"></div>`;
  const names = ROLES.map(() => html`<span class="picker-name"></span>`);
  const perPixel = field({label: "Values per pixel", value: "1", type: "number", size: 8}, reread);
  const zero = field({label: "Value of no shift", value: "0", type: "number", size: 8}, reread);
  const zeroUnknown = toggle({label: "0 means unknown"}, reread);
  const left = readout("unexplained", "Difference unexplained", (share) => percent(share, 2));
  const origin = html`<span class="panel-note"></span>`;
  const settings = controls(perPixel, zero, zeroUnknown, left, origin);
  const back = button("Back to the scene", () => {
    status.clear();
    choose({});
    use(undefined);
  });
  settings.hidden = back.hidden = true;
  for (const input of settings.querySelectorAll<HTMLInputElement>("[type=number]")) input.step = "any";

  /** The units are those of the files that are named, so they go out of sight until those have been read. */
  function choose(chosen: typeof files): void {
    files = chosen;
    for (const [i, role] of ROLES.entries()) names[i].textContent = files[role]?.name ?? "";
    back.hidden = ROLES.every((role) => !files[role]);
    settings.hidden = true;
    withdraw();
  }

  function withdraw(): void {
    results.classList.add("outdated");
    remarks.replaceChildren();
    left.set("–");
  }

  function use(pair: StereoPair | undefined): void {
    results.classList.remove("outdated");
    onPair(pair);
  }

  function apply(units: Units, source: string): void {
    withdraw();
    origin.textContent = source;
    const reading = applyUnits(fitted, units);
    remarks.append(...doubtsAbout(reading, units).map((doubt) => notice(doubt, "warning")));
    left.set(reading.unexplained);
    use(reading.pair);
  }

  function reread(): void {
    // An address can set the units before there is any map.
    if (settings.hidden) return;
    const [scale, offset] = [perPixel, zero].map(({value}) => Number.parseFloat(value));
    const units = {perPixel: scale, zero: offset, zeroUnknown: zeroUnknown.value};
    status.run("Reading the map", () => apply(units, "Units as you have set them."));
  }

  function take(chosen: () => Partial<Record<Role, File>>): void {
    status.run("Reading the pair", async ({signal}) => {
      choose({...files, ...chosen()});
      const missing = ROLES.filter((role) => !files[role]).map((role) => `the ${ROLE_NAMES[role]}`);
      remarks.replaceChildren(...(missing.length > 0 ? [notice(`Still needed: ${missing.join(" and ")}.`)] : []));
      if (!files.left || !files.right || !files.disparity) return;
      const images = await Promise.all([readPicture(files.left), readPicture(files.right), readMap(files.disparity)]);
      signal.throwIfAborted();
      fitted = fitPair(...images);
      const units = guessUnits(fitted);
      [perPixel.value, zero.value, zeroUnknown.value] = [String(units.perPixel), String(units.zero), units.zeroUnknown];
      settings.hidden = false;
      apply(units, "Units fitted to the two views.");
    });
  }

  const slots = ROLES.map((role, i) => {
    const label = `${ROLE_NAMES[role][0].toUpperCase()}${ROLE_NAMES[role].slice(1)}…`;
    const open = fileButton(label, ([file]) => take(() => ({[role]: file})), {"data-role": role});
    return html`<div class="picker-file">${open}${names[i]}</div>`;
  });
  const element = html`<div class="picker"><div class="picker-source">${slots}${back}</div>${status}${remarks}${settings}</div>`;
  onDrop(element, (dropped) => {
    element.scrollIntoView({block: "center"});
    take(() => assignRoles(dropped));
  });
  return element;
}
