import {rgb} from "d3";
import {swatch} from "../../kit/legend.js";
import {PALETTE} from "../../kit/palette.js";
import {paintGrid, visibleBox} from "../../kit/stamp-paint.js";
import {traitsOf} from "../store.js";
import type {Overlay} from "./overlay.js";

/** CSS pixels that a micropixel needs to be shown, and to have a border. */
const [SMALLEST, BORDERS] = [1.5, 8];

const {r, g, b} = rgb(PALETTE.sample);
const [DARK, LIT] = new Uint32Array(Uint8Array.of(0, 0, 0, 255, r, g, b, 255).buffer);

export const micropixels: Overlay = {
  name: "micropixels",
  label: "Micropixels",
  key: "M",
  description: "The 8×8 micropixels whose count is a pixel's grey level",
  unavailable({method, shaders, recording, mode}) {
    const {method: name, own} = method;
    const {micropixels, fromShapes} = traitsOf(method, recording);
    if (!micropixels && !fromShapes) return "This needs a recording of micropixels";
    if (!micropixels) return own ? `${name} gives only coverage` : `${name} samples area, and has no micropixels`;
    if (shaders[name] !== undefined) return "An edited shader gives only grey levels";
    return mode === "error" ? "The error map has no micropixels" : undefined;
  },
  paint(context, at, {side}) {
    if (!side.micropixels) return undefined;
    const {words, supersample} = side.micropixels;
    const fine = 8 * supersample;
    if (at.scale / fine < SMALLEST) return "Zoom in to see the micropixels.";
    const [x0, y0, x1, y1] = visibleBox(side.map, at).map((edge, i) => (i < 2 ? Math.floor : Math.ceil)(edge * fine));
    if (x0 >= x1 || y0 >= y1) return undefined;
    const image = new ImageData(x1 - x0, y1 - y0);
    const colors = new Uint32Array(image.data.buffer);
    for (let y = y1 - 1, i = 0; y >= y0; y--) {
      const row = 2 * (y >> 3) * side.map.width * supersample + ((y >> 2) & 1);
      for (let x = x0; x < x1; x++)
        colors[i++] = (words[row + 2 * (x >> 3)] >>> (8 * (y & 3) + (x & 7))) & 1 ? LIT : DARK;
    }
    const bitmap = new OffscreenCanvas(image.width, image.height);
    bitmap.getContext("2d")?.putImageData(image, 0, 0);
    const scale = at.scale / fine;
    const micro = {...at, scale, x: (x: number) => at.x(x / fine), y: (y: number) => at.y(y / fine)};
    context.imageSmoothingEnabled = false;
    context.drawImage(bitmap, micro.x(x0), micro.y(y1), image.width * scale, image.height * scale);
    context.fillStyle = "#5554";
    if (scale >= BORDERS) paintGrid(context, [x0, y0, x1, y1], micro);
    return undefined;
  },
  legend: () => [swatch(PALETTE.sample, "lit")],
};
