import {topLevel} from "../../../lib/base/grey-map.js";
import {signed} from "../../kit/format.js";
import {levelAt} from "../../kit/pixels.js";
import {type Placement, paintGrid, visibleBox} from "../../kit/stamp-paint.js";
import type {Overlay, Pane} from "./overlay.js";

/** From these scales on there is room for a pixel's border and for its number. */
const [BORDERS, NUMBERS] = [4, 34];

/** Visits the pixels in sight, each with its grey level and its error. */
export function forEachPixel(
  {scene, side}: Pane,
  at: Placement,
  visit: (x: number, y: number, level: number, error: number) => void,
): void {
  const [x0, y0, x1, y1] = visibleBox(side.map, at);
  for (let y = Math.floor(y0); y < y1; y++) {
    for (let x = Math.floor(x0); x < x1; x++) {
      const level = levelAt(side.map, x, y);
      visit(x, y, level, scene.errors ? level - levelAt(scene.reference.map, x, y) : 0);
    }
  }
}

export const grid: Overlay = {
  name: "grid",
  label: "Grid",
  key: "G",
  description: "The borders of the pixels, once they are large enough",
  paint(context, at, {side}) {
    if (at.scale < BORDERS) return undefined;
    context.fillStyle = `rgba(128,128,128,${Math.min(side.micropixels ? 1 : 0.6, at.scale / 40)})`;
    paintGrid(context, visibleBox(side.map, at), at);
    return undefined;
  },
};

export const values: Overlay = {
  name: "values",
  label: "Values",
  key: "T",
  description: "Each pixel's grey level or error, once it fits",
  paint(context, at, pane) {
    if (at.scale < NUMBERS) return undefined;
    const decimals = at.scale < 2 * NUMBERS ? 1 : 3;
    const font = `${Math.min(14, at.scale / 3.4)}px ${getComputedStyle(context.canvas).fontFamily}`;
    Object.assign(context, {font, textAlign: "center", textBaseline: "middle", lineJoin: "round", lineWidth: 3});
    const patterned = pane.showsErrors || pane.side.micropixels;
    context.strokeStyle = "#000c";
    forEachPixel(pane, at, (x, y, level, error) => {
      const words = pane.showsErrors
        ? signed(error, Math.abs(error) < 10 ? decimals + 1 : decimals)
        : String(Number(level.toFixed(decimals)));
      if (!/[1-9]/.test(words)) return;
      if (patterned) context.strokeText(words, at.x(x + 0.5), at.y(y + 0.5), at.scale - 8);
      context.fillStyle = !patterned && level > topLevel(pane.side.map) * 0.46 ? "#000" : "#fff";
      context.fillText(words, at.x(x + 0.5), at.y(y + 0.5), at.scale - 8);
    });
    return undefined;
  },
};
