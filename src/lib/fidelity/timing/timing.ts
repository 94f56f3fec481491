// The timing study. The page, the command line and any script that has a GPU all run this.
import {STAMP_HEIGHT} from "../../layout/grid.js";
import {pixelSource} from "../../raster/engine/sources.js";
import {GpuError} from "../../raster/gl/errors.js";
import type {Method} from "../../raster/methods/method.js";
import {type BackendName, CASES, type Case, labelOfCase, PARTS, type Part} from "./cases.js";
import {cpuTimer} from "./cpu.js";
import type {Timer} from "./measure.js";
import {BACKEND_NAMES, TIMING_VERSION, type TimingRow} from "./rows.js";
import type {TimedLayer} from "./timed-stamps.js";
import {patternLayer, TimedStamps} from "./timed-stamps.js";
import {webglTimer} from "./webgl.js";
import {webgpuTimer} from "./webgpu.js";

/** What to time. The rows of a device that is absent are left out. */
export interface Devices {
  /** A name for the processor and the JavaScript engine. */
  readonly cpu?: string;
  /** A context that nothing else uses. */
  readonly gl?: WebGL2RenderingContext | null;
  readonly device?: GPUDevice;
}

export interface TimingOptions {
  readonly parts?: readonly Part[];
  /** What the parts are taken from. Default: the whole study. */
  readonly cases?: readonly Case[];
  /** The user's methods that the cases name. */
  readonly own?: readonly Method[];
  /** The layer that the cases are timed on, in place of their patterns. Only the parts "cpu" and "backend" can be. */
  readonly layer?: TimedLayer;
  /** True times a strip of one stamp, and false whole stamps. Default: the strip for software renderers only. */
  readonly quick?: boolean;
  /** False leaves out the renderers that only stand in for a GPU. */
  readonly software?: boolean;
}

/** Reports a finished case: its row, or the reason why a device refused it. */
export interface TimingStep {
  readonly share: number;
  readonly row?: TimingRow;
  readonly problem?: string;
}

const WHOLE = {stamps: 3, height: STAMP_HEIGHT, samples: 5, batch: 30};

/** Supersampled strips are thinner, as they cost that much more. */
function quickSize({supersample = 1}: Case): typeof WHOLE {
  return {stamps: 1, height: Math.max(256 / supersample ** 2, 32), samples: 3, batch: 8};
}

async function timeCase(timer: Timer, timed: Case, timedStamps: TimedStamps, size: typeof WHOLE): Promise<TimingRow> {
  const [{height, samples, batch}, stamps] = [size, timedStamps.grids.length];
  const wholeStamps = (stamps * height) / STAMP_HEIGHT;
  const {levels: expected, ...errors} = timedStamps.reference(timed);
  const {
    levels,
    agrees = true,
    bytes: sent,
    ...times
  } = await timer.measure(timed, timedStamps, {samples, batch, stamps: wholeStamps});
  // Areas are summed in float32, and may round to the next level. Masks must be the very same.
  const tolerance = pixelSource(timedStamps.options(timed)).micropixels ? 0 : 1;
  const bytes = sent && Math.round(sent / wholeStamps);
  return {
    version: TIMING_VERSION,
    ...timed,
    label: labelOfCase(timed),
    ...{renderer: timer.renderer, software: timer.software, stamps, height, samples},
    ...{date: new Date().toISOString(), origin: "user"},
    ...times,
    bytes,
    bandwidth: bytes && times.upload && bytes / 2 ** 30 / (times.upload.median / 1000),
    verified: agrees && levels.every((level, i) => Math.abs(level - expected[i]) <= tolerance),
    ...errors,
  };
}

function refusal(error: unknown): string {
  if (error instanceof GpuError) return error.message;
  throw error;
}

/** Yields why each device that cannot be timed is left out, and returns the timers of the others. */
function* openTimers({cpu, gl, device}: Devices, software: boolean): Generator<TimingStep, Map<BackendName, Timer>> {
  const timers = new Map<BackendName, Timer>();
  if (cpu !== undefined) timers.set("cpu", cpuTimer(cpu));
  try {
    if (gl) timers.set("webgl2", webglTimer(gl));
  } catch (error) {
    yield {share: 0, problem: refusal(error)};
  }
  if (device) timers.set("webgpu", webgpuTimer(device));
  for (const [backend, timer] of timers) {
    if (software || !timer.software) continue;
    yield {share: 0, problem: `${BACKEND_NAMES[backend]} runs in software here, not on a GPU: ${timer.renderer}.`};
    timer.destroy();
    timers.delete(backend);
  }
  return timers;
}

export async function* timingSteps(devices: Devices, options: TimingOptions = {}): AsyncGenerator<TimingStep> {
  const {parts = PARTS, cases: all = CASES, own, layer, quick, software = true} = options;
  const timers = yield* openTimers(devices, software);
  // The CPU's rows of the part "backend" are there only for comparison.
  const canRun = ({part, backend}: Case): boolean =>
    timers.has(backend) && (part !== "backend" || timers.has("webgpu"));
  const cases = all.filter((timed) => parts.includes(timed.part) && canRun(timed));
  const stampsByKey = new Map<string, TimedStamps>();
  try {
    for (const [i, timed] of cases.entries()) {
      const timer = timers.get(timed.backend) as Timer;
      const size = (quick ?? timer.software) ? quickSize(timed) : WHOLE;
      const key = `${timed.pattern} ${size.height}`;
      const timedStamps =
        stampsByKey.get(key) ?? new TimedStamps(layer ?? patternLayer(timed.pattern), size.stamps, size.height, own);
      stampsByKey.set(key, timedStamps);
      const share = (i + 1) / cases.length;
      const problem = timedStamps.refusal(timed);
      if (problem) {
        yield {share, problem};
        continue;
      }
      yield await timeCase(timer, timed, timedStamps, size).then(
        (row) => ({share, row}),
        (error) => ({share, problem: `${BACKEND_NAMES[timed.backend]}: ${refusal(error)}`}),
      );
    }
  } finally {
    for (const timer of timers.values()) timer.destroy();
  }
}

/** Runs the study on the devices given, and returns its rows as plain JSON. */
export async function timeRenderers(
  devices: Devices,
  {onStep, ...options}: TimingOptions & {onStep?(step: TimingStep): unknown} = {},
): Promise<TimingRow[]> {
  const rows: TimingRow[] = [];
  for await (const step of timingSteps(devices, options)) {
    if (step.row) rows.push(step.row);
    await onStep?.(step);
  }
  return rows;
}
