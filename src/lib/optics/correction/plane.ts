// The correction's maps of pixels, in which y points up as it does for the shapes and the sites.
import type {Coverage} from "../../base/grey-map.js";

/** Coverage in rows from the bottom, unlike a grey map's. Points on it are in pixels from its lower-left corner. */
export interface Plane {
  readonly width: number;
  readonly height: number;
  readonly values: Float32Array;
}

/** Differences of coverage up to this are rounding errors, and no edges. */
const NOISE = 1e-4;

/** A copy with its rows in the opposite order: from a grey map to a plane, or back. */
export function turnedOver({width, height, values}: Plane): Plane {
  const turned = new Float32Array(values.length);
  for (let y = 0; y < height; y++) turned.set(values.subarray(y * width, (y + 1) * width), (height - 1 - y) * width);
  return {width, height, values: turned};
}

/** The same, kept from empty to full, which a method that counts overlap twice can pass. */
export function planeOf(coverage: Coverage): Plane {
  const plane = turnedOver(coverage);
  const {values} = plane;
  for (let i = 0; i < values.length; i++) values[i] = Math.max(0, Math.min(1, values[i]));
  return plane;
}

/** Whether all is empty, or all is full. */
export function isBlank({values}: Plane | Coverage): boolean {
  const [first] = values;
  for (let i = 1; i < values.length; i++) if (values[i] !== first) return false;
  return first === 0 || first === 1;
}

/** A copy on whole levels, of which there are `steps` above empty, if there are any. */
export function rounded({width, height, values}: Plane, steps?: number): Plane {
  const copy = values.slice();
  if (steps) for (let i = 0; i < copy.length; i++) copy[i] = Math.floor(copy[i] * steps + 0.5) / steps;
  return {width, height, values: copy};
}

/** Copies all of one plane that falls within another. The first one's corner lies at (left, bottom) of the second. */
export function paste(from: Plane, to: Plane, left: number, bottom: number): void {
  const [x0, x1] = [Math.max(0, left), Math.min(to.width, left + from.width)];
  for (let y = Math.max(0, bottom); y < Math.min(to.height, bottom + from.height) && x0 < x1; y++) {
    const start = (y - bottom) * from.width - left;
    to.values.set(from.values.subarray(start + x0, start + x1), y * to.width + x0);
  }
}

export function emptyPlane(width: number, height: number): Plane {
  return {width, height, values: new Float32Array(width * height)};
}

/** For each pixel, how many steps it lies from the nearest one that has an edge in or beside it, up to 255. */
export function edgeDistances({width, height, values}: Plane): Uint8Array {
  const FAR = 255;
  const distances = new Uint8Array(width * height).fill(FAR);
  for (let y = 1; y < height; y++) {
    for (let i = y * width + 1, end = (y + 1) * width; i < end; i++) {
      if (values[i] > NOISE && values[i] < 1 - NOISE) distances[i] = 0;
      if (Math.abs(values[i] - values[i - 1]) > NOISE) distances[i] = distances[i - 1] = 0;
      if (Math.abs(values[i] - values[i - width]) > NOISE) distances[i] = distances[i - width] = 0;
    }
  }
  for (const step of [1, -1]) {
    for (let row = 1; row < height; row++) {
      const y = step > 0 ? row : height - 1 - row;
      for (let x = 1, i = y * width + (step > 0 ? 1 : width - 2); x < width - 1; x++, i += step) {
        const before = i - step * width;
        const nearest = Math.min(distances[i - step], distances[before - 1], distances[before], distances[before + 1]);
        if (nearest + 1 < distances[i]) distances[i] = nearest + 1;
      }
    }
  }
  return distances;
}
