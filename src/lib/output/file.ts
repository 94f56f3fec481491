// What the encoders of all formats share.
import type {Image} from "../base/image.js";
import type {Tone} from "../base/tone.js";
import {tidy} from "../layout/window.js";

/** What a file records beside its pixels. */
export interface FileOptions {
  readonly tone: Tone;
  /** In µm. Without it the file states no scale. */
  readonly pixel?: number;
  readonly bigtiff?: boolean;
}

/** Node brings its own zlib, which is several times as fast as the one that runs anywhere. */
export interface Codec {
  /** A zlib stream. */
  deflate(bytes: Uint8Array): Uint8Array;
  crc32(bytes: Uint8Array): number;
}

/** Higher levels take several times as long as rendering does, for files that are little smaller. */
export const DEFLATE_LEVEL = 3;

/** A whole file, from an image that is in the options' tone. */
export type Encoder = (image: Image, options: FileOptions, codec: Codec) => Uint8Array;

/** What the formats with room for it record. `window` is in µm. */
export function fileFacts<Window>({tone, pixel}: FileOptions, window?: Window) {
  return {version: 1, units: "um", pixel: pixel && tidy(pixel), window, levels: tone.levels ?? null, top: tone.top};
}

export function concat(...parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((sum, {length}) => sum + length, 0));
  let at = 0;
  for (const part of parts) {
    whole.set(part, at);
    at += part.length;
  }
  return whole;
}
