import {checkOutline, LIMITS} from "../../limits.js";
import type {Lattice, Repetition, Vector} from "../../model.js";
import type {Usage} from "../../usage.js";
import type {Cursor} from "./cursor.js";

/** East, north, west, south, then north-east and on anticlockwise. */
const DIRECTION_X = [1, 0, -1, 0, 1, -1, -1, 1];
const DIRECTION_Y = [0, 1, 0, -1, 1, 1, -1, -1];
const STILL: Vector = [0, 0];

/** A step whose lowest bits choose one of `directions` directions, and whose others give its length. */
function compassStep(value: number, directions: number): Vector {
  const [direction, length] = [value & (directions - 1), Math.floor(value / directions)];
  return [DIRECTION_X[direction] * length + 0, DIRECTION_Y[direction] * length + 0];
}

/** The standard's g-delta: a compass step, or any x and y. */
function anyStep(cursor: Cursor): Vector {
  const value = cursor.unsigned();
  if (!(value & 1)) return compassStep(value / 2, 8);
  const x = Math.floor(value / 4);
  return [value & 2 ? 0 - x : x, cursor.signed()];
}

/** The points of a polygon or a path, as x, y from its first point, which is included. */
export function readPoints(cursor: Cursor, closed: boolean): number[] {
  const type = cursor.unsigned();
  const count = cursor.unsigned();
  if (type > 5) throw cursor.damaged(`a point list has the unknown type ${type}`);
  cursor.need(count);
  checkOutline(count);
  const points = [0, 0];
  let [x, y, dx, dy] = [0, 0, 0, 0];
  for (let i = 0; i < count; i++) {
    if (type < 2) {
      // Steps are horizontal and vertical by turns.
      if ((i & 1) === type) x += cursor.signed();
      else y += cursor.signed();
    } else {
      const step = type < 4 ? compassStep(cursor.unsigned(), type === 2 ? 4 : 8) : anyStep(cursor);
      // Type 5 states each step as a change to the one before.
      dx = step[0] + (type === 5 ? dx : 0);
      dy = step[1] + (type === 5 ? dy : 0);
      x += dx;
      y += dy;
    }
    points.push(x, y);
  }
  if (closed && type < 2) points.push((count & 1) === type ? 0 : x, (count & 1) === type ? y : 0);
  return points;
}

/** A repetition of type 1 to 11. */
export function readRepetition(cursor: Cursor, usage: Usage, type: number): Repetition {
  if (type > 11) throw cursor.damaged(`a repetition has the unknown type ${type}`);
  const count = readCount(cursor);
  if (type === 1) return lattice(count, readCount(cursor), [cursor.unsigned(), 0], [0, cursor.unsigned()]);
  if (type === 2) return lattice(count, 1, [cursor.unsigned(), 0], STILL);
  if (type === 3) return lattice(1, count, STILL, [0, cursor.unsigned()]);
  if (type === 8) return lattice(count, readCount(cursor), anyStep(cursor), anyStep(cursor));
  if (type === 9) return lattice(count, 1, anyStep(cursor), STILL);

  const grid = type & 1 ? cursor.unsigned() : 1;
  cursor.need(count - 1);
  usage.addNumbers(2 * count);
  const offsets = new Float64Array(2 * count);
  for (let i = 2; i < offsets.length; i += 2) {
    const step = type < 6 ? [cursor.unsigned(), 0] : type < 8 ? [0, cursor.unsigned()] : anyStep(cursor);
    offsets[i] = offsets[i - 2] + grid * step[0];
    offsets[i + 1] = offsets[i - 1] + grid * step[1];
  }
  return {offsets};
}

function readCount(cursor: Cursor): number {
  const count = cursor.unsigned() + 2;
  if (count > LIMITS.arraySide) throw cursor.damaged(`a repetition claims ${count} copies in one direction`);
  return count;
}

function lattice(columns: number, rows: number, columnStep: Vector, rowStep: Vector): Lattice {
  return {columns, rows, columnStep, rowStep};
}
