// How one pixel came by its grey level.

import {LEVELS} from "../base/grey-map.js";
import {keepPrimitives, type Located, primitivesIn} from "../geometry/locate.js";
import {type Primitives, primitiveAt, type Trapezoid} from "../geometry/primitives.js";
import type {RenderOptions} from "../raster/engine/pixel-source.js";
import {pixelSource} from "../raster/engine/sources.js";
import {exact} from "../raster/methods/exact/exact.js";
import type {Step} from "../raster/methods/method.js";
import {DEFAULT_SETTINGS} from "../raster/methods/parameters.js";
import {countWord} from "../raster/methods/shared/mask/bits.js";
import {classify, PIXEL_KINDS, type PixelKind} from "./kinds.js";

/** What one primitive gives a pixel. */
export interface Part {
  readonly index: number;
  readonly primitive: Trapezoid;
  /** Its true area in the pixel, in grey levels. */
  readonly exact: number;
  /** What the method gives it, and how. Absent, like `debug`, where the pixel source explains nothing. */
  readonly level?: number;
  readonly debug?: string;
  readonly steps: readonly Step[];
}

/** A pixel by a method's CPU model. */
export interface PixelModel {
  readonly parts: readonly Part[];
  /** The parts together: their sum, or the count of their ORed masks. Absent where neither is known. */
  readonly level?: number;
  readonly kind: PixelKind;
  /** As `PixelSource.micropixels` gives them, for a method that has any. */
  readonly micropixels?: Uint32Array;
}

export function modelPixel(located: Located, options: RenderOptions, x: number, y: number): PixelModel {
  const source = pixelSource(options);
  const parts = primitivesIn(located, [x, y, x + 1, y + 1])
    .sort((a, b) => a - b)
    .map((index): Part => {
      const primitive = primitiveAt(located.primitives, index);
      const {coverage, debug, steps = []} = source.explain?.(primitive, x, y) ?? {};
      const area = exact.explain(primitive, x, y, DEFAULT_SETTINGS).coverage;
      return {index, primitive, level: coverage && coverage * LEVELS, exact: area * LEVELS, debug, steps};
    })
    .filter((part) => (part.level ?? 0) > 0 || part.exact > 0);
  const touching = keepPrimitives(
    located.primitives,
    parts.map(({index}) => index),
  );
  const kind = kindAt(touching, x, y);
  const micropixels = source.micropixels?.(touching, [x, y, x + 1, y + 1]);
  if (!micropixels) return {parts, kind, level: source.explain && totalOf(parts, "level")};
  const lit = micropixels.reduce((sum, word) => sum + countWord(word), 0);
  // Each sub-pixel has two words.
  return {parts, kind, micropixels, level: lit / (micropixels.length / 2)};
}

export function totalOf(parts: readonly Part[], key: "level" | "exact"): number {
  return parts.reduce((sum, part) => sum + (part[key] ?? 0), 0);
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
