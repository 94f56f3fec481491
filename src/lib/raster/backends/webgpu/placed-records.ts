import {type Placed, RUN} from "../../../geometry/placed/runs.js";
import {UNIT} from "../../methods/shared/trapezoid/records.js";
import {FLAT, type Packed, packFlat} from "./records.js";

const PLACED = `${FLAT}
// Database units as fixed-point pixels, rounded twice as the window query and the records do, by long division.
fn toFixed(units: vec4i) -> vec4i {
  let upper = (units % job.pixel) * 1024;
  let snapped = upper / job.pixel * 1024 + (upper % job.pixel * 2048 + job.pixel) / (2 * job.pixel);
  return units / job.pixel * ${UNIT} + (snapped + 8) / 16;
}

fn inCell(at: i32) -> vec4i {
  return vec4i(cells[at], cells[at + 1], cells[at + 2], cells[at + 3]);
}

// #region placed
// Where a placed primitive's numbers lie in the cells, and the x and y of its copy.
fn locate(index: i32, runsAt: i32, runsEnd: i32, numbers: i32) -> vec3i {
  var run = runsAt;
  for (var left = (runsEnd - runsAt) / ${RUN}; left > 1; left -= left / 2) {
    let middle = run + left / 2 * ${RUN};
    if (records[middle] <= index) { run = middle; }
  }
  let within = index - records[run];
  let size = records[run + 2];
  let place = fourAt(run + 4);
  return vec3i(records[run + 1] + within % size * numbers, place.xy + within / size * place.zw);
}

fn rectAt(index: i32) -> vec4i {
  if (index < job.looseRects) { return toSteps(fourAt(4 * index)); }
  let found = locate(index - job.looseRects, job.rectRunsAt, job.trapRunsAt, 4);
  let stamp = (vec2i(job.width, job.height) >> vec2u(u32(job.shift))) * job.pixel;
  return toSteps(toFixed(clamp(inCell(found.x) + found.yzyz, vec4i(0), stamp.xyxy)));
}
// #endregion

fn trapAt(index: i32) -> Trap {
  if (index < job.looseTraps) { return flatTrap(index); }
  let found = locate(index - job.looseTraps, job.trapRunsAt, job.end, 6);
  return Trap(toFixed(inCell(found.x).xyxy + found.z).xy, toFixed(inCell(found.x + 2) + found.y));
}
`;

/** The loose primitives flat, and then 32 bytes for each run of copies of a cell. */
export function packPlaced({loose, cells, pixel, rects, traps}: Placed): Packed {
  const flat = packFlat(loose);
  const rectRunsAt = flat.numbers.length;
  const trapRunsAt = rectRunsAt + rects.runs.length;
  const numbers = new Int32Array(trapRunsAt + traps.runs.length);
  numbers.set(flat.numbers);
  numbers.set(rects.runs, rectRunsAt);
  numbers.set(traps.runs, trapRunsAt);
  const {rects: looseRects, count, trapsAt} = flat.layout;
  const counts = {rects: looseRects + rects.count, count: count + rects.count + traps.count, looseRects};
  const layout = {
    ...counts,
    looseTraps: count - looseRects,
    trapsAt,
    rectRunsAt,
    trapRunsAt,
    end: numbers.length,
    pixel,
  };
  return {...flat, numbers, cells, layout, code: PLACED};
}
