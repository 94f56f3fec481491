// Pictures of splats that the reader can turn.

import {html} from "htl";
import type {Cloud} from "../../../lib/chapters/surface-splatting/cloud.js";
import {CHIP, REFERENCE} from "../../../lib/chapters/surface-splatting/formats.js";
import {type SplatImage, STEPS} from "../../../lib/chapters/surface-splatting/picture.js";
import {DEFAULTS, type Settings} from "../../../lib/chapters/surface-splatting/project.js";
import {renderSplats} from "../../../lib/chapters/surface-splatting/render.js";
import {renderSplatsOnGpu} from "../../../lib/chapters/surface-splatting/render-gpu.js";
import {type Orbit, orbit, type View} from "../../../lib/chapters/surface-splatting/view.js";
import {numbersIn} from "../../kit/address/fragment.js";
import {keepInAddress} from "../../kit/address/state.js";
import {type Control, slider} from "../../kit/controls.js";
import {kitOf, onGpuChange, rendererNote, withGpu} from "../../kit/gpu.js";
import {ARROWS} from "../../kit/handle.js";
import {paint, type Rgb} from "../../kit/parts.js";

/** Neither black nor white, so that a hole shows in any model. */
const BACKDROP: Rgb = [22, 30, 46];
const DEGREES_PER_KEY = 3;

export function pictureCanvas(label: string): HTMLCanvasElement {
  return html<HTMLCanvasElement>`<canvas class="splat-picture" role="img" aria-label=${label}></canvas>`;
}

export function showPicture(canvas: HTMLCanvasElement, {width, height, values}: SplatImage): void {
  paint(canvas, width, height, (column, row) => {
    const at = 4 * (row * width + column);
    return values[at + 3] > 0 ? [STEPS * values[at], STEPS * values[at + 1], STEPS * values[at + 2]] : BACKDROP;
  });
}

export function zoomSlider(value: number, onInput: () => void): Control<number> {
  const values = [0.25, 0.5, 0.7, 1, 1.4, 2, 3, 4, 6, 8, 12];
  return slider({label: "Zoom", values, value, format: (zoom) => `${zoom}×`}, onInput);
}

export interface Shot {
  readonly cloud: Cloud;
  readonly settings?: Partial<Settings>;
  /** Sends each ellipse through the chip's format. */
  readonly chip?: boolean;
}

export interface TurntableOptions {
  /** One for each picture. All share a camera. */
  readonly labels: readonly string[];
  readonly camera: Orbit;
  /** The least and the most pitch. Default: from straight below to straight above. */
  readonly pitches?: readonly [number, number];
  /** Shows each pixel as a square. */
  readonly pixelated?: boolean;
  zoom?(): number;
  tilt?(): Pick<Orbit, "up" | "roll">;
  shots(): readonly Shot[];
  onDraw?(pictures: SplatImage[], view: View): void;
}

export interface Turntable {
  readonly canvases: readonly HTMLCanvasElement[];
  /** Names what drew them. */
  readonly renderer: HTMLElement;
  draw(): void;
}

export function turntable(options: TurntableOptions): Turntable {
  const {labels, camera, pitches: [lowest, highest] = [-90, 90], pixelated, zoom, tilt, shots, onDraw} = options;
  let {yaw, pitch} = camera;
  let frame = 0;
  const renderer = rendererNote();
  function draw(): void {
    const view = orbit({...camera, ...tilt?.(), yaw, pitch, zoom: zoom?.() ?? camera.zoom});
    const wanted = shots().map((shot) => ({...shot, settings: {...DEFAULTS, ...shot.settings}}));
    const drawn = withGpu(
      (gpu) => wanted.map(({cloud, settings, chip}) => renderSplatsOnGpu(kitOf(gpu), cloud, view, settings, chip)),
      () => wanted.map(({cloud, settings, chip}) => renderSplats(cloud, view, settings, chip ? CHIP : REFERENCE)),
    );
    for (const [i, picture] of drawn.result.entries()) showPicture(canvases[i], picture);
    renderer.set(drawn.renderer);
    onDraw?.(drawn.result, view);
  }
  function turn(right: number, down: number): void {
    yaw += right;
    pitch = Math.max(lowest, Math.min(highest, pitch + down));
    changed();
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(draw);
  }
  /** Turns the model the way that the reader pushes it on the screen, however it is rolled. */
  function push(right: number, down: number): void {
    const roll = ((tilt?.().roll ?? 0) * Math.PI) / 180;
    turn(right * Math.cos(roll) - down * Math.sin(roll), right * Math.sin(roll) + down * Math.cos(roll));
  }
  const canvases = labels.map((label) => {
    const canvas = pictureCanvas(`${label}. Drag it, or press the arrow keys, to turn it.`);
    canvas.classList.toggle("smooth", !pixelated);
    canvas.tabIndex = 0;
    let last = {clientX: 0, clientY: 0};
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      last = event;
    };
    canvas.onpointermove = (event) => {
      if (!canvas.hasPointerCapture(event.pointerId)) return;
      const perPixel = 150 / canvas.clientWidth;
      push((event.clientX - last.clientX) * perPixel, (event.clientY - last.clientY) * perPixel);
      last = event;
    };
    canvas.onkeydown = (event) => {
      if (!Object.hasOwn(ARROWS, event.key)) return;
      event.preventDefault();
      const step = DEGREES_PER_KEY * (event.shiftKey ? 8 : 1);
      push(ARROWS[event.key][0] * step, -ARROWS[event.key][1] * step);
    };
    return canvas;
  });
  const changed = keepInAddress(canvases[0], {
    name: "turn",
    get: () => [yaw, pitch].map((degrees) => Number(degrees.toFixed(2))).join(),
    set(text) {
      const angles = numbersIn(text, 2);
      if (angles) turn(angles[0] - yaw, angles[1] - pitch);
    },
  });
  onGpuChange(draw);
  return {canvases, renderer, draw};
}
