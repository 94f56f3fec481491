import type {Devices} from "./timing.js";

/** The fastest device that `navigator.gpu`, or Dawn's equivalent in Node, offers, with timer queries if it has them. */
export async function requestDevice(gpu: GPU | undefined): Promise<GPUDevice | undefined> {
  const adapter = await gpu?.requestAdapter({powerPreference: "high-performance"});
  return adapter?.requestDevice({requiredFeatures: adapter.features.has("timestamp-query") ? ["timestamp-query"] : []});
}

/** What a page or a worker can time, and a sentence for each thing that it cannot. */
export async function browserDevices(gpu: GPU | undefined): Promise<Devices & {missing: string[]}> {
  const attributes = {antialias: false, depth: false, powerPreference: "high-performance"};
  const gl = new OffscreenCanvas(1, 1).getContext("webgl2", attributes);
  const device = await requestDevice(gpu).catch(() => undefined);
  const missing = [
    gl ? [] : "This browser offers no WebGL 2, so the thesis's table cannot be measured.",
    device ? [] : "This browser offers no WebGPU, so the compute kernels and their switches cannot be measured.",
  ];
  return {gl, device, missing: missing.flat()};
}
