// How one pixel came by its grey level.

import {LEVELS} from "../base/grey-map.js";
import {keepPrimitives, type Located, primitivesIn} from "../geometry/locate.js";
import {type Primitives, primitiveAt, type Trapezoid} from "../geometry/primitives.js";
import {configure, type RenderOptions} from "../raster/engine/render.js";
import {exact} from "../raster/methods/exact/exact.js";
import type {Step} from "../raster/methods/method.js";
import {countWord} from "../raster/methods/shared/mask/bits.js";
import {classify, PIXEL_KINDS, type PixelKind} from "./kinds.js";

/** What one primitive gives a pixel. */
export interface Part {
  readonly index: number;
  readonly primitive: Trapezoid;
  /** In grey levels: by the method, and its true area in the pixel. */
  readonly level: number;
  readonly exact: number;
  readonly debug: string;
  readonly steps: readonly Step[];
}

/** A pixel by a method's CPU model. */
export interface PixelModel {
  readonly parts: readonly Part[];
  /** The parts together: their sum, or the count of their ORed masks. */
  readonly level: number;
  readonly kind: PixelKind;
  /** As `Method.micropixels` gives them, for a method that has any. */
  readonly micropixels?: Uint32Array;
}

export function modelPixel(located: Located, options: RenderOptions, x: number, y: number): PixelModel {
  const {method, settings} = configure(options);
  const parts = primitivesIn(located, [x, y, x + 1, y + 1])
    .sort((a, b) => a - b)
    .map((index): Part => {
      const primitive = primitiveAt(located.primitives, index);
      const {coverage, debug, steps} = method.explain(primitive, x, y, settings);
      const area = exact.explain(primitive, x, y, settings).coverage;
      return {index, primitive, level: coverage * LEVELS, exact: area * LEVELS, debug, steps};
    })
    .filter((part) => part.level > 0 || part.exact > 0);
  const touching = keepPrimitives(
    located.primitives,
    parts.map(({index}) => index),
  );
  const kind = kindAt(touching, x, y);
  const grey = method.accepts === "recording" && settings.recording?.scale !== 8;
  const micropixels = grey ? undefined : method.micropixels?.(touching, settings, [x, y, x + 1, y + 1]);
  if (!micropixels) return {parts, kind, level: parts.reduce((sum, part) => sum + part.level, 0)};
  const lit = micropixels.reduce((sum, word) => sum + countWord(word), 0);
  return {parts, kind, micropixels, level: lit / settings.supersample ** 2};
}

function kindAt({rects, traps}: Primitives, x: number, y: number): PixelKind {
  const [kind] = classify({
    width: 1,
    height: 1,
    rects: rects.map((value, i) => value - (i % 2 ? y : x)),
    traps: traps.map((value, i) => value - (i % 6 < 2 ? y : x)),
  });
  return PIXEL_KINDS[kind];
}
