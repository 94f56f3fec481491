// The area methods as a tile kernel: each pixel adds up the shades of the primitives that touch it. The integers are
// those of methods/shared/trapezoid, so that every table is read at the entry that the CPU reads.
import type {Settings} from "../../../methods/parameters.js";
import {coverageTable} from "../../../methods/shared/area/table.js";
import {UNIT, UNIT_BITS} from "../../../methods/shared/trapezoid/records.js";
import {NORMAL, QUARTER_TURN} from "../../../methods/shared/trapezoid/side.js";
import {CORDIC_WGSL} from "../masks.js";
import {FLAT} from "../records.js";
import type {AreaShade} from "./area-shades.js";
import type {TileKernel} from "./kernel.js";
import {packPrimitives} from "./primitive-records.js";

const TYPES = `
const UNIT = ${UNIT};
const NORMAL = ${NORMAL};
const QUARTER_TURN = ${QUARTER_TURN};

struct Side { normal: vec2i, offset: i32, angle: i32, start: vec2i }
// In fixed-point sub-pixels. The ends are the left and right x at the bottom, and then at the top.
struct Expanded { ends: vec4i, corners: vec4f, heights: vec2i, left: Side, right: Side }
`;
const EXPANDED_BYTES = 96;

const NO_CORNERS = "fn cornerShades(trap: Expanded) -> vec4f { return vec4f(0); }";

const SET_UP = `${TYPES}${FLAT}${CORDIC_WGSL}
fn makeSide(start: vec2i, direction: vec2i) -> Side {
  var found = vec3i(NORMAL, 0, 0);
  if (direction.x != 0) { found = normalAndAngle(direction); }
  return Side(found.xy, -along(found.xy, start - UNIT / 2), found.z, start);
}

fn setUp(item: i32) -> vec4i {
  var record: Trap;
  if (item < job.rects) {
    let rect = fourAt(4 * item);
    record = Trap(rect.yw, rect.xzxz);
  } else { record = flatTrap(item - job.rects); }
  let rise = record.ys.y - record.ys.x;
  if (rise <= 0 || all(record.xs.xz >= record.xs.yw)) { return vec4i(0); }
  let runs = record.xs.zw - record.xs.xy;
  var trap: Expanded;
  trap.heights = record.ys << vec2u(u32(job.shift));
  trap.ends = record.xs << vec4u(u32(job.shift));
  trap.left = makeSide(vec2i(trap.ends.x, trap.heights.x), vec2i(runs.x, rise));
  trap.right = makeSide(vec2i(trap.ends.y, trap.heights.x), vec2i(runs.y, rise));
  trap.corners = cornerShades(trap);
  traps[item] = trap;
  let low = vec2i(min(record.xs.x, record.xs.z), record.ys.x);
  let high = vec2i(max(record.xs.y, record.xs.w), record.ys.y);
  return vec4i(low, high + UNIT - 1) >> vec4u(${UNIT_BITS});
}
`;

const SHADE = `${TYPES}
// How far the pixel's centre lies to the right of a side. The exact integer distance overflows every 64 pixels, so a
// rough float distance first decides whether the side is near enough for it to be valid.
fn distanceTo(side: Side, pixel: vec2i) -> i32 {
  const FAR = 4 * NORMAL;
  let rough = dot(vec2f(side.normal), vec2f(pixel - (side.start >> vec2u(${UNIT_BITS})))) / NORMAL;
  return select(clamp(dot(side.normal, pixel) + side.offset, -FAR, FAR), i32(sign(rough)) * FAR, abs(rough) > 16);
}

fn reach(side: Side) -> i32 { return (side.normal.x + abs(side.normal.y)) >> 1; }

// The trapezoid's bottom and top, in pixels from a pixel's bottom.
fn heightsFrom(trap: Expanded, pixel: vec2i) -> vec2f { return vec2f(trap.heights - pixel.y * UNIT) / UNIT; }

// How far a pixel's centre lies inside the left side and inside the right one.
fn insideSides(trap: Expanded, pixel: vec2i) -> vec2i {
  return vec2i(distanceTo(trap.left, pixel), -distanceTo(trap.right, pixel));
}

fn touches(trap: Expanded, pixel: vec2i) -> bool {
  let low = pixel * UNIT;
  return low.y < trap.heights.y && low.y + UNIT > trap.heights.x
    && low.x < max(trap.ends.y, trap.ends.w) && low.x + UNIT > min(trap.ends.x, trap.ends.z)
    && all(insideSides(trap, pixel) > -vec2i(reach(trap.left), reach(trap.right)));
}

fn shadePixel(pixel: vec2i) -> f32 {
  let side = 1 << u32(job.shift);
  var sum = 0.0;
  for (var item = nextItem(); item >= 0; item = nextItem()) {
    let trap = traps[item];
    for (var i = 0; i < side * side; i++) {
      let subPixel = pixel * side + vec2i(i % side, i / side);
      if (touches(trap, subPixel)) { sum += shade(trap, subPixel); }
    }
  }
  return ldexp(sum, -2 * job.shift);
}
`;

export function areaKernel(name: string, method: AreaShade, settings: Settings): TileKernel {
  const {shade, cornerShades = NO_CORNERS, table} = method;
  const {supersample, angles, distances, lookup, corners} = settings;
  const shades = {key: `${angles}×${distances}`, make: () => coverageTable(settings).values};
  return {
    name,
    pack: (geometry) => packPrimitives(geometry, supersample),
    setUp: {code: cornerShades + SET_UP, reads: {records: "i32"}, writes: {traps: "Expanded"}},
    shade: {code: shade + SHADE, reads: {traps: "Expanded", shades: "f32"}, writes: {}},
    itemBytes: {traps: EXPANDED_BYTES},
    numbers: {
      shift: Math.log2(supersample),
      angles,
      distances,
      bilinear: Number(lookup === "bilinear"),
      cornerCases: corners,
    },
    tables: table ? {shades} : {},
  };
}
