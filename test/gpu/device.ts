// WebGPU for the tests: a GPU if there is one, and otherwise Chromium's software driver.
import {offerSoftwareVulkan} from "../../scripts/software-vulkan.js";
import {requestDevice} from "../../src/lib/raster/backends/webgpu/device.js";
import {nodeGpu} from "../../src/node/gpu.js";

offerSoftwareVulkan();

/** Absent where there is no adapter at all. The tests are then skipped, except under .ci/run. */
export const device = await nodeGpu().then(requestDevice, () => undefined);

if (!device) {
  const cure = "WebGPU has no adapter here. On Debian, install chromium and libvulkan1 for a software one.";
  if (process.env.MICROPIXEL_SKIP_NOTHING) throw new Error(cure);
  console.warn(`The tests of the GPU back end are skipped. ${cure}`);
}

/** A device that answers with some other members, such as lower limits. */
export function altered(real, members) {
  return new Proxy(real, {
    get: (_, name) => members[name] ?? (typeof real[name] === "function" ? real[name].bind(real) : real[name]),
  });
}
