// Opens the back end that a command's flags ask for.
import {InputError} from "../lib/base/errors.js";
import type {GpuBackend} from "../lib/raster/backends/webgpu.js";
import type {BackendFlags} from "./backend-flags.js";
import {warn} from "./input.js";

/** Lends the work the back end that the flags ask for, or none for the CPU. `own` are the user's methods that it will draw. */
export async function withBackend<Result>(
  {backend: name, software, quiet}: BackendFlags,
  own: readonly {readonly name: string}[] | undefined,
  work: (backend?: GpuBackend) => Promise<Result>,
): Promise<Result> {
  if (software && name !== "gpu") throw new InputError("--software needs --backend gpu.");
  if (name !== "gpu") return work();
  const {checkOnGpu, handOverText} = await import("../lib/raster/backends/webgpu.js");
  const {openNodeGpu} = await import("../node/gpu.js");
  own?.forEach(checkOnGpu);
  const backend = await openNodeGpu({software, onWarning: warn});
  if (backend.software) warn(`This is ${backend.name}.`);
  try {
    const result = await work(backend);
    if (!quiet) console.error(`Drawn by ${backend.name}. ${handOverText(backend.work)}`);
    return result;
  } finally {
    backend.destroy();
  }
}
