// Three ways to the same panel image. They differ in where the in-between views are kept.
import {BOX, type RgbImage, type StereoPair} from "../picture.js";
import type {Arithmetic} from "./arithmetic.js";
import {LENS, type Lens} from "./lens.js";
import {type Cycles, Machine} from "./machine.js";
import {type Account, accountsOf} from "./memory.js";

/** In external memory. Each is made in a pass of its own, and all are then read back. */
function wholeFrames(machine: Machine): void {
  const {width, height} = machine.size;
  const views = machine.viewStores(machine.frames);
  for (let view = 1; view < views.length - 1; view++) {
    for (let y = 0; y < height; y++) {
      machine.loadLines(y);
      machine.interpolate(view, (to, line, from) => views[view].takePixel(y * width + to, line, from));
    }
  }
  for (let y = 0; y < height; y++) {
    machine.gather(y, views, 3 * y * width, machine.frames.panel, BOX * y * machine.columns);
  }
}

/** On the chip, one line of each. */
function lineByLine(machine: Machine): void {
  const views = machine.viewStores(machine.lines);
  const output = machine.store("internal", "panel", BOX * machine.columns);
  for (let y = 0; y < machine.size.height; y++) {
    machine.loadLines(y);
    for (let view = 1; view < views.length - 1; view++) {
      machine.interpolate(view, (to, line, from) => views[view].takePixel(to, line, from));
    }
    machine.gather(y, views, 0, output, 0);
    machine.storeLines(y, output);
  }
}

/** Nowhere: a moved pixel goes straight to those sub-pixels of its 3×3 box that show its view. */
// #region combined
function combined(machine: Machine): void {
  const {columns} = machine;
  const output = machine.store("internal", "panel", BOX * columns);
  for (let y = 0; y < machine.size.height; y++) {
    machine.loadLines(y);
    const numbers = machine.viewNumbers(y);
    for (let view = 0; view < machine.lens.views; view++) {
      machine.interpolate(view, (to, line, from) => {
        const end = Math.min(3 * BOX * (to + 1), columns);
        for (let l = 0; l < numbers.length; l++) {
          const row = numbers[l];
          for (let k = 3 * BOX * to; k < end; k++) {
            if (row[k] === view) output.take(l * columns + k, line, 3 * from + (k % 3));
          }
        }
      });
    }
    machine.storeLines(y, output);
  }
}
// #endregion

const RUN = {"whole frames": wholeFrames, "line by line": lineByLine, combined};

export type Architecture = keyof typeof RUN;
export const ARCHITECTURES = Object.keys(RUN) as Architecture[];

export interface SynthesisOptions {
  readonly lens?: Lens;
  readonly bits?: Arithmetic;
  /** Default: line by line, the quickest on a CPU. */
  readonly architecture?: Architecture;
}

export interface Costs {
  readonly architecture: Architecture;
  readonly accounts: readonly Account[];
  readonly cycles: Cycles;
}

export function synthesize(pair: StereoPair, options: SynthesisOptions = {}): Costs & {panel: RgbImage} {
  const {lens = LENS, bits = "float", architecture = "line by line"} = options;
  const machine = new Machine(pair, lens, bits);
  RUN[architecture](machine);
  return {panel: machine.image, architecture, accounts: accountsOf(machine.stores), cycles: machine.cycles};
}
