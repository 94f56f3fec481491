// rect-mask and trap-mask as WebGPU compute kernels, which stand in for the thesis's CUDA.
import {InputError} from "../../../base/errors.js";
import {MAX_STAMP_SIDE} from "../../engine/sources.js";
import {GpuError} from "../../gl/errors.js";
import {edgeTable} from "../../methods/shared/mask/gather.js";
import type {MaskSettings} from "../../methods/shared/mask/model.js";
import {slopeTable} from "../../methods/shared/mask/slopes.js";
import {type ComputeJob, createJob, storage, write} from "./job.js";
import {type ComputePass, compile, type JobNumbers, NO_NUMBERS, sourceOf} from "./program.js";
import type {Packed} from "./records.js";
import {type ScatterKernel, scatterProgram} from "./scatter.js";
import {tiledProgram} from "./tiled.js";

export type Kernel = ScatterKernel | "tiled";
export const KERNELS: readonly Kernel[] = ["per-block", "coalesced", "per-primitive", "tiled"];

export interface JobOptions {
  readonly kernel: Kernel;
  readonly settings: MaskSettings;
  /** The job is for `readMasks`, and not for `read`. */
  readonly masks?: boolean;
}

export interface Compute {
  job(stamp: Packed, options: JobOptions): Promise<ComputeJob>;
  /** Frees the tables and the cells. */
  destroy(): void;
}

function numbersOf({width, height, layout}: Packed, {supersample, edges, angles, distances}: MaskSettings): JobNumbers {
  return {
    ...NO_NUMBERS,
    ...layout,
    width: width * supersample,
    height: height * supersample,
    shift: Math.log2(supersample),
    rounding: edges.rounding,
    cornerTables: Number(edges.flips !== undefined),
    angles,
    distances,
  };
}

export function createCompute(device: GPUDevice): Compute {
  const pipelines = new Map<string, Promise<GPUComputePipeline>>();
  const tables = new Map<unknown, GPUBuffer>();

  function pipelineOf(pass: ComputePass): Promise<GPUComputePipeline> {
    if (Math.max(...pass.workgroups) > device.limits.maxComputeWorkgroupsPerDimension) {
      throw new GpuError("This stamp has more primitives than WebGPU here takes at once. Use smaller stamps.");
    }
    const pipeline = pipelines.get(sourceOf(pass)) ?? compile(device, pass);
    pipelines.set(sourceOf(pass), pipeline);
    return pipeline;
  }

  function table(key: unknown, make: () => ArrayBufferView): GPUBuffer {
    const known = tables.get(key);
    if (known) return known;
    const data = make();
    const buffer = storage(device, data.byteLength);
    write(device, buffer, data);
    tables.set(key, buffer);
    return buffer;
  }

  return {
    async job(stamp, {kernel, settings, masks = false}) {
      const numbers = numbersOf(stamp, settings);
      const sloped = numbers.count > numbers.rects;
      if (Math.max(stamp.width, stamp.height) > MAX_STAMP_SIDE) {
        throw new InputError(`The kernels draw stamps of up to ${MAX_STAMP_SIDE} pixels a side. Use smaller stamps.`);
      }
      if (sloped && kernel !== "tiled") {
        throw new InputError(`The ${kernel} kernel draws only rectangles. Choose the tiled one.`);
      }
      const program =
        kernel === "tiled" ? tiledProgram(numbers, stamp.code, masks) : scatterProgram(kernel, numbers, stamp.code);
      const slopes = sloped ? slopeTable(settings) : undefined;
      return createJob(device, {
        numbers,
        records: stamp.numbers,
        program,
        pipelines: await Promise.all(program.passes.map(pipelineOf)),
        tables: {
          edges: table(settings.edges, () => edgeTable(settings.edges)),
          slopes: table(slopes?.key, () => slopes?.words ?? new Int32Array(0)),
          cells: table(stamp.cells, () => stamp.cells ?? new Int32Array(0)),
        },
      });
    },
    destroy() {
      for (const buffer of tables.values()) buffer.destroy();
      tables.clear();
    },
  };
}
