// Which kernel draws a pixel source, and from what.
import {InputError} from "../../../../base/errors.js";
import type {PixelSource} from "../../../engine/pixel-source.js";
import type {Stamp} from "../../../engine/stamp.js";
import {configure, methodNames} from "../../../methods/index.js";
import type {MethodFacts} from "../../../methods/method.js";
import {maskSettings} from "../../../methods/shared/mask/mask-cpu.js";
import {areaKernel} from "./area.js";
import {AREA_SHADES} from "./area-shades.js";
import {EXACT_KERNEL} from "./exact.js";
import type {Geometry, TileKernel} from "./kernel.js";
import {maskKernel} from "./mask.js";

/** Refuses a method of the user's. It cannot have the name of one of ours. */
export function checkOnGpu({name}: Pick<MethodFacts, "name">): void {
  if (methodNames.includes(name)) return;
  throw new InputError(
    `The GPU back end draws only Micropixel's own methods, and not ${name}. Render that on the CPU.`,
  );
}

export function kernelFor(source: PixelSource, stamp: Stamp): {kernel: TileKernel; geometry: Geometry} {
  checkOnGpu(source.facts);
  if (source.isExact) return {kernel: EXACT_KERNEL, geometry: stamp.shapes};
  const refusal = source.refusal(stamp);
  if (refusal) throw new InputError(refusal);
  const geometry = stamp.primitives(source.merge);
  const {method, settings} = configure({...source.settings, method: source.facts.name});
  if (!method.micropixels) return {kernel: areaKernel(method.name, AREA_SHADES[method.name], settings), geometry};
  return {kernel: maskKernel(maskSettings(settings, method.edgeScheme), geometry.traps.length > 0), geometry};
}
