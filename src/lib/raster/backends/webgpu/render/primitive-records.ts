import type {Primitives} from "../../../../geometry/primitives.js";
import {packFlat} from "../records.js";
import type {Geometry, Items} from "./kernel.js";

/** The thesis's records, with the stamp's size in sub-pixels. */
export function packPrimitives(geometry: Geometry, supersample: number): Items {
  const {numbers, layout, width, height} = packFlat(geometry as Primitives);
  return {records: numbers, numbers: {...layout, width: width * supersample, height: height * supersample}};
}
