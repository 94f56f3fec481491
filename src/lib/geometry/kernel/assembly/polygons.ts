// Lists of polygons, and clipping them to one side of a cut. Coordinates are float64 pixels.
import {release, reserve} from "./stack";

/** A view of raw memory. The points run from `first` to `last`, which repeats the first. */
export class Polygon {
  x0: f64;
  y0: f64;
  x1: f64;
  y1: f64;
  first: usize;
  last: usize;
  /** Whether any edge is neither horizontal nor vertical. */
  sloped: bool;
}

export const POLYGON: usize = 48;

/** Closes the points from `first` up to `end` and describes them at `at`. False if they cannot enclose any area. */
export function describe(at: usize, first: usize, end: usize): bool {
  if (end - first < 3 * 16) return false;
  let previous = v128.load(first);
  v128.store(end, previous);
  let low = previous;
  let high = previous;
  let sloped = v128.splat<i32>(0);
  for (let next = first + 16; next <= end; next += 16) {
    const point = v128.load(next);
    const moved = f64x2.ne(point, previous);
    sloped = v128.or(sloped, v128.and(moved, i64x2.shuffle(moved, moved, 1, 0)));
    low = f64x2.pmin(low, point);
    high = f64x2.pmax(high, point);
    previous = point;
  }
  v128.store(at, low);
  v128.store(at, high, 16);
  const polygon = changetype<Polygon>(at);
  polygon.first = first;
  polygon.last = end;
  polygon.sloped = v128.any_true(sloped);
  return i64x2.all_true(f64x2.lt(low, high));
}

/**
 * Writes to `out` what lies below (side 0) or above (side 1) a cut across x (axis 0) or y (axis 1), and returns the end
 * of that list. Sutherland–Hodgman keeps every winding number on that side, in a polygon that crosses itself too.
 */
export function clipPolygons(start: usize, end: usize, axis: i32, cut: f64, side: i32, out: usize): usize {
  const lane = usize(axis) << 3;
  for (let at = start; at < end; at += POLYGON) {
    const below = load<f64>(at + lane) < cut;
    const above = load<f64>(at + lane, 16) > cut;
    if (below && above) {
      if (clip(changetype<Polygon>(at), lane, cut, side ? 1 : -1, out)) out += POLYGON;
    } else if (side ? above : below) {
      copyPolygon(out, at);
      out += POLYGON;
    }
  }
  return out;
}

export function copyPolygon(to: usize, from: usize): void {
  v128.store(to, v128.load(from));
  v128.store(to, v128.load(from, 16), 16);
  v128.store(to, v128.load(from, 32), 32);
}

function clip(polygon: Polygon, lane: usize, cut: f64, inwards: f64, result: usize): bool {
  const last = polygon.last;
  // Every second vertex can give way to two crossings.
  const first = reserve(((last - polygon.first) >> 1) * 3 + 32);
  let out = first;
  let at = polygon.first;
  while (at < last) {
    const inside = (load<f64>(at + lane) - cut) * inwards > 0;
    if (inside) {
      do {
        v128.store(out, v128.load(at));
        out += 16;
        at += 16;
      } while (at < last && (load<f64>(at + lane) - cut) * inwards > 0);
    } else {
      do at += 16;
      while (at < last && (load<f64>(at + lane) - cut) * inwards <= 0);
    }
    if ((load<f64>(at + lane) - cut) * inwards > 0 === inside) break;
    // Measuring from the outer end makes an edge that two shapes share cross at one point, whichever way they run.
    const outer = v128.load(inside ? at : at - 16);
    const along = f64x2.sub(v128.load(inside ? at - 16 : at), outer);
    const from = load<f64>((inside ? at : at - 16) + lane);
    const share = (cut - from) / (load<f64>((inside ? at - 16 : at) + lane) - from);
    v128.store(out, f64x2.add(outer, f64x2.mul(along, f64x2.splat(share))));
    store<f64>(out + lane, cut);
    out += 16;
  }
  release(out + 16);
  return describe(result, first, out);
}
