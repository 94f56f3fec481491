import {POLYGON, Polygon} from "./polygons";
import {ONE} from "./tile";

/** How often a sweep of the cell would look at each shape if none crossed: once for each event within its heights. */
export function crowding(cell: v128, rects: usize, rectsEnd: usize, polygons: usize, polygonsEnd: usize): f64 {
  const bottom = f64(i32x4.extract_lane(cell, 1)) / ONE;
  const top = f64(i32x4.extract_lane(cell, 3)) / ONE;
  let heights: f64 = 0;
  let events = 0;
  for (let at = polygons; at < polygonsEnd; at += POLYGON) {
    const polygon = changetype<Polygon>(at);
    heights += polygon.y1 - polygon.y0;
    events += i32(polygon.y0 > bottom) + i32(polygon.y1 < top);
  }
  for (let at = rects; at < rectsEnd; at += 16) {
    const y0 = f64(load<i32>(at, 4)) / ONE;
    const y1 = f64(load<i32>(at, 12)) / ONE;
    heights += y1 - y0;
    events += i32(y0 > bottom) + i32(y1 < top);
  }
  const count = f64((rectsEnd - rects) / 16 + (polygonsEnd - polygons) / POLYGON);
  return (f64(events) * heights) / (top - bottom) / count;
}
