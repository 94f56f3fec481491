// The back end's memory on the device. Each buffer is kept from stamp to stamp, and replaced only by a larger one.
import {write} from "../job.js";
import {type BufferName, JOB_FIELDS, USAGE} from "../program.js";
import type {KernelTable} from "./kernel.js";
import type {GpuWork} from "./work.js";

/** No binding may be smaller than one element of its array. */
const LEAST_BYTES = 256;

export class Buffers {
  /** The most bytes that a buffer can have. */
  readonly limit: number;
  readonly uniform: GPUBuffer;
  readonly #device: GPUDevice;
  readonly #work: GpuWork;
  /** The queue runs one stamp after another, so they all share these. */
  readonly #storage = new Map<BufferName, GPUBuffer>();
  readonly #tableKeys = new Map<BufferName, unknown>();
  /** Each stamp that is on its way back has a staging buffer to itself. These are the others. */
  readonly #idle: GPUBuffer[] = [];

  constructor(device: GPUDevice, work: GpuWork) {
    [this.#device, this.#work] = [device, work];
    this.limit = Math.min(device.limits.maxStorageBufferBindingSize, device.limits.maxBufferSize);
    this.uniform = this.#create(4 * JOB_FIELDS.length, USAGE.UNIFORM | USAGE.COPY_DST);
  }

  storage(name: BufferName, bytes = 0): GPUBuffer {
    const buffer = this.#atLeast(this.#storage.get(name), bytes, USAGE.STORAGE | USAGE.COPY_DST | USAGE.COPY_SRC);
    this.#storage.set(name, buffer);
    return buffer;
  }

  upload(buffer: GPUBuffer, data: ArrayBufferView): void {
    write(this.#device, buffer, data);
    this.#work.bytesUploaded += data.byteLength;
  }

  loadTable(name: BufferName, {key, make}: KernelTable): void {
    if (this.#tableKeys.get(name) === key) return;
    const data = make();
    this.upload(this.storage(name, data.byteLength), data);
    this.#tableKeys.set(name, key);
  }

  takeStaging(bytes: number): GPUBuffer {
    return this.#atLeast(this.#idle.pop(), bytes, USAGE.MAP_READ | USAGE.COPY_DST);
  }

  giveBack(staging: GPUBuffer): void {
    this.#idle.push(staging);
  }

  destroy(): void {
    for (const buffer of [this.uniform, ...this.#storage.values(), ...this.#idle]) buffer.destroy();
  }

  /** Work that has been submitted keeps the old buffer alive for as long as it needs it. */
  #atLeast(old: GPUBuffer | undefined, bytes: number, usage: number): GPUBuffer {
    if (old && old.size >= bytes) return old;
    old?.destroy();
    return this.#create(bytes, usage);
  }

  /** A quarter is added, so that slightly larger stamps fit too. */
  #create(bytes: number, usage: number): GPUBuffer {
    this.#work.buffersMade++;
    const size = Math.min(LEAST_BYTES * Math.max(1, Math.ceil((1.25 * bytes) / LEAST_BYTES)), this.limit);
    return this.#device.createBuffer({size, usage});
  }
}
