import {InputError} from "../../base/errors.js";
import {clip} from "./clip/clip.js";
import {exact} from "./exact/exact.js";
import type {BuiltInMethod} from "./method.js";
import type {Settings} from "./parameters.js";
import {DEFAULT_SETTINGS, valuesOf} from "./parameters.js";
import {quad} from "./quad/quad.js";
import {quadTable} from "./quad-table/quad-table.js";
import {rect} from "./rect/rect.js";
import {rectDither} from "./rect-dither/rect-dither.js";
import {rectDitherTable} from "./rect-dither-table/rect-dither-table.js";
import {rectMask} from "./rect-mask/rect-mask.js";
import {trapMask} from "./trap-mask/trap-mask.js";
import {trapTable} from "./trap-table/trap-table.js";

/** The registry: ours first, then in the order of the thesis's chapter 5. */
export const methods: readonly BuiltInMethod[] = [
  exact,
  clip,
  rect,
  quad,
  quadTable,
  trapTable,
  rectDither,
  rectDitherTable,
  rectMask,
  trapMask,
];

/** Wherever a method is named, this name asks for a recording instead. */
export const RECORDED = "recorded";

/** The names that the option `method` takes. */
export const methodNames: readonly string[] = [...methods.map(({name}) => name), RECORDED];

export function methodNamed(name: string): BuiltInMethod {
  const method = methods.find((m) => m.name === name);
  if (method) return method;
  throw new InputError(`There is no method "${name}". Choose one of: ${methodNames.join(", ")}.`);
}

/** One of our methods by its name, and any of its parameters. */
export interface BuiltInOptions extends Partial<Settings> {
  readonly method?: string;
  readonly merge?: boolean;
}

/** One of our methods and its checked settings, for code that looks inside it. To render, use the engine. */
export function configure(options: BuiltInOptions = {}) {
  const method = methodNamed(options.method ?? "exact");
  const settings: Settings = {...DEFAULT_SETTINGS, ...valuesOf(method.parameters, options)};
  return {method, settings};
}
