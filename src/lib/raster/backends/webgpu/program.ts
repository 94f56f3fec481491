// What a compute kernel is made of: passes of WGSL over named buffers.
import {ShaderError} from "../../gl/errors.js";

/** The numbers that every pass can read as `job.name`. Sizes are in sub-pixels. */
export const JOB_FIELDS = [
  ...["width", "height", "shift", "rounding", "cornerTables", "angles", "distances"],
  // Of the records: see records.ts.
  ...["rects", "count", "looseRects", "looseTraps", "trapsAt", "rectRunsAt", "trapRunsAt", "end", "pixel"],
  // Of the back end: see render/tiles.ts and render/area-shades.ts.
  ...["partLeft", "partBottom", "partWidth", "partHeight", "firstTile", "floats", "serial", "bilinear", "cornerCases"],
] as const;

export type JobNumbers = Record<(typeof JOB_FIELDS)[number], number>;

export const NO_NUMBERS = Object.fromEntries(JOB_FIELDS.map((field) => [field, 0])) as JobNumbers;

type TableName = "cells" | "edges" | "slopes" | "shades";
type ScratchName = "boxes" | "sides" | "traps" | "spans" | "bins" | "lists" | "masks";
export type BufferName = TableName | ScratchName | "records" | "levels";

export interface PassCode {
  /** WGSL with an entry point `main`. Its buffers are declared for it, as arrays of the given elements. */
  readonly code: string;
  readonly reads: Partial<Record<BufferName, string>>;
  readonly writes: Partial<Record<BufferName, string>>;
}

export interface ComputePass extends PassCode {
  readonly workgroups: readonly [x: number, y: number];
  /** Whether it touches pixels. The run without drawing leaves such passes out. */
  readonly shades: boolean;
}

export interface Program {
  /** Bytes of the buffers that it works in. */
  readonly scratch: Partial<Record<BufferName, number>>;
  /** The one of them that must start as zeros. */
  readonly cleared: BufferName;
  readonly passes: readonly ComputePass[];
}

/** WebGPU's flags. Only browsers have them as globals. */
export const USAGE = {MAP_READ: 1, COPY_SRC: 4, COPY_DST: 8, UNIFORM: 64, STORAGE: 128, QUERY_RESOLVE: 512};
const COMPUTE_STAGE = 4;

/** A pass's buffers in the order of their bindings, which start at 1. */
export function buffersOf({reads, writes}: PassCode): BufferName[] {
  return [...Object.keys(reads), ...Object.keys(writes)] as BufferName[];
}

export function sourceOf(pass: PassCode): string {
  const declarations = buffersOf(pass).map((name, i) => {
    const [access, element] = name in pass.reads ? ["read", pass.reads[name]] : ["read_write", pass.writes[name]];
    return `@group(0) @binding(${i + 1}) var<storage, ${access}> ${name}: array<${element}>;`;
  });
  return `struct Job { ${JOB_FIELDS.map((field) => `${field}: i32`).join(", ")} }
@group(0) @binding(0) var<uniform> job: Job;
${declarations.join("\n")}
${pass.code}`;
}

export function compile(device: GPUDevice, pass: PassCode): Promise<GPUComputePipeline> {
  const types = buffersOf(pass).map(
    (name): GPUBufferBindingType => (name in pass.reads ? "read-only-storage" : "storage"),
  );
  const entries = (["uniform", ...types] as const).map((type, binding) => ({
    binding,
    visibility: COMPUTE_STAGE,
    buffer: {type},
  }));
  return device
    .createComputePipelineAsync({
      layout: device.createPipelineLayout({bindGroupLayouts: [device.createBindGroupLayout({entries})]}),
      compute: {module: device.createShaderModule({code: sourceOf(pass)}), entryPoint: "main"},
    })
    .catch((error: Error) => {
      throw new ShaderError(error.message);
    });
}
