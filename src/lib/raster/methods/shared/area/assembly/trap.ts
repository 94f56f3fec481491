// The primitive in hand, in fixed-point sub-pixels. trapezoid/trap.ts and side.ts are its plain model, and say why it is so.
import {Table} from "../../../../../geometry/kernel/assembly/records";
import {sums} from "./sums";

export const UNIT_BITS = 16;
export const UNIT = 1 << UNIT_BITS;
/** Units of a normal's length, and of a distance, in one sub-pixel. */
export const NORMAL = 1 << 26;
export const QUARTER_TURN = 1 << 16;

/** The line through a side. Its normal points to the right, whichever side it is. */
@unmanaged
export class Side {
  nx: i64;
  ny: i64;
  /** The distance from the line to the centre of sub-pixel (0, 0). */
  offset: i64;
  /** The distance at which the line starts to touch a sub-pixel. */
  reach: i64;
  /** How far it leans from the vertical, either way. */
  angle: i32;

  /** How far the centre of sub-pixel (x, y) lies to its right. */
  @inline distanceTo(x: i32, y: i32): i64 {
    return this.nx * x + this.ny * y + this.offset;
  }
}

@unmanaged
class Trap {
  y0: i32;
  y1: i32;
  left0: i32;
  right0: i32;
  left1: i32;
  right1: i32;

  /** Corners are numbered lower left, lower right, upper left, upper right. */
  @inline cornerX(corner: i32): i32 {
    return changetype<Table<i32>>(changetype<usize>(this) + offsetof<Trap>("left0"))[corner];
  }
}

export const trap = changetype<Trap>(memory.data(offsetof<Trap>(), 16));
export const leftSide = changetype<Side>(memory.data(offsetof<Side>(), 16));
export const rightSide = changetype<Side>(memory.data(offsetof<Side>(), 16));

// @inline
export function toFixed(coordinate: f64): i32 {
  return i32(floor(coordinate * UNIT + 0.5));
}

/** Takes a primitive in pixels. False if rounding has left it no area. */
// @inline
export function loadTrap(y0: f64, y1: f64, left0: f64, right0: f64, left1: f64, right1: f64): bool {
  const shift = sums.shift;
  trap.y0 = toFixed(y0) << shift;
  trap.y1 = toFixed(y1) << shift;
  trap.left0 = toFixed(left0) << shift;
  trap.right0 = toFixed(right0) << shift;
  trap.left1 = toFixed(left1) << shift;
  trap.right1 = toFixed(right1) << shift;
  if (trap.y0 >= trap.y1 || (trap.left0 >= trap.right0 && trap.left1 >= trap.right1)) return false;
  setSide(leftSide, trap.left0, (trap.left1 - trap.left0) >> shift, (trap.y1 - trap.y0) >> shift);
  setSide(rightSide, trap.right0, (trap.right1 - trap.right0) >> shift, (trap.y1 - trap.y0) >> shift);
  return true;
}

@unmanaged
class Direction {
  dx: i32;
  dy: i32;
  nx: i32;
  ny: i32;
  angle: i32;
}

/** Has the host's CORDIC write `nx`, `ny` and `angle`, as three numbers from an address on. */
declare function findDirection(dx: i32, dy: i32, to: usize): void;

/** Layouts repeat few directions, so the latest are kept by a hash. */
const HASH_BITS = 12;
const DIRECTIONS = memory.data(i32(offsetof<Direction>()) << HASH_BITS, 16);

// @inline
function setSide(side: Side, x0: i32, dx: i32, dy: i32): void {
  let nx: i64 = NORMAL;
  let ny: i64 = 0;
  side.angle = 0;
  if (dx !== 0) {
    const hash = (u32(dx) * 0x9e3779b1 + u32(dy) * 0x85ebca6b) >> (32 - HASH_BITS);
    const known = changetype<Direction>(DIRECTIONS + usize(hash) * offsetof<Direction>());
    if (known.dx !== dx || known.dy !== dy) {
      findDirection(dx, dy, changetype<usize>(known) + offsetof<Direction>("nx"));
      known.dx = dx;
      known.dy = dy;
    }
    nx = known.nx;
    ny = known.ny;
    side.angle = known.angle;
  }
  side.nx = nx;
  side.ny = ny;
  side.offset = -((nx * (x0 - UNIT / 2)) >> UNIT_BITS) - ((ny * (trap.y0 - UNIT / 2)) >> UNIT_BITS);
  side.reach = (nx + abs(ny)) >> 1;
}
