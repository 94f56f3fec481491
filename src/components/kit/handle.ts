import {html} from "htl";
import type {Box} from "../../lib/layout/grid.js";
import {numbersIn} from "./address/fragment.js";
import {keepInAddress} from "./address/state.js";
import {significant} from "./format.js";

export interface HandleOptions {
  /** Tests find it by this. */
  readonly name: string;
  /** What it moves, such as "Corner of the rectangle". */
  readonly label: string;
  readonly x: number;
  readonly y: number;
  /** It moves along this axis only. */
  readonly axis?: "x" | "y";
  /** Where it may go. Default: the whole plane. */
  readonly within?: Box;
  /** It rests on multiples of this. An arrow key moves it by one, or with Shift by eight. */
  readonly step?: number;
  /** Adjusts a position after the other limits have been applied. */
  constrain?(x: number, y: number): readonly [number, number];
  /** Default: that of geometry. */
  readonly color?: string;
  onMove(x: number, y: number): void;
}

export interface Handle {
  readonly x: number;
  readonly y: number;
  readonly element: HTMLElement;
  /** Moving it from code triggers no callback. */
  moveTo(x: number, y: number): void;
}

export const ARROWS: Record<string, readonly [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};

/** A knob for mouse, finger and keyboard, over any positioned element that shows `box`. */
export function addHandle(surface: HTMLElement, box: Box, options: HandleOptions): Handle {
  const {name, label, axis, within = box, step, constrain, color, onMove} = options;
  const [x0, y0, x1, y1] = box;
  const along = axis === "y" ? 1 : 0;
  const element = html`<div class="handle" data-handle=${name} data-axis=${axis} role="slider" tabindex="0"
    aria-label=${label} aria-valuemin=${within[along]} aria-valuemax=${within[along + 2]} style=${{color}}></div>`;
  const handle = {x: 0, y: 0, element, moveTo};
  function moveTo(x: number, y: number): void {
    Object.assign(handle, {x, y});
    element.style.left = `${(100 * (x - x0)) / (x1 - x0)}%`;
    element.style.top = `${(100 * (y1 - y)) / (y1 - y0)}%`;
    element.ariaValueNow = String([x, y][along]);
    element.ariaValueText = axis ? significant([x, y][along], 4) : `x ${significant(x, 4)}, y ${significant(y, 4)}`;
  }
  function request(x: number, y: number): void {
    const settle = (value: number, i: number): number =>
      Math.max(within[i], Math.min(within[i + 2], step ? Math.round(value / step) * step : value));
    const wanted = [axis === "y" ? handle.x : settle(x, 0), axis === "x" ? handle.y : settle(y, 1)] as const;
    const [toX, toY] = constrain?.(...wanted) ?? wanted;
    if (toX === handle.x && toY === handle.y) return;
    moveTo(toX, toY);
    changed();
    onMove(toX, toY);
  }
  const changed = keepInAddress(element, {
    name,
    get: () => [handle.x, handle.y].map((value) => Number(value.toPrecision(10))).join(),
    set(text) {
      const point = numbersIn(text, 2);
      if (point) request(point[0], point[1]);
    },
  });
  function locate({clientX, clientY}: PointerEvent): [number, number] {
    const {left, top, width, height} = surface.getBoundingClientRect();
    return [x0 + ((clientX - left) / width) * (x1 - x0), y1 - ((clientY - top) / height) * (y1 - y0)];
  }
  let grip = [0, 0];
  element.onpointerdown = (event) => {
    const [x, y] = locate(event);
    grip = [handle.x - x, handle.y - y];
    element.setPointerCapture(event.pointerId);
    surface.classList.add("touched");
  };
  element.onpointermove = (event) => {
    if (!element.hasPointerCapture(event.pointerId)) return;
    const [x, y] = locate(event);
    request(x + grip[0], y + grip[1]);
  };
  element.onkeydown = (event) => {
    if (!Object.hasOwn(ARROWS, event.key)) return;
    event.preventDefault();
    const [dx, dy] = ARROWS[event.key];
    const distance = (step ?? (x1 - x0) / 128) * (event.shiftKey ? 8 : 1);
    request(handle.x + (axis ? dx + dy : dx) * distance, handle.y + (axis ? dx + dy : dy) * distance);
  };
  moveTo(options.x, options.y);
  surface.append(element);
  return handle;
}
