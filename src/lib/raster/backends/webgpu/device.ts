import {deviceNamed, type Identity} from "../../gl/device-name.js";

/** The fastest device that `navigator.gpu`, or Dawn's equivalent in Node, offers, with timer queries if it has them. */
export async function requestDevice(gpu: GPU | undefined): Promise<GPUDevice | undefined> {
  const adapter = await gpu?.requestAdapter({powerPreference: "high-performance"});
  return adapter?.requestDevice({requiredFeatures: adapter.features.has("timestamp-query") ? ["timestamp-query"] : []});
}

export function identifyDevice({adapterInfo}: GPUDevice): Identity {
  const {vendor, architecture = "", device = "", description, isFallbackAdapter} = adapterInfo ?? {};
  // A browser puts the model in the description, if anywhere. Dawn puts the driver there, and the model in `device`.
  const model = device.startsWith("0x") ? "" : device.replaceAll("-", " ").trim();
  const described = model && description ? `${model} (${description})` : description;
  const {renderer, software} = deviceNamed(described || [vendor, architecture].filter(Boolean).join(" "));
  return {renderer, software: software || Boolean(isFallbackAdapter) || deviceNamed(architecture).software};
}
