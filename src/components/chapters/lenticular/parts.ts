// What the chapter's figures share.
import {encode} from "fast-png";
import {html} from "htl";
import {type RgbImage, type Size, type StereoPair, toRgba} from "../../../lib/chapters/lenticular/picture.js";
import {renderPair, SHOT} from "../../../lib/chapters/lenticular/render/geometry.js";
import {renderOnCpu} from "../../../lib/chapters/lenticular/render/render-cpu.js";
import {LENS, type Lens} from "../../../lib/chapters/lenticular/synthesis/lens.js";
import {type Control, controls, slider} from "../../kit/controls.js";
import {fixed, percent, significant} from "../../kit/format.js";
import {type Plane, plane} from "../../kit/plane.js";

let still: StereoPair | undefined;

/** The scene as the loader measures it. */
export function stillPair(): StereoPair {
  still ??= renderPair(renderOnCpu, SHOT);
  return still;
}

/** The scene with another gap between the cameras, or with its cube turned. */
export function pairAt(baseline: number, turn: number = SHOT.turn): StereoPair {
  const isStill = baseline === SHOT.baseline && turn === SHOT.turn;
  return isStill ? stillPair() : renderPair(renderOnCpu, {...SHOT, baseline, turn});
}

export interface PictureView extends Plane {
  show(picture: RgbImage): void;
  /** Shows a byte a pixel as grey. */
  showGrey(values: Uint8Array): void;
}

/** A picture that fills its column, in a plane whose units are its pixels. */
export function pictureView({width, height}: Size, label: string): PictureView {
  const canvas = html<HTMLCanvasElement>`<canvas ${{width, height}} style="image-rendering: auto"></canvas>`;
  const put = (rgba: Uint8ClampedArray<ArrayBuffer>): void =>
    canvas.getContext("2d")?.putImageData(new ImageData(rgba, width, height), 0, 0);
  return Object.assign(plane({box: [0, 0, width, height], label, canvas}), {
    show: (picture: RgbImage) => put(toRgba(picture)),
    showGrey: (values: Uint8Array) =>
      put(new Uint8ClampedArray(4 * values.length).map((_, i) => (i % 4 === 3 ? 255 : values[i >> 2]))),
  });
}

/** Wraps work so that it runs before the next frame, once, however often it is asked for. */
export function oncePerFrame(owner: HTMLElement, work: () => void): () => void {
  return () => {
    if (owner.ariaBusy) return;
    owner.ariaBusy = "true";
    requestAnimationFrame(() => {
      owner.ariaBusy = null;
      work();
    });
  };
}

export function toPng({width, height, data}: RgbImage): Blob {
  return new Blob([encode({width, height, data, channels: 3}).slice()], {type: "image/png"});
}

export function turnSlider(onInput: () => void): Control<number> {
  return slider({label: "Turn", min: 0, max: 360, step: 1, value: SHOT.turn, format: (v) => `${v}°`}, onInput);
}

export function baselineSlider(onInput: () => void): Control<number> {
  const format = (baseline: number): string => percent(baseline / SHOT.baseline);
  return slider({label: "Camera gap", min: 0, max: 0.6, step: 0.02, value: SHOT.baseline, format}, onInput);
}

/** Sliders for a lens. The slant goes in 120ths, which hold the usual fractions. */
export function lensControls(onInput: () => void): HTMLElement & {lens(): Lens} {
  const slantText = (parts: number): string =>
    parts !== 0 && 120 % parts === 0 ? `${parts < 0 ? "−" : ""}1/${Math.abs(120 / parts)}` : fixed(parts / 120, 3);
  const [slant, pitch, views, offset] = [
    {label: "Slant, tan α", min: -60, max: 60, step: 1, value: 120 * LENS.slant, format: slantText},
    {label: "Pitch, X", min: 2, max: 12, step: 0.01, value: LENS.pitch},
    {label: "Views, N", min: 2, max: 32, step: 1, value: LENS.views},
    {label: "Offset", min: 0, max: 12, step: 0.05, value: LENS.offset, format: (v: number) => significant(v)},
  ].map((options) => slider(options, onInput));
  const lens = (): Lens => ({slant: slant.value / 120, pitch: pitch.value, views: views.value, offset: offset.value});
  return Object.assign(controls(slant, pitch, views, offset), {lens});
}
