// Skia as JavaScript reaches it, through @napi-rs/canvas: from the same flat shapes to the same bytes. Every rectangle and
// vertex is a call from JavaScript, so this measures the binding as much as the rasterizer.
import {createCanvas, type SKRSContext2D} from "@napi-rs/canvas";
import type {Shapes} from "../src/lib/layout/shapes.js";

function trace(context: SKRSContext2D, {points, starts}: Shapes, polygon: number): void {
  const [first, end] = [2 * starts[polygon], 2 * starts[polygon + 1]];
  context.moveTo(points[first], points[first + 1]);
  for (let at = first + 2; at < end; at += 2) context.lineTo(points[at], points[at + 1]);
}

/** Which is faster depends on the shapes, so a benchmark runs both and takes the better. */
export const SKIA_MODES = {
  "shape by shape"(context: SKRSContext2D, shapes: Shapes): void {
    const {rects: r, starts} = shapes;
    for (let i = 0; i < r.length; i += 4) context.fillRect(r[i], r[i + 1], r[i + 2] - r[i], r[i + 3] - r[i + 1]);
    for (let i = 0; i + 1 < starts.length; i++) {
      context.beginPath();
      trace(context, shapes, i);
      context.fill();
    }
  },
  "one path"(context: SKRSContext2D, shapes: Shapes): void {
    const {rects: r, starts} = shapes;
    context.beginPath();
    for (let i = 0; i < r.length; i += 4) context.rect(r[i], r[i + 1], r[i + 2] - r[i], r[i + 3] - r[i + 1]);
    for (let i = 0; i + 1 < starts.length; i++) trace(context, shapes, i);
    context.fill();
  },
};

/** A renderer of stamps of one size. It keeps its canvas and its result from call to call, as ours do. */
export function skiaRenderer(width: number, height: number, mode: keyof typeof SKIA_MODES): (s: Shapes) => Uint8Array {
  const canvas = createCanvas(width, height);
  const context = canvas.getContext("2d");
  const levels = new Uint8Array(width * height);
  return (shapes) => {
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.setTransform(1, 0, 0, -1, 0, height);
    SKIA_MODES[mode](context, shapes);
    const rgba = canvas.data();
    for (let i = 0; i < levels.length; i++) levels[i] = (rgba[4 * i + 3] + 2) >> 2;
    return levels;
  };
}
