// Pixels and micropixels, drawn into a plane.
import {svg} from "htl";
import {type GreyMap, pixelIndex, topLevel} from "../../lib/base/grey-map.js";
import {levelScale} from "../../lib/fidelity/compare.js";
import type {Box} from "../../lib/layout/grid.js";
import {COLOR, grey, severity} from "./colors.js";
import {text} from "./plane.js";

/** Lines `spacing` apart across a box. */
export function gridLines([x0, y0, x1, y1]: Box, spacing = 1, attributes: object = {}): SVGElement {
  let d = "";
  for (let i = 0; i <= (x1 - x0) / spacing + 1e-9; i++) d += `M${x0 + i * spacing},${y0}V${y1}`;
  for (let i = 0; i <= (y1 - y0) / spacing + 1e-9; i++) d += `M${x0},${y0 + i * spacing}H${x1}`;
  return svg`<path ${{d, fill: "none", stroke: "#808080", "stroke-opacity": 0.4, ...attributes}} />`;
}

export interface PixelGridOptions {
  /** Where the map's lower-left corner goes. A pixel is one unit. */
  readonly x?: number;
  readonly y?: number;
  /** Writes each pixel's grey level in it, where that is not 0. */
  readonly numbers?: boolean;
  /** Marks the pixels that have a minor or a major error against this. */
  readonly reference?: GreyMap;
}

/** A small rendered map: black where empty, white where full. */
export function pixelGrid(map: GreyMap, {x = 0, y = 0, numbers, reference}: PixelGridOptions = {}): SVGElement {
  const {width, height} = map;
  const [cells, marks]: Node[][] = [[], []];
  for (let row = 0; row < height; row++) {
    for (let column = 0; column < width; column++) {
      const level = levelAt(map, column, row);
      if (level > 0)
        cells.push(svg`<rect x=${column} y=${row} width="1" height="1" fill=${grey(level / topLevel(map))} />`);
      if (reference) marks.push(errorMark(column, row, level - levelAt(reference, column, row)));
      if (!numbers || level === 0) continue;
      const fill = level > topLevel(map) * 0.46 ? "#000" : "#fff";
      const digits = String(Number(level.toFixed(1)));
      // On a small screen the type shrinks with the pixel that it is written in.
      const fontSize = `min(0.75rem, ${1.25 / Math.max(2, digits.length)}px / var(--px))`;
      marks.push(text(column + 0.5, row + 0.5, digits, {fill, style: {fontSize}}));
    }
  }
  return svg`<g transform="translate(${x},${y})">
    <g shape-rendering="crispEdges"><rect width=${width} height=${height} fill="#000"/>${cells}</g>
    ${gridLines([0, 0, width, height])}
    <rect width=${width} height=${height} fill="none" stroke="#000" stroke-width="2" />${marks}
  </g>`;
}

/** The value of pixel (x, y), with y up, in grey levels. */
export function levelAt(map: GreyMap, x: number, y: number): number {
  return map.values[pixelIndex(map, x, y)] * levelScale(map);
}

/** Frames a pixel by its error in grey levels: thin and dashed if minor, thick if major, and otherwise not at all. */
export function errorMark(x: number, y: number, error: number): SVGElement {
  const kind = severity(error);
  if (!kind) return svg`<g/>`;
  return svg`<rect class="error-${kind}" x=${x + 0.07} y=${y + 0.07} width="0.86" height="0.86"/>`;
}

/** 8×8 micropixels, as in `BuiltInMethod.micropixels`: bit 8 × row + column, counted from the lower left. */
export type MaskWords = readonly [low: number, high: number];

export interface MaskOptions {
  readonly x?: number;
  readonly y?: number;
  readonly size?: number;
  readonly color?: string;
}

/** The set micropixels of a mask, on their grid. */
export function maskGrid(
  mask: MaskWords,
  {x = 0, y = 0, size = 1, color = COLOR.sample}: MaskOptions = {},
): SVGElement {
  let d = "";
  for (let bit = 0; bit < 64; bit++) {
    if ((mask[bit >> 5] >>> (bit & 31)) & 1) d += `M${(bit & 7) + 0.08},${(bit >> 3) + 0.08}h0.84v0.84h-0.84z`;
  }
  return svg`<g transform="translate(${x},${y}) scale(${size / 8})">
    ${gridLines([0, 0, 8, 8], 1, {"stroke-opacity": 0.25})}<path d=${d} fill=${color} />
    ${gridLines([0, 0, 8, 8], 8, {"stroke-opacity": 0.9})}
  </g>`;
}

/** A mask on its own, `pixels` CSS pixels a side, for a line of text, a table or a row of masks. */
export function maskIcon(mask: MaskWords, {pixels = 64, color}: {pixels?: number; color?: string} = {}): SVGElement {
  const set = mask.map((word) => (word >>> 0).toString(2).replaceAll("0", "")).join("").length;
  return svg`<svg class="mask-icon" width=${pixels} height=${pixels} viewBox="0 -1 1 1" role="img"
    aria-label="${set} of 64 micropixels set"><g transform="scale(1,-1)">${maskGrid(mask, {color})}</g></svg>`;
}
