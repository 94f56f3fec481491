// A recording that was dropped on the workbench shows either the whole layer or the stamp that was open.
import {InputError} from "../base/errors.js";
import type {Grid} from "../layout/grid.js";
import {decodeRecording, fitRecording, type Recording} from "../raster/recording/recording.js";

export interface PlacedRecording extends Recording {
  /** The pixels that it shows. */
  readonly grid: Grid;
}

/** Tells by its size what a file shows. Where both readings fit, the whole layer wins. */
export function placeRecording(bytes: Uint8Array, whole: Grid, stamp: Grid, full?: number): PlacedRecording {
  const samples = decodeRecording(bytes);
  const {width, height} = samples;
  for (const scale of [1, 8]) {
    const grid = [whole, stamp].find((grid) => width === scale * grid.width && height === scale * grid.height);
    if (grid) return {...fitRecording(samples, grid, full), grid};
  }
  throw new InputError(
    `The recording is ${width} wide and ${height} high. It must show this stamp, ${stamp.width}×${stamp.height} pixels, or the whole layer, ${whole.width}×${whole.height}, with one sample a pixel or 8×8.`,
  );
}

/** The part of a recording that shows a stamp, as if that were the whole window. Undefined if it shows other pixels. */
export function recordingOfStamp({grid, ...recording}: PlacedRecording, stamp: Grid): Recording | undefined {
  const [left, bottom] = [stamp.left - grid.left, stamp.bottom - grid.bottom];
  const top = grid.height - bottom - stamp.height;
  const samePixels = grid.x === stamp.x && grid.y === stamp.y && grid.pixel === stamp.pixel;
  if (!samePixels || Math.min(left, bottom, top, grid.width - left - stamp.width) < 0) return undefined;
  const {scale, values: all} = recording;
  const [width, height] = [stamp.width * scale, stamp.height * scale];
  const values = all.slice(0, width * height);
  for (let row = 0; row < height; row++) {
    const start = (top * scale + row) * recording.width + left * scale;
    values.set(all.subarray(start, start + width), row * width);
  }
  return {...recording, width, height, values};
}
