// What the timing study reports. docs/timing.md describes each field.
import {STAMP_HEIGHT} from "../../layout/grid.js";
import type {Case, Switch} from "./cases.js";
import type {Spread} from "./sample.js";

export const TIMING_VERSION = 1;

/** Milliseconds a stamp. */
export interface Times {
  /** On the CPU: from the indexed layout to what the renderer is handed. The thesis leaves this out. */
  readonly prepare: Spread;
  /** The thesis's figure: upload and draw. On the CPU and in the part "backend", from flat shapes to grey levels. */
  readonly stamp: Spread;
  readonly upload?: Spread;
  readonly draw?: Spread;
  /** What timed `draw`: the device's own timer queries, or the wall clock that times all the rest. */
  readonly clock?: "timer query" | "wall";
  /** As `stamp`, with no pixel touched. */
  readonly withoutDrawing?: Spread;
  readonly readback?: Spread;
  /** Upload, draw and readback, for a stream of stamps. Only the overlap switch measures it. */
  readonly roundTrip?: Spread;
}

/** What the WebGPU back end did for a stamp, counted and not timed. */
export interface CountedWork {
  readonly bytesRead: number;
  /** For what was drawn, which may be a strip. */
  readonly dispatches: number;
  /** For each pixel, as in `GpuWork`. */
  readonly shapesListed: number;
  readonly shapesVisited: number;
  /** Of the tiles that any shape reaches, the share that was handed to the CPU. */
  readonly shareOnCpu: number;
}

export interface TimingRow extends Case, Times {
  readonly version: typeof TIMING_VERSION;
  readonly label: string;
  readonly renderer: string;
  /** Whether a program on the CPU stood in for a GPU. */
  readonly software: boolean;
  /** When it was measured, as in ISO 8601. Rows saved by the first release lack it, and `origin` too. */
  readonly date?: string;
  /** Whose it is: "user" as it is measured, and "recorded" in the run that comes with the notebook. */
  readonly origin?: "user" | "recorded";
  /** How many stamps were timed in turn, and their rows of pixels. Below a stamp's height, all figures are scaled up to it. */
  readonly stamps: number;
  readonly height: number;
  readonly samples: number;
  /** Uploaded for each stamp, and the GiB/s that this makes. */
  readonly bytes?: number;
  readonly bandwidth?: number;
  readonly work?: CountedWork;
  /** Whether the first stamp came out as the method's CPU model draws it. */
  readonly verified: boolean;
  /** Of that stamp before rounding, in grey levels. Absent where bounding boxes stood in for trapezoids. */
  readonly maxError?: number;
  readonly meanError?: number;
}

export const BACKEND_NAMES = {cpu: "CPU", webgl2: "WebGL 2", webgpu: "WebGPU"};

export function whereOf({backend, software}: TimingRow): string {
  return BACKEND_NAMES[backend] + (software ? " in software" : "");
}

/** What made some rows, in words that never pass software off as a GPU. */
export function sourcesOf(rows: readonly TimingRow[]): string[] {
  const names = rows.map(({backend, renderer, software, height}) => {
    const place = backend === "cpu" ? "on one thread of" : software ? "in software, not on a GPU:" : "on";
    return `${BACKEND_NAMES[backend]} ${place} ${renderer}${height < STAMP_HEIGHT ? ", scaled up from a strip of one stamp" : ""}`;
  });
  return [...new Set(names)];
}

type Phase = Exclude<keyof Times, "clock">;

/** Each switch, and the phases that it is meant to shorten. */
export const SWITCHES: Record<Switch, {title: string; phases: readonly Phase[]; what: string}> = {
  hierarchy: {title: "Hierarchy", phases: ["prepare", "stamp"], what: "layout to pixels"},
  compact: {title: "16-bit records", phases: ["stamp"], what: "upload and draw"},
  rgba: {title: "Four pixels a fragment", phases: ["draw"], what: "draw"},
  overlap: {title: "Overlapped readback", phases: ["roundTrip"], what: "upload to readback"},
};

export interface SwitchResult {
  readonly off: TimingRow;
  readonly on: TimingRow;
  readonly before: Spread;
  readonly after: Spread;
  /** Above 1, the switch helps. */
  readonly gain: number;
  /** Whether the two spreads lie apart. */
  readonly clear: boolean;
}

export function switchResults(rows: readonly TimingRow[]): SwitchResult[] {
  const keys = ["switch", "backend", "pattern"] as const;
  return rows.flatMap((on) => {
    const off = rows.find((row) => row.on === false && keys.every((key) => row[key] === on[key]));
    if (!on.on || !on.switch || !off) return [];
    const {phases} = SWITCHES[on.switch];
    const [before, after] = [off, on].map((row): Spread => {
      const sum = (key: keyof Spread): number => phases.reduce((total, phase) => total + (row[phase]?.[key] ?? 0), 0);
      return {min: sum("min"), median: sum("median"), max: sum("max")};
    });
    const clear = after.max < before.min || after.min > before.max;
    return [{off, on, before, after, gain: before.median / after.median, clear}];
  });
}
