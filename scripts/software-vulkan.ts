// Lets the package webgpu run on a Linux machine that has no GPU.
import {existsSync} from "node:fs";

/** Debian's Chromium and Google's Chrome each bring SwiftShader, a Vulkan driver that runs on the CPU. */
const DRIVERS = ["/usr/lib/chromium", "/opt/google/chrome"].map((folder) => `${folder}/vk_swiftshader_icd.json`);

/** Adds it to the drivers that Vulkan's loader (libvulkan1) knows. A real GPU is still preferred. Call it first. */
export function offerSoftwareVulkan(): void {
  const driver = DRIVERS.find(existsSync);
  if (driver) process.env.VK_ADD_DRIVER_FILES ??= driver;
}
