// One stamp's buffers on the GPU, and the three things to do with them: upload, draw and read.
import {GpuError} from "../../gl/errors.js";
import {type BufferName, buffersOf, JOB_FIELDS, type JobNumbers, type Program, USAGE} from "./program.js";

export interface ComputeJob {
  upload(): void;
  /** Adds the kernel's passes to the commands. Without `shade`, only those that touch no pixel. */
  draw(commands: GPUCommandEncoder, shade?: boolean, timestampWrites?: GPUComputePassTimestampWrites): void;
  /** The grey levels that have been drawn by now, top row first. More may be drawn while this waits. */
  read(into: Uint8Array): Promise<void>;
  /** As `BuiltInMethod.micropixels` gives them, for the whole stamp. */
  readMasks(): Promise<Uint32Array>;
  destroy(): void;
}

export function storage(device: GPUDevice, bytes: number): GPUBuffer {
  const limit = Math.min(device.limits.maxStorageBufferBindingSize, device.limits.maxBufferSize);
  if (bytes > limit) {
    throw new GpuError(
      `This stamp needs a buffer of ${bytes} bytes, and WebGPU here allows ${limit}. Use smaller stamps.`,
    );
  }
  return device.createBuffer({size: Math.max(bytes, 16), usage: USAGE.STORAGE | USAGE.COPY_DST | USAGE.COPY_SRC});
}

export function write(
  device: GPUDevice,
  buffer: GPUBuffer,
  {buffer: data, byteOffset, byteLength}: ArrayBufferView,
): void {
  device.queue.writeBuffer(buffer, 0, data, byteOffset, byteLength);
}

export function submit(device: GPUDevice, record: (commands: GPUCommandEncoder) => void): void {
  const commands = device.createCommandEncoder();
  record(commands);
  device.queue.submit([commands.finish()]);
}

/** Copies a buffer's `rows` rows into an array, without their padding. `spare` holds idle staging buffers of its size. */
export async function readRows(
  device: GPUDevice,
  source: GPUBuffer,
  rows: number,
  stride: number,
  into: Uint8Array,
  spare: GPUBuffer[],
) {
  const staging = spare.pop() ?? device.createBuffer({size: source.size, usage: USAGE.MAP_READ | USAGE.COPY_DST});
  submit(device, (commands) => commands.copyBufferToBuffer(source, 0, staging, 0, source.size));
  await staging.mapAsync(USAGE.MAP_READ).catch((error: Error) => {
    throw new GpuError(`WebGPU gave no result: ${error.message}`);
  });
  const bytes = new Uint8Array(staging.getMappedRange(), 0, rows * stride);
  const wanted = into.length / rows;
  if (wanted === stride) into.set(bytes);
  else for (let row = 0; row < rows; row++) into.set(bytes.subarray(row * stride, row * stride + wanted), row * wanted);
  staging.unmap();
  spare.push(staging);
}

export interface JobParts {
  readonly numbers: JobNumbers;
  readonly records: Int32Array;
  readonly program: Program;
  readonly pipelines: readonly GPUComputePipeline[];
  /** The buffers that outlive the job. */
  readonly tables: Partial<Record<BufferName, GPUBuffer>>;
}

export function createJob(device: GPUDevice, {numbers, records, program, pipelines, tables}: JobParts): ComputeJob {
  const {width, height, shift} = numbers;
  const stride = 4 * Math.ceil((width >> shift) / 4);
  const sizes = {...program.scratch, records: records.byteLength, levels: stride * (height >> shift)};
  const own = Object.entries(sizes).map(([name, bytes]) => [name, storage(device, bytes)] as const);
  const buffers = {...tables, ...Object.fromEntries(own)} as Record<BufferName, GPUBuffer>;
  const header = Int32Array.from(JOB_FIELDS, (field) => numbers[field]);
  const uniform = device.createBuffer({size: 16 * Math.ceil(header.length / 4), usage: USAGE.UNIFORM | USAGE.COPY_DST});
  const groups = program.passes.map((pass, i) => {
    const bound = [uniform, ...buffersOf(pass).map((name) => buffers[name])];
    const entries = bound.map((buffer, binding) => ({binding, resource: {buffer}}));
    return device.createBindGroup({layout: pipelines[i].getBindGroupLayout(0), entries});
  });
  const spare: Record<"levels" | "masks", GPUBuffer[]> = {levels: [], masks: []};
  return {
    upload() {
      write(device, uniform, header);
      write(device, buffers.records, records);
    },
    draw(commands, shade = true, timestampWrites = undefined) {
      commands.clearBuffer(buffers[program.cleared]);
      const encoder = commands.beginComputePass({timestampWrites});
      for (const [i, {shades, workgroups}] of program.passes.entries()) {
        if ((shades && !shade) || workgroups[0] === 0) continue;
        encoder.setPipeline(pipelines[i]);
        encoder.setBindGroup(0, groups[i]);
        encoder.dispatchWorkgroups(...workgroups);
      }
      encoder.end();
    },
    read: (into) => readRows(device, buffers.levels, height >> shift, stride, into, spare.levels),
    async readMasks() {
      const words = new Uint32Array(2 * width * height);
      await readRows(
        device,
        buffers.masks,
        height,
        buffers.masks.size / height,
        new Uint8Array(words.buffer),
        spare.masks,
      );
      return words;
    },
    destroy() {
      for (const buffer of [uniform, ...own.map(([, buffer]) => buffer), ...spare.levels, ...spare.masks])
        buffer.destroy();
    },
  };
}
