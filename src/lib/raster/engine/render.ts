import {InputError} from "../../base/errors.js";
import type {Coverage, GreyMap} from "../../base/grey-map.js";
import {fracture} from "../../geometry/fracture.js";
import type {Primitives} from "../../geometry/primitives.js";
import type {Shapes} from "../../layout/shapes.js";
import {methodNamed, methods} from "../methods/index.js";
import type {Method} from "../methods/method.js";
import {resolveSettings, type Settings} from "../methods/parameters.js";

/** A method and its parameters. Those that the method does not have are ignored. */
export interface RenderOptions extends Partial<Settings> {
  /** Default: "exact". */
  readonly method?: string;
  /** Whether to remove overlap first. Default: only for methods that would count it twice. `exact` always does. */
  readonly merge?: boolean;
  /** Float32 coverage 0..1 rather than grey levels 0..64. */
  readonly float?: boolean;
}

/** The thesis's methods hold coordinates in 32 bits: 16 for the fraction, 2 for supersampling and 12 for the pixel. */
export const MAX_STAMP_SIDE = 4096;
/** `exact` on the CPU has no limit on a side, only on the size of the array that it returns. */
const MAX_PIXELS = 2 ** 30;

/** The method that the options name, and its checked settings. */
export function configure(options: RenderOptions = {}): {method: Method; settings: Settings} {
  const method = methodNamed(options.method ?? "exact");
  return {method, settings: resolveSettings(method.parameters, options)};
}

/** Whether the method gets merged shapes under these options. */
export function merges(options: RenderOptions = {}): boolean {
  const method = methodNamed(options.method ?? "exact");
  return method.direct !== undefined || (options.merge ?? method.disjoint);
}

/** Fractures shapes as the method needs them. The result can be cloned to another thread, and rendered many times. */
export function prepare(shapes: Shapes, options: RenderOptions = {}): Primitives {
  const primitives = fracture(shapes, {merge: merges(options)});
  checkPrimitives(methodNamed(options.method ?? "exact"), primitives);
  return primitives;
}

/** Refuses geometry that a method cannot draw. */
export function checkPrimitives(method: Method, {width, height, traps}: Primitives): void {
  if (Math.max(width, height) > MAX_STAMP_SIDE) {
    throw new InputError(
      `A stamp of ${width}×${height} pixels is past the limit of ${MAX_STAMP_SIDE} a side for ${method.name}. Use smaller stamps.`,
    );
  }
  if (method.accepts === "rectangles" && traps.length > 0) {
    const others = methods.filter((m) => m.accepts === "trapezoids").map((m) => m.name);
    throw new InputError(
      `${method.name} draws only axis-aligned rectangles, but this layer has sloped edges here. Choose one of: ${others.join(", ")}.`,
    );
  }
}

/** Renders one stamp on the CPU, from its shapes or from what `prepare` made of them. */
export function render(stamp: Shapes | Primitives, options: RenderOptions & {float: true}): Coverage;
export function render(stamp: Shapes | Primitives, options?: RenderOptions & {float?: false}): GreyMap<Uint8Array>;
export function render(stamp: Shapes | Primitives, options?: RenderOptions): GreyMap;
export function render(stamp: Shapes | Primitives, options: RenderOptions = {}): GreyMap {
  const {width, height} = stamp;
  if (!(Number.isInteger(width) && Number.isInteger(height) && width > 0 && height > 0)) {
    throw new InputError(`A stamp is a whole number of pixels wide and high, not ${width}×${height}.`);
  }
  if (width * height > MAX_PIXELS) {
    throw new InputError(`A stamp of ${width}×${height} pixels is past the limit of 2³⁰ pixels. Use smaller stamps.`);
  }
  const target = {width, height, values: new (options.float ? Float32Array : Uint8Array)(width * height)};
  renderInto(target, stamp, options);
  return target;
}

/** As `render`, into a map of the stamp's size that the caller reuses. The map's array decides the kind of values. */
export function renderInto(target: GreyMap, stamp: Shapes | Primitives, options: RenderOptions = {}): void {
  const {method, settings} = configure(options);
  if ("traps" in stamp) {
    checkPrimitives(method, stamp);
    method.cpu(stamp, settings, target);
  } else if (method.direct) method.direct(stamp, target);
  else if (!method.shortcut?.(stamp, merges(options), target)) method.cpu(prepare(stamp, options), settings, target);
}
