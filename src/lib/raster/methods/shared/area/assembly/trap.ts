// The primitive in hand, in fixed-point sub-pixels. trapezoid/trap.ts and side.ts are its plain model, and say why it is so.
import {Item, sizeOf, Table} from "../../../../../geometry/kernel/assembly/records";
import {areEqual} from "../../../../../geometry/kernel/assembly/rect";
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
  /** The columns that it passes through, their borders aside. */
  firstColumn: i32;
  columns: u32;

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
  findDirections(
    (trap.left1 - trap.left0) >> shift,
    (trap.right1 - trap.right0) >> shift,
    (trap.y1 - trap.y0) >> shift,
  );
  placeSide(leftSide, trap.left0, trap.left1);
  placeSide(rightSide, trap.right0, trap.right1);
  return true;
}

// @inline
function placeSide(side: Side, x0: i32, x1: i32): void {
  side.firstColumn = min(x0, x1) >> UNIT_BITS;
  side.columns = ((max(x0, x1) + UNIT - 1) >> UNIT_BITS) - side.firstColumn;
  side.offset = -((side.nx * (x0 - UNIT / 2)) >> UNIT_BITS) - ((side.ny * (trap.y0 - UNIT / 2)) >> UNIT_BITS);
  side.reach = (side.nx + abs(side.ny)) >> 1;
}

/** The angle of each step of the CORDIC, and after them the length that its unit vector starts with. The host fills it. */
const STEPS = 28;
export const CORDIC = memory.data(4 * (STEPS + 1), 16);

/** What the CORDIC made of two sides. */
@unmanaged
class Turned extends Item<Turned> {
  /** Their runs and their rise. */
  key: v128;
  leftCos: i32;
  rightCos: i32;
  leftSin: i32;
  rightSin: i32;
  leftAngle: i32;
  rightAngle: i32;
}

/** Layouts repeat few directions, so the latest are kept by a hash. */
const HASH_BITS = 10;
const TURNED = changetype<Turned>(memory.data(i32(sizeOf<Turned>()) << HASH_BITS, 16));

/** Sets the normals and angles of both sides, which run so far across while they `rise`. */
// @inline
function findDirections(leftRun: i32, rightRun: i32, rise: i32): void {
  const hash = u32(leftRun) * 0x9e3779b1 + u32(rightRun) * 0xc2b2ae35 + u32(rise) * 0x85ebca6b;
  const turned = TURNED.plus(hash >> (32 - HASH_BITS));
  const key = i32x4(leftRun, rightRun, rise, 0);
  if ((leftRun | rightRun) !== 0 && !areEqual(turned.key, key)) {
    turned.key = key;
    turnUpright(leftRun, rightRun, rise, turned);
  }
  setDirection(leftSide, leftRun, turned.leftCos, turned.leftSin, turned.leftAngle);
  setDirection(rightSide, rightRun, turned.rightCos, turned.rightSin, turned.rightAngle);
}

/** `setDirection` of side.ts for both sides at once. Lanes 0 and 1 turn the sides, and lanes 2 and 3 their unit vectors. */
function turnUpright(leftRun: i32, rightRun: i32, rise: i32, turned: Turned): void {
  const table = changetype<Table<i32>>(CORDIC);
  const leftShift = clz(max(abs(leftRun), rise)) - 3;
  const rightShift = clz(max(abs(rightRun), rise)) - 3;
  let upward = i32x4(rise << leftShift, rise << rightShift, table[STEPS], table[STEPS]);
  let across = i32x4(abs(leftRun) << leftShift, abs(rightRun) << rightShift, 0, 0);
  let angles = i32x4.splat(0);
  for (let i = 0; i < STEPS; i++) {
    // All ones in the lanes that turn the other way. `(x ^ back) - back` then negates x.
    const sign = i32x4.shr_s(i32x4.shuffle(across, across, 0, 1, 0, 1), 31);
    const back = v128.xor(sign, i32x4(0, 0, -1, -1));
    const risen = i32x4.add(i32x4.sub(upward, back), v128.xor(i32x4.shr_s(across, i), back));
    across = i32x4.sub(i32x4.add(across, back), v128.xor(i32x4.shr_s(upward, i), back));
    upward = risen;
    angles = i32x4.add(angles, i32x4.sub(v128.xor(v128.load32_splat(table.from(i).address), sign), sign));
  }
  v128.store(turned.address, i64x2.shuffle(upward, across, 1, 3), offsetof<Turned>("leftCos"));
  v128.store(turned.address, angles, offsetof<Turned>("leftAngle"));
}

// @inline
function setDirection(side: Side, run: i32, cos: i32, sin: i32, angle: i32): void {
  side.nx = run === 0 ? NORMAL : max(0, (cos + 8) >> 4);
  side.ny = run === 0 ? 0 : max(0, (sin + 8) >> 4) * (run > 0 ? -1 : 1);
  side.angle = run === 0 ? 0 : min(max((angle + 2048) >> 12, 0), QUARTER_TURN);
}
