import {type GreyMap, LEVELS} from "../../lib/base/grey-map.js";
import type {Box} from "../../lib/layout/grid.js";
import {severity} from "./colors.js";
import {signed} from "./format.js";
import {levelAt} from "./pixels.js";
import type {Pyramid} from "./stamp-image.js";

/** A stamp's place on a canvas, in CSS pixels. */
export interface Placement {
  readonly width: number;
  readonly height: number;
  /** CSS pixels in one of the stamp's. */
  readonly scale: number;
  /** From the stamp's pixels, y up, to the canvas. */
  x(x: number): number;
  y(y: number): number;
}

export interface StampPicture {
  readonly map: GreyMap;
  readonly reference?: GreyMap;
  readonly pyramid: Pyramid;
}

/** From these scales on there is room for a pixel's border, its sign and its number. */
const [GRID, SIGNS, NUMBERS] = [8, 8, 34];

type Size = Pick<GreyMap, "width" | "height">;

/** The part of a stamp that is on the canvas, in its own pixels. */
export function visibleBox({width, height}: Size, at: Placement): Box {
  const [x0, x1] = [0, at.width].map((x) => Math.max(0, Math.min(width, (x - at.x(0)) / at.scale)));
  const [y1, y0] = [0, at.height].map((y) => Math.max(0, Math.min(height, (at.y(0) - y) / at.scale)));
  return [x0, y0, x1, y1];
}

/** Copies the level that suits the scale. Errors are never smoothed, which would fade a lone one. */
export function paintPyramid(context: CanvasRenderingContext2D, pyramid: Pyramid, at: Placement, smooth = false): void {
  const density = at.scale * devicePixelRatio;
  const level = Math.max(0, Math.min(pyramid.length - 1, Math.ceil(-Math.log2(density))));
  const image = pyramid[level];
  const size = at.scale * 2 ** level;
  context.imageSmoothingEnabled = smooth && density < 2;
  context.drawImage(image, at.x(0), at.y(pyramid[0].height), image.width * size, image.height * size);
}

/** Hairlines along the borders of the pixels in a box, in the fill style. */
export function paintGrid(context: CanvasRenderingContext2D, [x0, y0, x1, y1]: Box, at: Placement): void {
  const hair = 1 / devicePixelRatio;
  for (let x = Math.ceil(x0); x <= x1; x++) context.fillRect(at.x(x), at.y(y1), hair, (y1 - y0) * at.scale);
  for (let y = Math.ceil(y0); y <= y1; y++) context.fillRect(at.x(x0), at.y(y), (x1 - x0) * at.scale, hair);
}

export function paintPicture(
  context: CanvasRenderingContext2D,
  {map, reference, pyramid}: StampPicture,
  at: Placement,
): void {
  paintPyramid(context, pyramid, at, !reference);
  if (at.scale < GRID) return;

  const [x0, y0, x1, y1] = visibleBox(map, at);
  context.fillStyle = `rgba(128,128,128,${Math.min(0.3, at.scale / 100)})`;
  paintGrid(context, [x0, y0, x1, y1], at);
  if (at.scale < (reference ? SIGNS : NUMBERS)) return;

  const {color, fontFamily} = getComputedStyle(context.canvas);
  const numbers = at.scale >= NUMBERS;
  Object.assign(context, {textAlign: "center", textBaseline: "middle", strokeStyle: "#fff", lineWidth: 1});
  context.font = `${numbers ? Math.min(15, at.scale / 3.4) : at.scale * 0.8}px ${fontFamily}`;
  for (let y = Math.floor(y0); y < y1; y++) {
    for (let x = Math.floor(x0); x < x1; x++) {
      const value = levelAt(map, x, y) - (reference ? levelAt(reference, x, y) : 0);
      const kind = reference && severity(value);
      if (numbers ? Math.abs(value) < 0.005 : !kind) continue;
      const words = reference ? signed(value) : String(Number(value.toFixed(1)));
      context.fillStyle = reference ? (kind ? "#fff" : color) : value > LEVELS * 0.46 ? "#000" : "#fff";
      context.fillText(numbers ? words : words[0], at.x(x + 0.5), at.y(y + 0.5), 0.85 * at.scale);
      // A frame tells a major error from a minor one without colour.
      if (kind === "major") context.strokeRect(at.x(x) + 1.5, at.y(y + 1) + 1.5, at.scale - 3, at.scale - 3);
    }
  }
}
