// The shade of a pixel that holds a corner. Mirroring turns every corner into the upper right one.
//
// Take the band of the pixel below the trapezoid's top. The corner's own side starts in it, and leaves through the left,
// the bottom or the right: three cases. The other side may pass by, or come in through the top or the left and leave by
// any of those three ways, but it stays left of the own side. That allows 2 + 4 + 6 = 12 cases.
import {UNIT} from "../shared/trapezoid/records.js";
import type {Trap} from "../shared/trapezoid/trap.js";

export const CORNER_NAMES = ["lower left", "lower right", "upper left", "upper right"] as const;

/** The ways that a side can take through the band. A corner's own side takes one of the three from the top. */
export const ROUTES = [
  "passes by",
  "top to left",
  "top to bottom",
  "left to bottom",
  "top to right",
  "left to right",
] as const;

// #region cases
/** The route of a side whose x, in pixels from the pixel's left, is `top` and `bottom` at the band's top and bottom. */
function route(top: number, bottom: number): number {
  if (bottom <= 0) return top <= 0 ? 0 : 1;
  return (bottom <= 1 ? 2 : 4) + (top <= 0 ? 1 : 0);
}

/** The share of the band that lies left of such a side. */
function leftOf(top: number, bottom: number): number {
  switch (route(top, bottom)) {
    case 0: // passes by
      return 0;
    case 1: // top to left: a triangle
      return (top * top) / (2 * (top - bottom));
    case 2: // top to bottom: a trapezoid
      return (top + bottom) / 2;
    case 3: // left to bottom: a triangle
      return (bottom * bottom) / (2 * (bottom - top));
    case 4: // top to right: all but a triangle
      return 1 - (1 - top) ** 2 / (2 * (bottom - top));
    default: // left to right: a trapezoid on its side
      return (bottom - 0.5) / (bottom - top);
  }
}
// #endregion

/** A corner's pixel, mirrored: the band's height, and x of the own and the other side at its top and bottom. */
interface Band {
  height: number;
  ownTop: number;
  ownBottom: number;
  otherTop: number;
  otherBottom: number;
}

export function cornerX(trap: Trap, corner: number): number {
  if (corner < 2) return corner === 0 ? trap.left0 : trap.right0;
  return corner === 2 ? trap.left1 : trap.right1;
}

const band: Band = {height: 0.5, ownTop: 0.5, ownBottom: 0.5, otherTop: 0.5, otherBottom: 0.5};

/** Valid until the next call. */
function bandOf(trap: Trap, corner: number): Band {
  const own = cornerX(trap, corner);
  // Positions count from the pixel's left side, or for a left corner leftwards from its right side.
  const origin = corner & 1 ? own & -UNIT : (own & -UNIT) + UNIT;
  const way = corner & 1 ? 1 / UNIT : -1 / UNIT;
  const rise = trap.y1 - trap.y0;
  const height = Math.min(rise, corner & 2 ? trap.y1 % UNIT : UNIT - (trap.y0 % UNIT));
  const other = cornerX(trap, corner ^ 1);
  band.height = height / UNIT;
  band.ownTop = (own - origin) * way;
  band.otherTop = (other - origin) * way;
  band.ownBottom = band.ownTop + ((cornerX(trap, corner ^ 2) - own) * way * height) / rise;
  band.otherBottom = band.otherTop + ((cornerX(trap, corner ^ 3) - other) * way * height) / rise;
  return band;
}

// #region solver
/** The 3-case solver takes it that the other side is not in the pixel, and is too bright where it is. */
export function cornerShade(trap: Trap, corner: number, cases: number): number {
  const {height, ownTop, ownBottom, otherTop, otherBottom} = bandOf(trap, corner);
  return height * (leftOf(ownTop, ownBottom) - (cases === 12 ? leftOf(otherTop, otherBottom) : 0));
}
// #endregion

/** Which of the twelve cases a corner is, from 1, and the routes of its two sides. */
export function cornerCase(trap: Trap, corner: number): {number: number; own: string; other: string} {
  const {ownTop, ownBottom, otherTop, otherBottom} = bandOf(trap, corner);
  const own = route(ownTop, ownBottom);
  const other = route(otherTop, otherBottom);
  return {number: (own === 1 ? 1 : own === 2 ? 3 : 7) + other, own: ROUTES[own], other: ROUTES[other]};
}

export const CORNER_SHADES_GLSL = `
uniform int cornerCases;

float leftOf(float top, float bottom) {
  if (bottom <= 0.0) return top <= 0.0 ? 0.0 : top * top / (2.0 * (top - bottom));
  if (bottom <= 1.0) return top > 0.0 ? 0.5 * (top + bottom) : bottom * bottom / (2.0 * (bottom - top));
  return top > 0.0 ? 1.0 - (1.0 - top) * (1.0 - top) / (2.0 * (bottom - top)) : (bottom - 0.5) / (bottom - top);
}

// ends: x of this corner, of the one beside it, and of the far ends of their two sides.
float cornerShade(ivec4 ends, bool right, int room, int rise) {
  int pixel = ends.x & -UNIT;
  vec4 local = vec4(right ? ends - pixel : pixel + UNIT - ends) / float(UNIT);
  float height = float(min(rise, room));
  vec2 bottom = local.xy + (local.zw - local.xy) * (height / float(max(rise, 1)));
  return height / float(UNIT) * (leftOf(local.x, bottom.x) - (cornerCases == 12 ? leftOf(local.y, bottom.y) : 0.0));
}

vec4 cornerShades(Trap trap) {
  int rise = trap.y1 - trap.y0;
  int above = UNIT - trap.y0 % UNIT;
  int below = trap.y1 % UNIT;
  return vec4(
    cornerShade(trap.ends.xyzw, false, above, rise), cornerShade(trap.ends.yxwz, true, above, rise),
    cornerShade(trap.ends.zwxy, false, below, rise), cornerShade(trap.ends.wzyx, true, below, rise));
}
`;
