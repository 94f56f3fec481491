// Parts of a figure that several chapters use.
import {html} from "htl";
import {severity} from "./colors.js";
import {controls, readout} from "./controls.js";
import {signed} from "./format.js";

/** Small panels, `columns` to a row, and `narrow` to a row on a phone. */
export function multiples(columns: number, narrow: number, panels: readonly Node[]): HTMLElement {
  return html`<div class="multiples" style="--columns: ${columns}; --narrow: ${narrow}">${panels}</div>`;
}

/** A readout of a signed error in grey levels, in the colour of its class. */
export function errorReadout(name = "error", title = "Error"): HTMLElement & {show(error: number): void} {
  const element = readout(name, title, signed);
  return Object.assign(element, {show: (error: number) => element.set(error, severity(error))});
}

/** The true grey level, a method's, and the error: the readouts "exact", "level" and "error". */
export function comparison(title: string): HTMLElement & {show(level: number, exact: number): void} {
  const [truth, result, error] = [readout("exact", "True level"), readout("level", title), errorReadout()];
  function show(level: number, exact: number): void {
    truth.set(exact, "exact");
    result.set(level, "sample");
    error.show(level - exact);
  }
  return Object.assign(controls(truth, result, error), {show});
}

export type Rgb = readonly [red: number, green: number, blue: number];

export const greyRgb = (share: number): Rgb => [255 * share, 255 * share, 255 * share];

/** Fills a canvas, one of its pixels for each call. Row 0 is the top row. */
export function paint(
  canvas: HTMLCanvasElement,
  width: number,
  height: number,
  colorAt: (column: number, row: number) => Rgb,
): HTMLCanvasElement {
  const image = new ImageData(width, height);
  image.data.fill(255);
  for (let i = 0; i < width * height; i++) image.data.set(colorAt(i % width, Math.floor(i / width)), 4 * i);
  Object.assign(canvas, {width, height}).getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
