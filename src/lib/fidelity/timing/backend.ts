// The WebGPU back end as a job uses it: a stream of stamps, each from flat shapes to grey levels in the CPU's memory.
import {LEVELS} from "../../base/levels.js";
import {UNROUNDED} from "../../base/tone.js";
import {type GpuBackend, gpuBackend} from "../../raster/backends/webgpu.js";
import {IN_FLIGHT} from "../../raster/engine/backend.js";
import {Engine} from "../../raster/engine/engine.js";
import {Stamp} from "../../raster/engine/stamp.js";
import {GpuError} from "../../raster/gl/errors.js";
import type {Case} from "./cases.js";
import type {Measured} from "./measure.js";
import {byWall, inTurn, type Plan, sample} from "./sample.js";
import type {TimedStamps} from "./timed-stamps.js";

/** In grey levels, before rounding. */
const TOLERANCE = 0.02;

export async function measureBackend(
  device: GPUDevice,
  timed: Case,
  timedStamps: TimedStamps,
  plan: Plan,
): Promise<Measured> {
  let failure: string | undefined;
  const backend = gpuBackend(device, {onWarning: (message) => (failure = message)});
  const measured = await measureStream(backend, timed, timedStamps, plan).finally(backend.destroy);
  // The CPU stood in, so these are not the GPU's times.
  if (failure) throw new GpuError(failure);
  return measured;
}

async function measureStream(
  backend: GpuBackend,
  timed: Case,
  timedStamps: TimedStamps,
  plan: Plan,
): Promise<Measured> {
  const {grids, view} = timedStamps;
  const options = timedStamps.options(timed);
  const stamps = grids.map((grid) => view.query(grid));
  const unrounded = {levels: UNROUNDED};
  const {values} = await new Engine(options, unrounded, backend).render(new Stamp(stamps[0]));
  const expected = new Engine(options, unrounded).render(new Stamp(stamps[0])).values;

  const engine = new Engine(options, {}, backend);
  const outputs = Array.from({length: IN_FLIGHT}, () => new Uint8Array(values.length));
  async function stream(rounds: number): Promise<void> {
    const waiting: Promise<unknown>[] = [];
    for (let i = 0; i < rounds * stamps.length; i++) {
      // A new stamp each time, so that any fracture is timed too.
      waiting.push(engine.render(new Stamp(stamps[i % stamps.length]), outputs[i % IN_FLIGHT]));
      if (waiting.length === IN_FLIGHT) await waiting.shift();
    }
    await Promise.all(waiting);
  }

  const before = {...backend.work};
  await stream(1);
  const added = (name: keyof typeof before): number => backend.work[name] - before[name];
  return {
    levels: outputs[0].slice(),
    agrees: values.every((value, i) => LEVELS * Math.abs(value - expected[i]) <= TOLERANCE),
    bytes: added("bytesUploaded"),
    work: {
      bytesRead: Math.round(added("bytesRead") / plan.stamps),
      dispatches: added("dispatches") / stamps.length,
      shapesListed: added("shapesListed") / added("pixels"),
      shapesVisited: added("shapesVisited") / added("pixels"),
      shareOnCpu: added("tilesOnCpu") / Math.max(added("tiles"), 1),
    },
    prepare: await sample(byWall(inTurn(grids, (grid) => view.query(grid))), plan),
    stamp: await sample(byWall(stream), plan),
  };
}
