// WebGPU in Node, from the optional package `webgpu`, which is Chromium's implementation (Dawn).
import {type GpuBackend, type GpuBackendOptions, openGpuBackend} from "../lib/raster/backends/webgpu.js";
import {GpuError} from "../lib/raster/gl/errors.js";

export const NO_ADAPTER =
  "Install your GPU's driver; on Linux that is its Vulkan driver and the loader, such as mesa-vulkan-drivers and libvulkan1.";

/** A device stops working once the object that it came from has been collected, so this one is kept. */
let dawn: Promise<GPU> | undefined;

/** What `navigator.gpu` is in a browser. */
export function nodeGpu(): Promise<GPU> {
  // By a variable, so that neither the compiler nor a bundler needs the package.
  const name = "webgpu";
  dawn ??= import(name).then(
    ({create}) => create([]),
    ({code, message}: NodeJS.ErrnoException) => {
      throw new GpuError(
        code === "ERR_MODULE_NOT_FOUND"
          ? "The GPU back end needs the package webgpu, which is optional as it takes 132 MB. Install it beside Micropixel: npm install webgpu"
          : `The package webgpu does not load on this system: ${message.split("\n")[0]}`,
      );
    },
  );
  return dawn;
}

export async function openNodeGpu(options: GpuBackendOptions): Promise<GpuBackend> {
  return openGpuBackend(await nodeGpu(), options, NO_ADAPTER);
}
