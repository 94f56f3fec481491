import {packCompact} from "../../raster/backends/webgpu/compact-records.js";
import {createCompute} from "../../raster/backends/webgpu/compute.js";
import {identifyDevice} from "../../raster/backends/webgpu/device.js";
import {type ComputeJob, readRows, submit} from "../../raster/backends/webgpu/job.js";
import {packPlaced} from "../../raster/backends/webgpu/placed-records.js";
import {USAGE} from "../../raster/backends/webgpu/program.js";
import {type Packed, packFlat} from "../../raster/backends/webgpu/records.js";
import {configure} from "../../raster/methods/index.js";
import {maskSettings} from "../../raster/methods/shared/mask/mask-cpu.js";
import {measureBackend} from "./backend.js";
import {type Case, isOn, optionsOf} from "./cases.js";
import {type Device, measureOn, type Timer} from "./measure.js";

const settingsOf = (timed: Case) => maskSettings(configure(optionsOf(timed)).settings);

export function webgpuTimer(gpu: GPUDevice): Timer {
  const compute = createCompute(gpu);
  const jobs: ComputeJob[] = [];
  /** While the timer runs, all draws go into one list of commands, so that the GPU never waits for the CPU. */
  let timing: {commands: GPUCommandEncoder; querySet: GPUQuerySet; begun: boolean} | undefined;

  function draw(job: ComputeJob, shade: boolean): void {
    if (!timing) {
      submit(gpu, (commands) => job.draw(commands, shade));
      return;
    }
    // Metal gives zeros for an empty pass, so the passes that draw are stamped. Each writes over the end of the one before.
    const {commands, querySet, begun} = timing;
    job.draw(commands, shade, {querySet, beginningOfPassWriteIndex: begun ? undefined : 0, endOfPassWriteIndex: 1});
    timing.begun = true;
  }

  const device: Device<Packed> = {
    prepare(timed, timedStamps, grid) {
      if (isOn(timed, "hierarchy")) return packPlaced(timedStamps.place(grid));
      const primitives = timedStamps.primitives(grid, timed);
      return isOn(timed, "compact") ? packCompact(primitives, settingsOf(timed)) : packFlat(primitives);
    },
    async load(timed, packed) {
      const job = await compute.job(packed, {kernel: timed.kernel ?? "tiled", settings: settingsOf(timed)});
      jobs.push(job);
      return {
        bytes: packed.numbers.byteLength,
        upload: job.upload,
        draw: (shade) => draw(job, shade),
        read: job.read,
      };
    },
    unload() {
      for (const job of jobs.splice(0)) job.destroy();
    },
    finish() {
      gpu.queue.submit([]);
      return gpu.queue.onSubmittedWorkDone();
    },
    async timer(draws) {
      if (!gpu.features.has("timestamp-query")) return undefined;
      const querySet = gpu.createQuerySet({type: "timestamp", count: 2});
      const resolved = gpu.createBuffer({size: 16, usage: USAGE.QUERY_RESOLVE | USAGE.COPY_SRC});
      submit(gpu, (commands) => {
        timing = {commands, querySet, begun: false};
        draws();
        timing = undefined;
        commands.resolveQuerySet(querySet, 0, 2, resolved, 0);
      });
      const [times, staging]: [BigInt64Array, GPUBuffer[]] = [new BigInt64Array(2), []];
      await readRows(gpu, resolved, 1, 16, new Uint8Array(times.buffer), staging);
      for (const resource of [querySet, resolved, ...staging]) resource.destroy();
      return times[0] > 0n && times[1] >= times[0] ? Number(times[1] - times[0]) / 1e6 : undefined;
    },
  };

  return {
    ...identifyDevice(gpu),
    measure: (timed, ...rest) =>
      timed.part === "backend" ? measureBackend(gpu, timed, ...rest) : measureOn(device, timed, ...rest),
    destroy: compute.destroy,
  };
}
