import type {Box} from "../grid.js";
import type {Placement} from "../model.js";

/** Mirror, magnification and rotation: (x, y) goes to (a·x + c·y, b·x + d·y). */
export interface Linear {
  readonly a: number;
  readonly b: number;
  readonly c: number;
  readonly d: number;
  /** 0 to 7 for the shared transforms that only mirror and turn by quarters, and otherwise −1. */
  readonly orientation: number;
}

function turned(cos: number, sin: number, mirror: boolean, scale: number, orientation: number): Linear {
  const flip = mirror ? -scale : scale;
  return {a: cos * scale + 0, b: sin * scale + 0, c: -sin * flip + 0, d: cos * flip + 0, orientation};
}

const QUARTER_COSINES = [1, 0, -1, 0];
/** The two low bits count quarter turns, and the third mirrors. */
export const ORIENTATIONS: readonly Linear[] = Array.from({length: 8}, (_, i) =>
  turned(QUARTER_COSINES[i & 3], QUARTER_COSINES[(i + 3) & 3], i >= 4, 1, i),
);
export const IDENTITY = ORIENTATIONS[0];

/** Some writers reach 90° through radians and miss it by rounding. At 1 m, this many quarter turns are under 2 pm. */
const QUARTER_ROUNDING = 1e-12;

/** Whole quarter turns are split off and applied exactly, so 90° has no rounding and 120° is 30° turned once more. */
export function linearOf({angle, mirror, magnification}: Placement): Linear {
  if (angle === 0 && magnification === 1) return ORIENTATIONS[mirror ? 4 : 0];
  const nearest = Math.round((angle % 360) / 90);
  const rest = (angle % 360) - 90 * nearest;
  const orientation = ORIENTATIONS[(nearest & 3) + (mirror ? 4 : 0)];
  const radians = Math.abs(rest) < 90 * QUARTER_ROUNDING ? 0 : (rest * Math.PI) / 180;
  if (radians === 0 && magnification === 1) return orientation;
  const sin = Math.abs(rest) === 45 ? Math.sign(rest) * Math.cos(radians) : Math.sin(radians);
  return compose(turned(Math.cos(radians), sin, false, magnification, -1), orientation);
}

/** `inner` first, then `outer`. */
export function compose(outer: Linear, inner: Linear): Linear {
  const p = outer.orientation;
  const q = inner.orientation;
  // A mirror reverses the turns that come before it.
  if (p >= 0 && q >= 0) return ORIENTATIONS[((p & 4 ? p - q : p + q) & 3) | ((p ^ q) & 4)];
  if (p === 0 || q === 0) return p === 0 ? inner : outer;
  return {
    a: outer.a * inner.a + outer.c * inner.b,
    b: outer.b * inner.a + outer.d * inner.b,
    c: outer.a * inner.c + outer.c * inner.d,
    d: outer.b * inner.c + outer.d * inner.d,
    orientation: -1,
  };
}

export function keepsAxes({a, b}: Linear): boolean {
  return a === 0 || b === 0;
}

export function scaleOf({a, b}: Linear): number {
  return a === 0 || b === 0 ? Math.abs(a + b) : Math.sqrt(a * a + b * b);
}

/** The box around a transformed box. */
export function turnBox({a, b, c, d}: Omit<Linear, "orientation">, box: Box): Box {
  const ax0 = a * box[0];
  const ax1 = a * box[2];
  const bx0 = b * box[0];
  const bx1 = b * box[2];
  const cy0 = c * box[1];
  const cy1 = c * box[3];
  const dy0 = d * box[1];
  const dy1 = d * box[3];
  return [
    Math.min(ax0, ax1) + Math.min(cy0, cy1),
    Math.min(bx0, bx1) + Math.min(dy0, dy1),
    Math.max(ax0, ax1) + Math.max(cy0, cy1),
    Math.max(bx0, bx1) + Math.max(dy0, dy1),
  ];
}

/** Under a transform that keeps the axes, which of a box's numbers becomes its low x. The high x is that one ^ 2. */
export function lowXOf({a, c}: Linear): number {
  return (a === 0 ? 1 : 0) + (a + c < 0 ? 2 : 0);
}

export function lowYOf({a, b, d}: Linear): number {
  return (a === 0 ? 0 : 1) + (b + d < 0 ? 2 : 0);
}

/** The box around `area` in the coordinates of a cell that is transformed by `linear` and then moved to (x, y). */
export function localBox({a, b, c, d}: Linear, x: number, y: number, area: Box): Box {
  const square = a * a + b * b;
  const inverse = {a: a / square, b: c / square, c: b / square, d: d / square};
  return turnBox(inverse, [area[0] - x, area[1] - y, area[2] - x, area[3] - y]);
}
