// Cuts a polygon with no sloped edge into rectangles, which have a much faster union.
import {Polygon} from "./polygons";
import {sort} from "./sort";
import {ONE} from "./tile";

/** The search below is quadratic in the worst case. A longer polygon is tried again once cuts have shortened it. */
const MOST_VERTICES = 512;

/** Horizontal edges: a sort key, then x where the edge starts and where it ends. */
const EDGES = memory.data(MOST_VERTICES * 16, 16);
/** Rectangles whose top is not known yet. */
const OPEN = memory.data(MOST_VERTICES * 16, 16);

export function isManhattan(polygon: Polygon): bool {
  return !polygon.sloped && polygon.last - polygon.first <= usize(MOST_VERTICES * 16);
}

function fixed(coordinate: f64): i32 {
  return i32(reinterpret<i64>(coordinate * ONE + f64(u64(3) << 51)));
}

/**
 * Writes rectangles whose union is the polygon, from `out` up to at most `limit`, and returns their end. Going up, each
 * bottom edge opens a rectangle and each top edge closes what lies under it. Returns 0 if there is too little room, or
 * if a top edge finds nothing to close: the polygon then winds both ways, and is left to the general sweep.
 */
export function toRects(polygon: Polygon, out: usize, limit: usize): usize {
  let area: f64 = 0;
  for (let at = polygon.first; at < polygon.last; at += 16) {
    area += (load<f64>(at) - load<f64>(at, 16)) * load<f64>(at, 8);
  }
  const clockwise = area < 0;
  let edges = EDGES;
  for (let at = polygon.first; at < polygon.last; at += 16) {
    const from = fixed(load<f64>(at));
    const to = fixed(load<f64>(at, 16));
    const isTop = to < from !== clockwise;
    // At one height bottoms come first, so that an edge which doubles back on itself cancels.
    store<f64>(edges, f64((i64(fixed(load<f64>(at, 8))) << 1) | i64(isTop)));
    store<i32>(edges, min(from, to), 8);
    store<i32>(edges, max(from, to), 12);
    edges += usize(from !== to) << 4;
  }
  sort(EDGES, edges);

  let open = OPEN;
  for (let edge = EDGES; edge < edges; edge += 16) {
    const key = i64(load<f64>(edge));
    const y = i32(key >> 1);
    let x = load<i32>(edge, 8);
    const end = load<i32>(edge, 12);
    if ((key & 1) === 0) {
      v128.store(open, i32x4(x, y, end, 0));
      open += 16;
      continue;
    }
    while (x < end) {
      let under = OPEN;
      while (under < open && (x < load<i32>(under) || x >= load<i32>(under, 8))) under += 16;
      if (under === open || out === limit) return 0;
      const left = load<i32>(under);
      const bottom = load<i32>(under, 4);
      const right = load<i32>(under, 8);
      const next = min(right, end);
      v128.store(out, i32x4(x, bottom, next, y));
      out += usize(bottom < y) << 4;
      open -= 16;
      v128.store(under, v128.load(open));
      v128.store(open, i32x4(left, bottom, x, 0));
      open += usize(left < x) << 4;
      v128.store(open, i32x4(next, bottom, right, 0));
      open += usize(next < right) << 4;
      x = next;
    }
  }
  return out;
}
