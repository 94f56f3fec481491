// What the timing study measures.

import type {Kernel} from "../../raster/backends/webgpu/compute.js";
import {methods} from "../../raster/methods/index.js";
import type {Configuration} from "../configuration.js";
import {configurationOf, labelOf, methodOf} from "../configuration.js";
import {PUBLISHED_TIMINGS, type PublishedTiming} from "./published.js";

/**
 * The CPU's methods, the thesis's table of 6.2, the compute kernels, the thesis's future work off and on, and the WebGPU
 * back end beside the CPU.
 */
export const PARTS = ["cpu", "thesis", "kernels", "switches", "backend"] as const;
export type Part = (typeof PARTS)[number];

export type BackendName = "cpu" | "webgl2" | "webgpu";
export type Switch = "hierarchy" | "compact" | "rgba" | "overlap";

export interface Case extends Pick<PublishedTiming, "method" | "table" | "supersample"> {
  /** The name of a pattern, or of the user's layout. */
  readonly pattern: string;
  readonly part: Part;
  readonly backend: BackendName;
  readonly kernel?: Kernel;
  readonly switch?: Switch;
  readonly on?: boolean;
  /** Present where the user chose the method: all of its settings. */
  readonly configuration?: Configuration;
}

const LOGIC = {pattern: "logic", method: "rect-mask"} as const;
const MIXED = {pattern: "mixed", method: "trap-mask"} as const;
const TILED = {backend: "webgpu", kernel: "tiled"} as const;

const cpu = (["logic", "mixed"] as const).flatMap((pattern) =>
  methods
    .filter(({accepts}) => accepts === "trapezoids" || pattern === "logic")
    .map(({name}): Case => ({part: "cpu", backend: "cpu", pattern, method: name})),
);

const thesis = PUBLISHED_TIMINGS.map(
  ({stamp, withoutDrawing, ...settings}): Case => ({part: "thesis", backend: "webgl2", ...settings}),
);

const kernels: Case[] = [
  ...(["per-block", "coalesced", "per-primitive"] as const).map((kernel) => ({...LOGIC, ...TILED, kernel})),
  ...[LOGIC, MIXED].flatMap((drawn) => ([1, 2, 4] as const).map((supersample) => ({...drawn, ...TILED, supersample}))),
].map((rest) => ({part: "kernels", ...rest}));

const SWITCHED: Omit<Case, "part">[] = [
  {switch: "hierarchy", ...LOGIC, backend: "cpu"},
  {switch: "hierarchy", ...MIXED, backend: "cpu"},
  {switch: "hierarchy", ...LOGIC, ...TILED},
  {switch: "hierarchy", ...MIXED, ...TILED},
  {switch: "compact", ...LOGIC, ...TILED},
  {switch: "compact", ...MIXED, ...TILED},
  {switch: "rgba", ...LOGIC, method: "rect", backend: "webgl2"},
  {switch: "overlap", ...LOGIC, method: "rect", backend: "webgl2"},
  {switch: "overlap", ...LOGIC, ...TILED},
  {switch: "overlap", ...MIXED, ...TILED},
];

const switches = SWITCHED.flatMap((rest) => [false, true].map((on): Case => ({part: "switches", ...rest, on})));

/** Each of the CPU's cases, and then the same on the WebGPU back end. */
export function besideGpu(cases: readonly Omit<Case, "part" | "backend">[]): Case[] {
  return cases.flatMap((timed) =>
    (["cpu", "webgpu"] as const).map((backend): Case => ({...timed, part: "backend", backend})),
  );
}

const backend = besideGpu([
  ...["logic", "mixed", "stress"].map((pattern) => ({pattern, method: "exact"})),
  {pattern: "mixed", method: "trap-table"},
  MIXED,
]);

export const CASES: readonly Case[] = [...thesis, ...kernels, ...switches, ...cpu, ...backend];

export function isOn(timed: Case, name: Switch): boolean {
  return timed.switch === name && timed.on === true;
}

/** The CPU's cases for some configurations, with `exact` beside them on each pattern that they can draw. */
export function casesFor(configurations: readonly Configuration[], patterns = ["logic", "mixed"]): Case[] {
  return patterns.flatMap((pattern) => {
    const exact: Case = {part: "cpu", backend: "cpu", pattern, method: "exact"};
    const able = configurations.filter((one) => pattern !== "mixed" || methodOf(one).accepts === "trapezoids");
    const cases = able.map((configuration) => ({...exact, method: configuration.method, configuration}));
    return able.length === 0 || able.some(({method}) => method === "exact") ? cases : [...cases, exact];
  });
}

type Chosen = Pick<Case, "method" | "table" | "supersample" | "configuration">;

export function optionsOf({method, table, supersample, configuration}: Chosen): Configuration {
  return configuration ?? configurationOf({method, table, supersample});
}

/** Such as "trap-mask 256×256, 2×2 SS, tiled". */
export function labelOfCase(timed: Chosen & Pick<Case, "kernel">): string {
  return [labelOf(optionsOf(timed)), timed.kernel].filter(Boolean).join(", ");
}

/** Whether two rows time the same thing. */
export function isSameCase(a: Case, b: Case): boolean {
  const keys = ["part", "backend", "pattern", "switch", "on"] as const;
  return keys.every((key) => a[key] === b[key]) && labelOfCase(a) === labelOfCase(b);
}
