import {packCompact} from "../../raster/backends/webgpu/compact-records.js";
import {createCompute} from "../../raster/backends/webgpu/compute.js";
import {type ComputeJob, readRows, submit} from "../../raster/backends/webgpu/job.js";
import {packPlaced} from "../../raster/backends/webgpu/placed-records.js";
import {USAGE} from "../../raster/backends/webgpu/program.js";
import {type Packed, packFlat} from "../../raster/backends/webgpu/records.js";
import {isSoftware} from "../../raster/gl/webgl2.js";
import {configure} from "../../raster/methods/index.js";
import {maskSettings} from "../../raster/methods/shared/mask/mask-cpu.js";
import {type Case, isOn, optionsOf} from "./cases.js";
import {type Device, measureOn, type Timer} from "./measure.js";

const settingsOf = (timed: Case) => maskSettings(configure(optionsOf(timed)).settings);

export function webgpuTimer(gpu: GPUDevice): Timer {
  const compute = createCompute(gpu);
  const jobs: ComputeJob[] = [];
  /** While the timer runs, all draws go into one list of commands, so that the GPU never waits for the CPU. */
  let timedCommands: GPUCommandEncoder | undefined;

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
        draw: (shade) =>
          timedCommands ? job.draw(timedCommands, shade) : submit(gpu, (commands) => job.draw(commands, shade)),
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
        commands.beginComputePass({timestampWrites: {querySet, beginningOfPassWriteIndex: 0}}).end();
        timedCommands = commands;
        draws();
        timedCommands = undefined;
        commands.beginComputePass({timestampWrites: {querySet, endOfPassWriteIndex: 1}}).end();
        commands.resolveQuerySet(querySet, 0, 2, resolved, 0);
      });
      const [times, staging]: [BigInt64Array, GPUBuffer[]] = [new BigInt64Array(2), []];
      await readRows(gpu, resolved, 1, 16, new Uint8Array(times.buffer), staging);
      for (const resource of [querySet, resolved, ...staging]) resource.destroy();
      return times[0] > 0n && times[1] >= times[0] ? Number(times[1] - times[0]) / 1e6 : undefined;
    },
  };

  const {vendor, architecture, description, isFallbackAdapter} = gpu.adapterInfo ?? {};
  const renderer = description || [vendor, architecture].filter(Boolean).join(" ") || "an unnamed device";
  return {
    renderer,
    software: isFallbackAdapter || isSoftware(`${architecture} ${description}`),
    measure: (...args) => measureOn(device, ...args),
    destroy: compute.destroy,
  };
}
