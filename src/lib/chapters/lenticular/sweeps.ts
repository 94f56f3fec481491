// The chapter's measurements.
import {difference, differingBytes, PANEL, type RgbImage, type Size, type StereoPair} from "./picture.js";
import {PUBLISHED} from "./published.js";
import {type CacheShape, countMisses, TEXELS_PER_FRAGMENT, texelsPerCycle, traceTexels} from "./render/cache.js";
import type {Shot} from "./render/geometry.js";
import {renderOnCpu} from "./render/render-cpu.js";
import {ARCHITECTURES, type Costs, synthesize} from "./synthesis/architectures.js";
import type {Arithmetic} from "./synthesis/arithmetic.js";
import {shiftTable, synthesizeView, type View} from "./synthesis/interpolate.js";
import {LENS, type Lens, mapRow, placeOf} from "./synthesis/lens.js";

export interface CacheRow extends CacheShape {
  readonly order: string;
  readonly hitRate: number;
  /** From external memory. */
  readonly bytesPerFragment: number;
}

export interface CacheSweep {
  readonly fragments: number;
  /** Texels a cycle, with one bank and with the paper's four. */
  readonly oneBank: number;
  readonly fourBanks: number;
  readonly rows: readonly CacheRow[];
}

export function sweepCache(shot: Shot, shapes: readonly CacheShape[]): CacheSweep {
  const orders: Record<string, Size> = {rows: shot, "8×8 tiles": {width: 8, height: 8}};
  const traces = Object.entries(orders).map(([order, tile]) => ({order, trace: traceTexels(shot, tile)}));
  const [{trace: first}] = traces;
  const fragments = first.length / TEXELS_PER_FRAGMENT;
  const rows = traces.flatMap(({order, trace}) =>
    shapes.map((shape) => {
      const misses = countMisses(trace, shape);
      return {order, ...shape, hitRate: 1 - misses / trace.length, bytesPerFragment: (misses * shape.line) / fragments};
    }),
  );
  const [oneBank, fourBanks] = [1, 4].map((banks) => texelsPerCycle(first, {...PUBLISHED.cache, banks}));
  return {fragments, oneBank, fourBanks, rows};
}

export interface Run extends Costs {
  /** The bytes of its panel image that are not the first architecture's. */
  readonly differing: number;
}

export function runArchitectures(pair: StereoPair): Run[] {
  const runs = ARCHITECTURES.map((architecture) => synthesize(pair, {architecture}));
  return runs.map(({panel, ...costs}) => ({...costs, differing: differingBytes(panel.data, runs[0].panel.data)}));
}

/** The cheaper way to fill holes, which needs no right view: repeat the pixel behind them. */
function smear({width, height, data, holes}: View): RgbImage {
  const smeared = data.slice();
  for (let start = 0; start < holes.length; start += width) {
    let from = start + holes.subarray(start, start + width).lastIndexOf(0);
    for (let at = start + width - 1; at >= start; at--) {
      if (holes[at]) smeared.copyWithin(3 * at, 3 * from, 3 * from + 3);
      else from = at;
    }
  }
  return {width, height, data: smeared};
}

export const WAYS = ["holes from the right view", "holes smeared over", "nearer camera, unmoved"] as const;

export interface ViewError {
  readonly view: number;
  readonly way: (typeof WAYS)[number];
  readonly meanError: number;
  readonly psnr: number;
}

/** Each in-between view of the scene's pair, against one rendered from its place. */
export function sweepViews(shot: Shot, pair: StereoPair): ViewError[] {
  return Array.from({length: LENS.views - 2}, (_, i) => i + 1).flatMap((view) => {
    const place = placeOf(view, LENS.views);
    const [made, truth] = [synthesizeView(pair, place), renderOnCpu(shot, place).picture];
    return [made, smear(made), place < 0.5 ? pair.left : pair.right].map((picture, i) => {
      const {mean, psnr} = difference(picture, truth);
      return {view, way: WAYS[i], meanError: mean, psnr};
    });
  });
}

/** Shares that differ from the float result. */
export interface BitsRow {
  readonly lens: string;
  readonly bits: number;
  /** Of the moves of pixels into in-between views. */
  readonly shifts: number;
  /** Of the sub-pixels' view numbers. */
  readonly viewNumbers: number;
  /** Of the bytes of the panel image. */
  readonly bytes: number;
}

function wrongShifts({disparity}: StereoPair, views: number, bits: number): number {
  const pixels = new Uint32Array(256);
  for (const code of disparity.codes) pixels[code]++;
  let wrong = 0;
  for (let view = 1; view < views - 1; view++) {
    const table = (arithmetic: Arithmetic): Int16Array => shiftTable(disparity, placeOf(view, views), arithmetic);
    const [fixed, float] = [table(bits), table("float")];
    for (const [code, count] of pixels.entries()) if (fixed[code] !== float[code]) wrong += count;
  }
  return wrong / (disparity.codes.length * (views - 2));
}

function viewMap(lens: Lens, bits: Arithmetic): Uint8Array {
  const columns = 3 * PANEL.width;
  const map = new Uint8Array(columns * PANEL.height);
  for (let l = 0; l < PANEL.height; l++) mapRow(lens, bits, l, map.subarray(l * columns, (l + 1) * columns));
  return map;
}

export function sweepBits(pair: StereoPair, name: string, lens: Lens, widths: readonly number[]): BitsRow[] {
  const [numbers, {data}] = [viewMap(lens, "float"), synthesize(pair, {lens}).panel];
  return widths.map((bits) => ({
    lens: name,
    bits,
    shifts: wrongShifts(pair, lens.views, bits),
    viewNumbers: differingBytes(viewMap(lens, bits), numbers) / numbers.length,
    bytes: differingBytes(synthesize(pair, {lens, bits}).panel.data, data) / data.length,
  }));
}
