// What a study or a command chooses of the writer, and its words for that.

import {tidy} from "../layout/window.js";
import {type CorrectionName, correctionWords} from "../optics/settings.js";
import type {StampSize} from "../raster/engine/writer.js";

export interface WriterChoice {
  /** In µm. */
  readonly pixel?: number;
  readonly levels?: number;
  readonly passes?: number;
  readonly stamp?: StampSize;
  readonly correct?: CorrectionName;
}

/** Such as "50 nm pixels, 16 levels, 4 passes". */
export function writerText(
  {pixel, levels, passes, stamp, correct}: WriterChoice = {},
  leaveOut: readonly string[] = [],
): string {
  const parts = {
    pixel: pixel && `${lengthText(pixel)} pixels`,
    levels: levels && `${levels} levels`,
    passes: passes && `${passes} pass${passes === 1 ? "" : "es"}`,
    stamp: stamp && `${stamp.join("×")} stamps`,
    correct: correct && (correctionWords(correct) ?? "no correction"),
  };
  return Object.entries(parts)
    .flatMap(([key, text]) => (text && !leaveOut.includes(`writer.${key}`) ? text : []))
    .join(", ");
}

/** A length in µm, as people write it. */
export function lengthText(length: number): string {
  return length < 1 ? `${tidy(length * 1000)} nm` : `${tidy(length)} µm`;
}

const MILLISECONDS: Readonly<Record<string, number>> = {ns: 1e-6, us: 1e-3, µs: 1e-3, μs: 1e-3, ms: 1, s: 1e3};

/** Of a time such as "0.5ms". NaN if the text is none. */
export function milliseconds(text: string): number {
  const [, number, unit] = /^\s*(\d+\.?\d*|\.\d+)\s*([nuµμm]?s)\s*$/.exec(text) ?? [];
  return Number(number) * MILLISECONDS[unit];
}
