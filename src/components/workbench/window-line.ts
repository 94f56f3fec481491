// The part of the layout that is in sight, and the command that renders it.
import {html} from "htl";
import {boxInLayout} from "../../lib/geometry/mask-place.js";
import {type Box, gridBox} from "../../lib/layout/grid.js";
import {renderCommand} from "../kit/render-command.js";
import type {Scene} from "./store.js";

export function windowLine(): HTMLElement & {show(scene: Scene, box: Box): void} {
  const where = html`<span data-readout="window"></span>`;
  const command = html<HTMLInputElement>`<input type="text" readonly aria-label="The command that renders what is in sight">`;
  command.onfocus = () => command.select();
  /** `box` is in pixels of the whole window. */
  function show({place: {layout, choice, window}, method}: Scene, [x0, y0, x1, y1]: Box): void {
    const [left, bottom] = [x0, y0].map((edge) => Math.max(0, Math.floor(edge)));
    const [right, top] = [Math.min(window.width, Math.ceil(x1)), Math.min(window.height, Math.ceil(y1))];
    const box = gridBox({...window, left, bottom, width: Math.max(1, right - left), height: Math.max(1, top - bottom)});
    const [fromX, fromY, toX, toY] = boxInLayout(choice, box).map((edge) => Number(edge.toFixed(3)));
    const words = `${fromX}, ${fromY} to ${toX}, ${toY} µm`;
    if (where.textContent !== words) where.textContent = words;
    command.value = renderCommand(layout, choice, box, method.setup);
  }
  return Object.assign(html`<div class="bench-window">${where}${command}</div>`, {show});
}
