// A trapezoid's side as an implicit line, in integers.
//
// A table read at its nearest entry, or a mask, jumps where its index does. For the GPU to agree with the CPU there,
// both must find the very same index, and float32 on a GPU promises no such thing. So the normal and the angle come from
// CORDIC, which only shifts and adds, and distances are whole multiples of 2⁻²⁶ pixel.
import {UNIT} from "./records.js";

/** Units of a normal's length, and of a distance, in one pixel. */
export const NORMAL = 1 << 26;
/** Units of angle between vertical and horizontal. */
export const QUARTER_TURN = 1 << 16;

/** The line through a side. Its normal points to the right, whichever side it is. */
export interface Side {
  nx: number;
  ny: number;
  /** The distance from the line to the centre of pixel (0, 0). */
  offset: number;
  /** How far it leans from the vertical, either way. */
  angle: number;
}

export const ARCTANGENTS = Int32Array.from({length: 28}, (_, i) =>
  Math.round((Math.atan(2 ** -i) / (Math.PI / 2)) * 2 ** 28),
);
/** Each CORDIC step also lengthens its vector, so a unit vector starts this long. */
export const START = Math.round(2 ** 30 / ARCTANGENTS.reduce((gain, _, i) => gain * Math.hypot(1, 2 ** -i), 1));
/** Distances are capped here, well past the reach of any pixel. */
const FAR = 4 * NORMAL;

// #region cordic
/** Sets a side's normal and angle from its direction (dx, dy), with dy > 0. */
export function setDirection(side: Omit<Side, "offset">, dx: number, dy: number): void {
  let cos = 1 << 30;
  let sin = 0;
  let angle = 0;
  if (dx !== 0) {
    // Turn the direction to the vertical by ever smaller angles, and a unit vector the other way by the same ones.
    const shift = Math.clz32(Math.max(Math.abs(dx), dy)) - 3;
    let upward = dy << shift;
    let across = Math.abs(dx) << shift;
    cos = START;
    for (let i = 0; i < ARCTANGENTS.length; i++) {
      const way = (across >> 31) | 1;
      const nextUpward = upward + way * (across >> i);
      const nextCos = cos - way * (sin >> i);
      across -= way * (upward >> i);
      sin += way * (cos >> i);
      upward = nextUpward;
      cos = nextCos;
      angle += way * ARCTANGENTS[i];
    }
  }
  side.nx = Math.max(0, (cos + 8) >> 4);
  side.ny = Math.imul(Math.max(0, (sin + 8) >> 4), dx > 0 ? -1 : 1);
  side.angle = Math.min(Math.max((angle + 2048) >> 12, 0), QUARTER_TURN);
}
// #endregion

/** Layouts use few directions, and a sweep draws the same ones again and again. So recent ones are kept in a hash table. */
const HASH_BITS = 16;
const KNOWN = {dx: 0, dy: 1, nx: 2, ny: 3, angle: 4, size: 5} as const;
const directions = new Int32Array(KNOWN.size << HASH_BITS);

/** Sets a side from a fixed-point start and a direction (dx, dy) with dy > 0. */
export function setSide(side: Side, x0: number, y0: number, dx: number, dy: number): void {
  if (dx === 0) dy = 1;
  const at = KNOWN.size * ((Math.imul(dx, 0x9e3779b1) + Math.imul(dy, 0x85ebca6b)) >>> (32 - HASH_BITS));
  if (directions[at + KNOWN.dx] === dx && directions[at + KNOWN.dy] === dy) {
    side.nx = directions[at + KNOWN.nx];
    side.ny = directions[at + KNOWN.ny];
    side.angle = directions[at + KNOWN.angle];
  } else {
    setDirection(side, dx, dy);
    directions[at + KNOWN.dx] = dx;
    directions[at + KNOWN.dy] = dy;
    directions[at + KNOWN.nx] = side.nx;
    directions[at + KNOWN.ny] = side.ny;
    directions[at + KNOWN.angle] = side.angle;
  }
  side.offset = -along(side.nx, x0 - UNIT / 2) - along(side.ny, y0 - UNIT / 2);
}

/** A normal's component times a fixed-point coordinate, rounded down. */
function along(component: number, coordinate: number): number {
  return component * (coordinate >> 16) + Math.floor((component * (coordinate & 0xffff)) / UNIT);
}

/** How far the centre of pixel (x, y) lies to the right of a side. */
export function distanceTo(side: Side, x: number, y: number): number {
  const distance = side.nx * x + side.ny * y + side.offset;
  return distance > FAR ? FAR : distance < -FAR ? -FAR : distance | 0;
}

// #region reach
/** The distance at which a line starts to touch a pixel: the pixel's worst-case semidiagonal, along the normal. */
export function reach(side: Side): number {
  return (side.nx + Math.abs(side.ny)) >> 1;
}
// #endregion

export const SIDE_GLSL = `
const int NORMAL = ${NORMAL};
const int QUARTER_TURN = ${QUARTER_TURN};

struct Side { ivec2 normal; int offset; int angle; ivec2 start; };

// How far the pixel's centre lies to the right of a side. The exact integer distance overflows every 64 pixels, so a
// rough float distance first decides whether the side is near enough for it to be valid.
int distanceTo(Side side, ivec2 pixel) {
  float rough = dot(vec2(side.normal), vec2(pixel - (side.start >> 16))) / float(NORMAL);
  if (abs(rough) > 16.0) return rough > 0.0 ? ${FAR} : -${FAR};
  return clamp(side.normal.x * pixel.x + side.normal.y * pixel.y + side.offset, -${FAR}, ${FAR});
}

int reach(Side side) {
  return (side.normal.x + abs(side.normal.y)) >> 1;
}
`;

export const SET_SIDE_GLSL = `
const int ARCTANGENTS[${ARCTANGENTS.length}] = int[](${ARCTANGENTS.join(", ")});

int along(int component, int coordinate) {
  int fraction = coordinate & 0xffff;
  return component * (coordinate >> 16) + (((component >> 13) * fraction + (((component & 0x1fff) * fraction) >> 13)) >> 3);
}

Side makeSide(ivec2 start, ivec2 direction) {
  ivec2 unit = ivec2(1 << 30, 0);
  int angle = 0;
  if (direction.x != 0) {
    ivec2 v = ivec2(direction.y, abs(direction.x));
    for (int shift = 16; shift > 0; shift >>= 1) if (max(v.x, v.y) < 1 << (29 - shift)) v <<= shift;
    unit.x = ${START};
    for (int i = 0; i < ${ARCTANGENTS.length}; i++) {
      int way = (v.y >> 31) | 1;
      v += way * ivec2(v.y >> i, -(v.x >> i));
      unit += way * ivec2(-(unit.y >> i), unit.x >> i);
      angle += way * ARCTANGENTS[i];
    }
  }
  ivec2 normal = max((unit + 8) >> 4, 0) * ivec2(1, direction.x > 0 ? -1 : 1);
  int offset = -along(normal.x, start.x - UNIT / 2) - along(normal.y, start.y - UNIT / 2);
  return Side(normal, offset, clamp((angle + 2048) >> 12, 0, QUARTER_TURN), start);
}
`;
