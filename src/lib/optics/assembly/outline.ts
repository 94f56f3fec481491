// Spreads the sides of shapes over a grid, as the mask's derivative in x. ../geometry.ts says why.
import {Item} from "../../geometry/kernel/assembly/records";
import {addTo, MaskGrid} from "./analysis";
import {firstWeights, lastWeights} from "./spline";

/** Gauss–Legendre nodes and weights on 0..1. Over half a period of the highest frequency they err by 10⁻⁵. */
const NODES: StaticArray<f64> = [0.0694318442029737, 0.3300094782075719, 0.6699905217924281, 0.9305681557970263];
const WEIGHTS: StaticArray<f64> = [0.1739274225687269, 0.3260725774312731, 0.3260725774312731, 0.1739274225687269];

@unmanaged
class Rectangle extends Item<Rectangle> {
  x0: f64;
  y0: f64;
  x1: f64;
  y1: f64;
}

@unmanaged
class Trapezoid extends Item<Trapezoid> {
  y0: f64;
  y1: f64;
  left0: f64;
  right0: f64;
  left1: f64;
  right1: f64;
}

export function addSides(grid: MaskGrid, rects: Rectangle, rectCount: i32, traps: Trapezoid, trapCount: i32): void {
  for (let rect = rects; rect < rects.plus(rectCount); rect = rect.next) {
    addSide(grid, rect.x0, rect.y0, rect.x0, rect.y1, 1);
    addSide(grid, rect.x1, rect.y0, rect.x1, rect.y1, -1);
  }
  for (let trap = traps; trap < traps.plus(trapCount); trap = trap.next) {
    addSide(grid, trap.left0, trap.y0, trap.left1, trap.y1, 1);
    addSide(grid, trap.right0, trap.y0, trap.right1, trap.y1, -1);
  }
}

function addSide(grid: MaskGrid, x0: f64, y0: f64, x1: f64, y1: f64, sign: f64): void {
  const pieces = i32(ceil(2 * grid.band * sqrt((x1 - x0) * (x1 - x0) + (y1 - y0) * (y1 - y0))));
  // Both sets of weights carry a factor of 120.
  const rise = (sign * (y1 - y0) * grid.scaleY) / pieces / 14400;
  for (let n = 0; n < 4 * pieces; n++) {
    const t = (f64(n >> 2) + unchecked(NODES[n & 3])) / pieces;
    const x = (x0 + t * (x1 - x0)) * grid.scaleX;
    const y = (y0 + t * (y1 - y0)) * grid.scaleY;
    assert(x > -1 && y > -1 && x < grid.columns + 1 && y < grid.rows + 1, "a side must lie in the tile");
    const amount = f32x4.splat(f32(rise * unchecked(WEIGHTS[n & 3])));
    const tx = f32x4.splat(f32(x - floor(x)));
    const ty = f32x4.splat(f32(y - floor(y)));
    const first = f32x4.mul(amount, firstWeights(tx, false));
    const last = f32x4.mul(amount, lastWeights(tx, false));
    const lower = firstWeights(ty, false);
    const upper = lastWeights(ty, false);
    const left = i32(floor(x)) - 2;
    const bottom = i32(floor(y)) - 2;
    addColumn(grid.at(left, bottom), f32x4.shuffle(first, first, 0, 0, 0, 0), lower, upper);
    addColumn(grid.at(left + 1, bottom), f32x4.shuffle(first, first, 1, 1, 1, 1), lower, upper);
    addColumn(grid.at(left + 2, bottom), f32x4.shuffle(first, first, 2, 2, 2, 2), lower, upper);
    addColumn(grid.at(left + 3, bottom), f32x4.shuffle(first, first, 3, 3, 3, 3), lower, upper);
    addColumn(grid.at(left + 4, bottom), f32x4.shuffle(last, last, 0, 0, 0, 0), lower, upper);
    addColumn(grid.at(left + 5, bottom), f32x4.shuffle(last, last, 1, 1, 1, 1), lower, upper);
  }
}

// @inline
function addColumn(at: usize, weight: v128, lower: v128, upper: v128): void {
  addTo(at, f32x4.mul(weight, lower));
  addTo(at + sizeof<v128>(), f32x4.mul(weight, upper));
}
