import {InputError} from "../../base/errors.js";
import {recorded} from "../recording/recorded.js";
import {clip} from "./clip/clip.js";
import {exact} from "./exact/exact.js";
import type {Method} from "./method.js";
import {quad} from "./quad/quad.js";
import {quadTable} from "./quad-table/quad-table.js";
import {rect} from "./rect/rect.js";
import {rectDither} from "./rect-dither/rect-dither.js";
import {rectDitherTable} from "./rect-dither-table/rect-dither-table.js";
import {rectMask} from "./rect-mask/rect-mask.js";
import {trapMask} from "./trap-mask/trap-mask.js";
import {trapTable} from "./trap-table/trap-table.js";

/** The registry: ours first, then in the order of the thesis's chapter 5. */
export const methods: readonly Method[] = [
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
  recorded,
];

export const methodNames: readonly string[] = methods.map(({name}) => name);

export function methodNamed(name: string): Method {
  const method = methods.find((m) => m.name === name);
  if (method) return method;
  throw new InputError(`There is no method "${name}". Choose one of: ${methodNames.join(", ")}.`);
}
