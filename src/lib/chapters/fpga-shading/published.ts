// PUBLISHED FIGURES, not ours: Table 1 of the paper, measured on a Spartan-3 at 33 MHz behind a PCI bus.
import {sum} from "d3";
import {CLOCK} from "./assembler/circuit.js";
import type {ShaderName} from "./shaders.js";

export interface PublishedRow {
  /** Our shader that stands for it. */
  readonly name: ShaderName;
  readonly label: string;
  readonly stages: number;
  readonly latency: number;
  readonly writes: number;
  readonly reads: number;
  /** The table gives no unit. We take it to be seconds. */
  readonly seconds: number;
}

export const PUBLISHED: readonly PublishedRow[] = [
  {name: "facing", label: "N.I", stages: 19, latency: 76, writes: 8, reads: 5, seconds: 0.551},
  {name: "matte", label: "Matte", stages: 115, latency: 460, writes: 8, reads: 5, seconds: 0.581},
  {name: "noisy", label: "Matte and Noise", stages: 141, latency: 564, writes: 10, reads: 5, seconds: 0.618},
  {name: "metal", label: "Metal", stages: 270, latency: 1080, writes: 11, reads: 5, seconds: 0.724},
  {name: "plastic", label: "Plastic", stages: 330, latency: 1320, writes: 11, reads: 5, seconds: 0.728},
  {name: "displaced", label: "Noise Displaced", stages: 102, latency: 408, writes: 15, reads: 8, seconds: 0.841},
];

const POINTS = 11_040;

/** The whole number of cycles a word that explains the published times best, by least squares through zero. */
export function fittedBus(): number {
  const words = ({writes, reads}: PublishedRow): number => POINTS * (writes + reads);
  return Math.round(
    (CLOCK * sum(PUBLISHED, (row) => row.seconds * words(row))) / sum(PUBLISHED, (row) => words(row) ** 2),
  );
}

/** From section 6.2 of the thesis: milliseconds for a stamp of its first pattern, and the same with no fragment work. */
export const THESIS = {method: "ImplicitRectDither", total: 1.07, withoutFragments: 0.66};
