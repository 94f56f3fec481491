// What the chapter measures.
import {HOST} from "./assembler/circuit.js";
import {resources} from "./assembler/resources.js";
import {type BuildOptions, build} from "./build.js";
import {interpret} from "./language/interpret.js";
import {imageError, timing} from "./measure.js";
import {fittedBus, PUBLISHED} from "./published.js";
import {SHADER_NAMES, SHADERS} from "./shaders.js";
import {simulate} from "./simulator/simulate.js";

/** The sweeps dice the scenes more coarsely than the table does. */
export const SAMPLE = [20, 24] as const;
export const INTEGER_BITS = 8;

/** Each shader on the whole scene: the pipeline alone, and the paper's six also behind a bus as slow as its own. */
export function timings() {
  return SHADER_NAMES.map((name) => {
    const {circuit, scene} = build(SHADERS[name]);
    const timeAt = (bus: number) => timing(simulate(circuit, scene, {...HOST, bus}));
    const busSeconds = PUBLISHED.some((row) => row.name === name) ? timeAt(fittedBus()).seconds : undefined;
    return {name, points: scene.points.length, ...resources(circuit), ...timeAt(0), busSeconds};
  });
}

export function wordLengths() {
  // The errors of `facing` are much the same as those of `matte`.
  return SHADER_NAMES.filter((name) => name !== "facing").flatMap((name) => {
    const {shader, scene} = build(SHADERS[name], {grid: SAMPLE});
    const reference = interpret(shader, scene).outputs;
    return [12, 16, 20, 24, 28, 32].map((bits) => {
      const {circuit} = build(SHADERS[name], {
        grid: SAMPLE,
        format: {integer: INTEGER_BITS, fraction: bits - INTEGER_BITS},
      });
      return {name, bits, ...imageError(simulate(circuit, scene).outputs, reference)};
    });
  });
}

export function stalls() {
  return [8, 24, 48].flatMap((fifo) => {
    const {circuit, scene} = build('surface plain() { Ci = texture("checker"); }', {grid: SAMPLE, fifo});
    return [1, 8, 10, 16, 24, 28, 36, 48, 56, 72, 96].map((latency) => {
      const {rate, stalls} = timing(simulate(circuit, scene, {bus: 0, latency}));
      return {fifo, latency, rate, stalls};
    });
  });
}

/** Reads one value at sixteen stages, as a long power series does. */
export const SERIES_SHADER = `surface series() { float y = 0.1; ${"y = 0.1 + y * u; ".repeat(16)} Ci = y; }`;

const PLAIN = {forwarding: "none", split: false, share: 1} as const;

const CHOICES: [label: string, BuildOptions][] = [
  ["RAM alone", PLAIN],
  ["FIFO for one reader", {...PLAIN, forwarding: "single"}],
  ["FIFO for every reader", {...PLAIN, forwarding: "all"}],
  ["Split regions", {...PLAIN, split: true}],
  ["Operators shared by 4", {...PLAIN, share: 4}],
  ["Operators shared by 8", {...PLAIN, share: 8}],
  ["Operators shared by 16", {...PLAIN, share: 16}],
  ["Our default", {}],
];

export function tradeOffs(source: string) {
  return CHOICES.map(([choice, options]) => ({
    choice,
    ...resources(build(source, {...options, grid: SAMPLE}).circuit),
  }));
}

export interface Results {
  readonly bus: number;
  readonly timings: ReturnType<typeof timings>;
  readonly wordLengths: ReturnType<typeof wordLengths>;
  readonly stalls: ReturnType<typeof stalls>;
}
