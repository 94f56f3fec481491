// Ideal pixels: those that would print exactly as the shapes do, if grey could go below empty and above full.
//
// The optics pass no frequency above half a cycle a pixel. So pixels print like the shapes if they have the shapes'
// spectrum up to there, with no alias of what lies above, and raised by what a square pixel takes away again.
import type {Coverage} from "../../base/grey-map.js";
import {sinc} from "../spectrum.js";
import type {Plane} from "./plane.js";
import {FLOAT, type Loops, layOut, startLoops} from "./workspace.js";

/** Makes ideal pixels from exact coverage on a grid that is `step` times as fine. */
export interface IdealFilter {
  readonly step: number;
  /** The ideal pixels that are lost on each side. */
  readonly margin: number;
  readonly taps: Float32Array;
}

/** The filter's largest radius, in ideal pixels. Little light is left at the frequencies that a wider one would mend. */
const WIDEST = 20;

/** `band` is the highest frequency that matters, in cycles an ideal pixel. */
export function idealFilter(step: number, band: number): IdealFilter {
  // The response falls from 1 to 0 between the band and its alias. The less room there is, the longer the filter.
  const fall = Math.max(1 - 2 * band, 1.6 / WIDEST);
  const margin = Math.min(WIDEST, Math.ceil(2.5 / fall));
  const count = (2 * margin + 1) * step;
  const FREQUENCIES = 256;
  const taps = new Float32Array(count);
  for (let i = 0; i < FREQUENCIES; i++) {
    const frequency = (((i + 0.5) / FREQUENCIES) * (1 + fall)) / 2;
    const past = Math.max(0, (frequency - 0.5) / fall + 0.5);
    const gain = (1 + Math.cos(Math.PI * past)) / sinc(Math.min(frequency, 0.6)) / sinc(frequency / step);
    for (let tap = 0; tap < count; tap++)
      taps[tap] += gain * Math.cos((2 * Math.PI * frequency * (tap - (count - 1) / 2)) / step);
  }
  const total = taps.reduce((sum, tap) => sum + tap);
  return {step, margin, taps: taps.map((tap) => tap / total)};
}

/** The zeros that `shrinkRow` wants after its arrays. */
const SPARE = 16;

let loops: Loops | undefined;

export function idealPixels(fine: Coverage, {step, margin, taps}: IdealFilter): Plane {
  loops ??= startLoops();
  const [width, height] = [fine.width / step - 2 * margin, fine.height / step - 2 * margin];
  const lengths = [fine.values.length + SPARE, taps.length + SPARE, fine.width + SPARE, width];
  const [map, weights, line, row] = layOut(loops, lengths);
  map.fill(0, fine.values.length).set(fine.values);
  weights.fill(0).set(taps);
  line.fill(0);
  const values = new Float32Array(width * height);
  for (let y = 0; y < height; y++) {
    const rows = map.byteOffset + y * step * fine.width * FLOAT;
    loops.shrinkRow(rows, fine.width, weights.byteOffset, taps.length, step, line.byteOffset, row.byteOffset);
    values.set(row, (height - 1 - y) * width);
  }
  return {width, height, values};
}
