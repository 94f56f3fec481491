// One part's way through the GPU: upload, bin, shade and read back.
import type {GreyMap} from "../../../../base/grey-map.js";
import {GpuError} from "../../../gl/errors.js";
import {submit} from "../job.js";
import {type BufferName, buffersOf, compile, JOB_FIELDS, type JobNumbers, NO_NUMBERS, USAGE} from "../program.js";
import {Buffers} from "./buffers.js";
import type {Items, TileKernel} from "./kernel.js";
import {type Part, sizeOf} from "./parts.js";
import {binBytes, HARD, LIST_BYTES, passesOf, REPORT, THREADS, TILE} from "./tiles.js";
import type {GpuWork} from "./work.js";

/**
 * A driver resets a GPU that spends about two seconds on one submission. The work on a tile is bounded, so these bound
 * that of the shading and of the binning. Supersampled tiles cost more, and fewer go at once.
 */
const MOST_TILES = 2048;
const MOST_ITEMS = 2 ** 20;

interface Pass {
  readonly pipeline: GPUComputePipeline;
  readonly bindings: readonly BufferName[];
}

/** A kernel's two passes, compiled. */
export type Passes = readonly [bin: Pass, shade: Pass];

export interface Drawing {
  readonly kernel: TileKernel;
  readonly part: Part;
  readonly items: Items;
  /** Of the whole stamp. */
  readonly target: GreyMap;
}

/** Where things lie in `levels`, in bytes. */
function outputOf({part, target}: Drawing) {
  const {width, height, columns, rows} = sizeOf(part);
  const stride = 4 * Math.ceil((width * target.values.BYTES_PER_ELEMENT) / 4);
  const reportsAt = stride * height;
  const serialAt = reportsAt + 4 * REPORT.words * columns * rows;
  return {stride, reportsAt, serialAt, bytes: serialAt + 4};
}

function bytesOf(drawing: Drawing): Map<BufferName, number> {
  const {columns, rows} = sizeOf(drawing.part);
  const {records, numbers} = drawing.items;
  const perItem = Object.entries({...drawing.kernel.itemBytes, spans: 16}) as [BufferName, number][];
  return new Map(perItem.map(([name, bytes]) => [name, bytes * numbers.count]))
    .set("records", records.byteLength)
    .set("bins", binBytes(columns, rows, numbers.count))
    .set("levels", outputOf(drawing).bytes);
}

export class PartDrawer {
  readonly #device: GPUDevice;
  readonly #work: GpuWork;
  readonly #buffers: Buffers;
  readonly #compiled = new Map<string, Promise<Passes>>();
  #serial = 0;

  constructor(device: GPUDevice, work: GpuWork) {
    [this.#device, this.#work, this.#buffers] = [device, work, new Buffers(device, work)];
  }

  compile(kernel: TileKernel): Promise<Passes> {
    const known = this.#compiled.get(kernel.name);
    if (known) return known;
    const [bin, shade] = passesOf(kernel).map(async (pass) => ({
      pipeline: await compile(this.#device, pass),
      bindings: buffersOf(pass),
    }));
    const passes = Promise.all([bin, shade]);
    this.#compiled.set(kernel.name, passes);
    return passes;
  }

  /** Whether a drawing is within the device's limits. */
  fits(drawing: Drawing): boolean {
    const mostItems = Math.min(MOST_ITEMS, THREADS * this.#device.limits.maxComputeWorkgroupsPerDimension);
    return drawing.items.numbers.count <= mostItems && Math.max(...bytesOf(drawing).values()) <= this.#buffers.limit;
  }

  /** Submits at once, and fills the target when the pixels are back. Gives the tiles that the GPU gave up. */
  async draw(drawing: Drawing, passes: Passes): Promise<number[]> {
    const output = outputOf(drawing);
    const serial = ++this.#serial;
    for (const filter of ["validation", "out-of-memory"] as const) this.#device.pushErrorScope(filter);
    const staging = this.#buffers.takeStaging(output.bytes);
    this.#submit(drawing, passes, serial, staging);
    const scopes = [this.#device.popErrorScope(), this.#device.popErrorScope()];
    const mapped = staging.mapAsync(USAGE.MAP_READ, 0, output.bytes);
    const failure = await Promise.all([...scopes, mapped].map((step) => step.catch((error: Error) => error)));
    try {
      const {message} = failure.find(Boolean) ?? {};
      if (message !== undefined) throw new GpuError(message);
      const result = staging.getMappedRange(0, output.bytes);
      if (new Uint32Array(result, output.serialAt, 1)[0] !== serial) throw new GpuError("It gave no result.");
      this.#work.bytesRead += output.bytes;
      storePixels(result, output.stride, drawing);
      return this.#readReports(new Uint32Array(result.slice(output.reportsAt, output.serialAt)));
    } finally {
      if (staging.mapState === "mapped") staging.unmap();
      this.#buffers.giveBack(staging);
    }
  }

  destroy(): void {
    this.#buffers.destroy();
  }

  #submit(drawing: Drawing, [bin, shade]: Passes, serial: number, staging: GPUBuffer): void {
    const {kernel, items, part, target} = drawing;
    const [device, buffers] = [this.#device, this.#buffers];
    const sizes = bytesOf(drawing);
    for (const [name, bytes] of sizes) buffers.storage(name, bytes);
    for (const [name, table] of Object.entries(kernel.tables ?? {})) buffers.loadTable(name as BufferName, table);
    buffers.upload(buffers.storage("records"), items.records);

    const {width, height, columns, rows} = sizeOf(part);
    const numbers: JobNumbers = {
      ...NO_NUMBERS,
      ...kernel.numbers,
      ...items.numbers,
      ...{partLeft: part.corner[0], partBottom: part.corner[1], partWidth: width, partHeight: height},
      floats: Number(target.values instanceof Float32Array),
      serial,
    };
    const tiles = columns * rows;
    const allowed = Math.min(device.limits.maxComputeWorkgroupsPerDimension, Math.floor(buffers.limit / LIST_BYTES));
    const atOnce = Math.min(tiles, MOST_TILES >> numbers.shift, allowed);
    buffers.storage("lists", atOnce * LIST_BYTES);
    for (let firstTile = 0; firstTile < tiles; firstTile += atOnce) {
      numbers.firstTile = firstTile;
      buffers.upload(
        buffers.uniform,
        Int32Array.from(JOB_FIELDS, (field) => numbers[field]),
      );
      submit(device, (commands) => {
        if (firstTile === 0) {
          commands.clearBuffer(buffers.storage("bins"), 0, sizes.get("bins"));
          this.#dispatch(commands, bin, Math.ceil(numbers.count / THREADS));
        }
        this.#dispatch(commands, shade, Math.min(atOnce, tiles - firstTile));
        const isLast = firstTile + atOnce >= tiles;
        if (isLast) commands.copyBufferToBuffer(buffers.storage("levels"), 0, staging, 0, outputOf(drawing).bytes);
      });
    }
  }

  #dispatch(commands: GPUCommandEncoder, {pipeline, bindings}: Pass, workgroups: number): void {
    const bound = [this.#buffers.uniform, ...bindings.map((name) => this.#buffers.storage(name))];
    const entries = bound.map((buffer, binding) => ({binding, resource: {buffer}}));
    const pass = commands.beginComputePass();
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, this.#device.createBindGroup({layout: pipeline.getBindGroupLayout(0), entries}));
    pass.dispatchWorkgroups(workgroups);
    pass.end();
    this.#work.dispatches++;
  }

  #readReports(reports: Uint32Array): number[] {
    const work = this.#work;
    const hard: number[] = [];
    for (let at = 0; at < reports.length; at += REPORT.words) {
      const listed = reports[at + REPORT.listed];
      const visits = reports[at + REPORT.visits];
      if (visits === HARD) hard.push(at / REPORT.words);
      else if (listed > 0) {
        work.tiles++;
        work.shapesListed += listed * TILE * TILE;
        work.shapesVisited += visits;
      }
    }
    return hard;
  }
}

function storePixels(result: ArrayBuffer, stride: number, {part, target}: Drawing): void {
  const {width, height} = sizeOf(part);
  const {buffer, byteOffset, byteLength, BYTES_PER_ELEMENT: size} = target.values;
  const [from, to] = [new Uint8Array(result, 0, stride * height), new Uint8Array(buffer, byteOffset, byteLength)];
  const [left, , , top] = part.box;
  const first = ((target.height - top) * target.width + left) * size;
  if (width === target.width && stride === width * size) to.set(from, first);
  else {
    for (let row = 0; row < height; row++) {
      to.set(from.subarray(row * stride, row * stride + width * size), first + row * target.width * size);
    }
  }
}
