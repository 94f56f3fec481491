import {requestDevice} from "../../raster/backends/webgpu/device.js";
import type {Devices} from "./timing.js";

/** What a page or a worker can time, and a sentence for each thing that it cannot. */
export async function browserDevices(gpu: GPU | undefined): Promise<Devices & {missing: string[]}> {
  const attributes = {antialias: false, depth: false, powerPreference: "high-performance"};
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2", attributes);
  const device = await requestDevice(gpu).catch(() => undefined);
  const missing = [
    gl ? [] : "This browser offers no WebGL 2, so the thesis's table cannot be measured.",
    device
      ? []
      : "This browser offers no WebGPU, so the compute kernels, their switches and the GPU back end cannot be measured.",
  ];
  return {gl, device, missing: missing.flat()};
}
