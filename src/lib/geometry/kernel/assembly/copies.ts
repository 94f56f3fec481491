// A union gains nothing from a second copy of a polygon. Copies are common, as when a cell is placed twice, and dropping
// them first is much cheaper than finding in each tile that their edges coincide.
import {Cell} from "./cell";
import {spend, took} from "./debug";
import {Polygon} from "./polygons";
import {areEqual} from "./rect";
import {Route} from "./routes";
import {allocateTable, release} from "./stack";

/** 64 kB, which stays in the cache. */
const MOST_HASH_BITS = 14;

/** Each hash remembers only its latest polygon, so the time is linear for any input. A collision just keeps a copy. */
export function dropCopies(cell: Cell): void {
  const bits = min(33 - clz(cell.polygonCount), MOST_HASH_BITS);
  const latest = allocateTable<Polygon>(1 << bits);
  latest.clear(1 << bits);
  let kept = cell.polygons;
  for (let polygon = cell.polygons, end = cell.polygonsEnd; polygon < end; polygon = polygon.next) {
    const slot = i32(hashOf(polygon) >> (64 - bits));
    if (latest[slot].exists && areSame(latest[slot], polygon)) {
      took(Route.CopyDropped);
      continue;
    }
    if (kept !== polygon) kept.copyFrom(polygon);
    latest[slot] = kept;
    kept = kept.next;
  }
  cell.polygonsEnd = kept;
  release(latest.address);
}

// @inline
function hashOf(polygon: Polygon): u64 {
  const x = reinterpret<u64>(polygon.x0 + 0.7 * polygon.x1);
  const y = reinterpret<u64>(polygon.y0 + 0.3 * polygon.y1);
  return (x ^ rotl(y, 29)) * ((u64(0x9e3779b9) << 32) | 0x7f4a7c15);
}

// @inline
function areSame(a: Polygon, b: Polygon): bool {
  if (!areEqual(a.low.vector, b.low.vector) || a.edgeCount !== b.edgeCount) return false;
  for (let from = a.first, other = b.first; from < a.last; from = from.next, other = other.next) {
    spend(1);
    if (!areEqual(from.vector, other.vector)) return false;
  }
  return true;
}
