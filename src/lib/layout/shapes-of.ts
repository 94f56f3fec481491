// Shapes from a program's own arrays, with no layout.
import {InputError} from "../base/errors.js";
import {type Shapes, snap} from "./shapes.js";

/** x, y, x, y, … in any kind of array, or a list of [x, y] pairs. It closes by itself. */
export type Ring = ArrayLike<number> | readonly ArrayLike<number>[];

/** The holes lie within the outline and apart from one another. Each ring may run either way round. */
export interface PolygonWithHoles {
  readonly outline: Ring;
  readonly holes?: readonly Ring[];
}

export interface ShapeLists {
  /** Each is [x0, y0, x1, y1], or its two corners as pairs. */
  readonly rects?: readonly Ring[];
  /** Each is filled on its own, whichever way round it runs. */
  readonly polygons?: readonly (Ring | PolygonWithHoles)[];
  /** Rings that are filled together, as `printedContours` gives them: a hole runs the other way round than its outline. */
  readonly contours?: readonly Ring[];
}

const isList = (value: unknown): value is ArrayLike<unknown> => Array.isArray(value) || ArrayBuffer.isView(value);

/** Coordinates are in pixels from the stamp's lower-left corner, y up. */
export function shapesOf(width: number, height: number, lists: ShapeLists): Shapes {
  const each = <Result>(name: keyof ShapeLists, read: (item: unknown, place: string) => Result): Result[] => {
    const list = lists[name] ?? [];
    if (Array.isArray(list)) return list.map((item, i) => read(item, `${name}[${i}]`));
    throw new InputError(`${name} must be a list, with an array for each shape.`);
  };
  const boxes = each("rects", boxOf).filter(([x0, y0, x1, y1]) => x0 < x1 && y0 < y1);
  const contours = each("contours", coordinatesOf);
  const polygons = [...each("polygons", polygonOf), ...(contours.length > 0 ? [joined(contours)] : [])];
  const starts = new Uint32Array(polygons.length + 1);
  for (const [i, polygon] of polygons.entries()) starts[i + 1] = starts[i] + polygon.length / 2;
  return {width, height, rects: Float64Array.from(boxes.flat()), points: Float64Array.from(polygons.flat()), starts};
}

/** x, y, x, y, … on the grid that all rendering shares. */
function coordinatesOf(ring: unknown, place: string): number[] {
  const refuse = (cause: string) => new InputError(`${place} ${cause}.`);
  if (!isList(ring)) throw refuse("must be an array: x, y, x, y, … or a list of [x, y] pairs");
  const items = Array.from(ring);
  const inPairs = items.some(isList);
  if (inPairs && !items.every((item) => isList(item) && item.length === 2 && !isList(item[0]))) {
    throw refuse("has a vertex that is no [x, y] pair. A polygon with holes is {outline, holes}");
  }
  const numbers = inPairs ? items.flatMap((pair) => Array.from(pair as ArrayLike<unknown>)) : items;
  const bad = numbers.findIndex((value) => !Number.isFinite(value));
  if (bad >= 0) {
    const shown = typeof numbers[bad] === "number" ? numbers[bad] : JSON.stringify(numbers[bad]);
    throw refuse(`has ${shown} as the ${"xy"[bad % 2]} of vertex ${bad >> 1}. Coordinates must be finite numbers`);
  }
  if (numbers.length % 2 === 1) throw refuse(`has ${numbers.length} numbers. Give an x and a y for each vertex`);
  return (numbers as number[]).map(snap);
}

function boxOf(rect: unknown, place: string): number[] {
  const [x0, y0, x1, y1, ...more] = coordinatesOf(rect, place);
  if (y1 === undefined || more.length > 0) throw new InputError(`${place} must be [x0, y0, x1, y1].`);
  return [Math.min(x0, x1), Math.min(y0, y1), Math.max(x0, x1), Math.max(y0, y1)];
}

function polygonOf(polygon: unknown, place: string): number[] {
  if (typeof polygon !== "object" || polygon === null || !("outline" in polygon)) {
    const ring = coordinatesOf(polygon, place);
    // One polygon's pairs, given in place of the list of polygons, would draw nothing.
    if (ring.length === 2) throw new InputError(`${place} is one point. Give a list of polygons, even for only one.`);
    return ring;
  }
  const {outline, holes = [], ...others} = polygon as PolygonWithHoles;
  if (!Array.isArray(holes) || Object.keys(others).length > 0) {
    throw new InputError(`${place} must be {outline, holes}, with a list of rings as its holes.`);
  }
  const rings = holes.map((hole, i) => turned(coordinatesOf(hole, `${place}.holes[${i}]`), -1));
  return joined([turned(coordinatesOf(outline, `${place}.outline`), 1), ...rings]);
}

/** The ring, running anticlockwise for a sense of 1 and clockwise for −1. */
function turned(ring: number[], sense: 1 | -1): number[] {
  let twiceArea = 0;
  for (let at = 0, before = ring.length - 2; at < ring.length; before = at, at += 2) {
    twiceArea += (ring[before] - ring[at]) * (ring[before + 1] + ring[at + 1]);
  }
  return twiceArea * sense >= 0 ? ring : ring.map((_, i) => ring[(ring.length - 1 - i) ^ 1]);
}

/**
 * Several rings as one polygon. A cut runs from each ring to the next and comes back along the same line, which adds
 * nothing under the non-zero rule. Cuts are axis-aligned, so that they bring no sloped edge into a shape that has none.
 */
function joined(all: readonly number[][]): number[] {
  const rings = all.filter(({length}) => length > 0);
  if (rings.length < 2) return rings[0] ?? [];
  const elbows = rings.slice(1).map(([x], i) => [x, rings[i][1]]);
  const out = rings.flatMap((ring, i) => ring.concat(ring.slice(0, 2), elbows[i] ?? []));
  const back = elbows.map((elbow, i) => [...elbow, ...rings[i].slice(0, 2)]).reverse();
  return out.concat(back.flat());
}
