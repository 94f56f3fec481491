import {type Curve, isStraight} from "./curves/curve.js";
import {flattened} from "./curves/flatten.js";
import {Doubles} from "./doubles.js";
import type {Cell, Geometry, Placement, Repetition} from "./model.js";
import {CIRCLE, CURVED, PATH, PATH_HEADER, POLYGON, RECT, ROUND_PATH, SHAPE_HEADER} from "./model.js";
import {cellOf, PlacementList} from "./placements.js";
import type {Usage} from "./usage.js";

export interface PathOptions {
  readonly width: number;
  /** "square" extends both ends by half the width; a pair gives the two extensions. The default is "flush". */
  readonly ends?: "flush" | "square" | "round" | readonly [start: number, end: number];
  readonly repetition?: Repetition;
}

export type PlaceOptions = Partial<Omit<Placement, "cell">>;

interface GrowingGeometry {
  readonly data: Doubles;
  readonly repetitions: Repetition[];
}

const LONGEST_SPARE = 2 ** 17;
const MOST_SPARES = 128;

/** Collects one cell. `layer` is a key such as "68/20", and `points` is x, y, x, y, … in database units. */
export class CellBuilder {
  private readonly layers = new Map<string, GrowingGeometry>();
  private placements: PlacementList | undefined;

  constructor(
    public name: string,
    private readonly usage: Usage,
    /** Arrays that earlier cells of the layout have grown and given back, by layer. */
    private readonly spare: Map<string, Float64Array>,
  ) {}

  rect(layer: string, x0: number, y0: number, x1: number, y1: number, repetition?: Repetition): this {
    const data = this.begin(layer, RECT, 4, repetition);
    data.pushPair(Math.min(x0, x1), Math.min(y0, y1));
    data.pushPair(Math.max(x0, x1), Math.max(y0, y1));
    return this;
  }

  /** The polygon closes by itself; its first point may also be repeated at the end. */
  polygon(layer: string, points: ArrayLike<number>, repetition?: Repetition): this {
    let size = points.length;
    if (size > 2 && points[0] === points[size - 2] && points[1] === points[size - 1]) size -= 2;
    if (size === 8 && isAxisAligned(points))
      return this.rect(layer, points[0], points[1], points[4], points[5], repetition);
    const data = this.begin(layer, POLYGON, size, repetition);
    for (let i = 0; i < size; i += 2) data.pushPair(points[i], points[i + 1]);
    return this;
  }

  path(layer: string, points: ArrayLike<number>, {width, ends = "flush", repetition}: PathOptions): this {
    const data = this.begin(layer, ends === "round" ? ROUND_PATH : PATH, PATH_HEADER + points.length, repetition);
    const extension = ends === "square" ? Math.abs(width) / 2 : 0;
    data.push(width);
    if (typeof ends === "string") data.pushPair(extension, extension);
    else data.pushPair(ends[0], ends[1]);
    data.append(points);
    return this;
  }

  circle(layer: string, x: number, y: number, radius: number, repetition?: Repetition): this {
    const data = this.begin(layer, CIRCLE, 3, repetition);
    data.pushPair(x, y);
    data.push(radius);
    return this;
  }

  /** An outline that may have curves. One that has none is stored as a polygon. */
  outline(layer: string, curve: Curve): this {
    if (isStraight(curve)) return this.polygon(layer, flattened(curve, {tolerance: 0}));
    this.begin(layer, CURVED, curve.length, undefined).append(curve);
    return this;
  }

  /** Notes that the cell has shapes on a layer, which are not kept. */
  listLayer(layer: string): void {
    if (!this.layers.has(layer)) this.addLayer(layer);
  }

  /** Places a cell, which may be defined later. */
  place(cell: string, options: PlaceOptions = {}): this {
    const {x = 0, y = 0, mirror = false, magnification = 1, angle = 0, repetition, offset} = options;
    const {absoluteMagnification = false, absoluteAngle = false} = options;
    return this.addPlacement({
      cell,
      x,
      y,
      mirror,
      magnification,
      angle,
      repetition,
      absoluteMagnification,
      absoluteAngle,
      offset,
    });
  }

  addPlacement(placement: Placement): this {
    this.usage.addPlacement();
    this.placements ??= new PlacementList();
    this.placements.add(placement);
    return this;
  }

  layerKeys(): Iterable<string> {
    return this.layers.keys();
  }

  /** Renames this cell and those that it places, where `names` has them. */
  rename(names: ReadonlyMap<string, string>): void {
    this.name = names.get(this.name) ?? this.name;
    this.placements?.rename(names);
  }

  /** Frees the spare room of its lists for the next cell. Shapes may still be added afterwards, at the cost of a copy. */
  trim(): void {
    for (const [key, {data}] of this.layers) {
      const {values} = data;
      if (values.length === data.length) continue;
      data.values = data.copy();
      if (values.length <= LONGEST_SPARE && this.spare.size < MOST_SPARES) this.spare.set(key, values);
    }
  }

  finish(): Cell {
    this.trim();
    const layers = new Map<string, Geometry>();
    for (const [key, {data, repetitions}] of this.layers) layers.set(key, {data: data.values, repetitions});
    return cellOf(this.name, layers, this.placements?.finish());
  }

  private addLayer(layer: string): GrowingGeometry {
    this.usage.addCellLayer();
    const geometry = {data: new Doubles(), repetitions: []};
    geometry.data.values = this.spare.get(layer) ?? geometry.data.values;
    this.spare.delete(layer);
    this.layers.set(layer, geometry);
    return geometry;
  }

  private begin(layer: string, kind: number, size: number, repetition: Repetition | undefined): Doubles {
    this.usage.addNumbers(SHAPE_HEADER + size);
    const geometry = this.layers.get(layer) ?? this.addLayer(layer);
    if (repetition) this.usage.addPlacement();
    geometry.data.reserve(SHAPE_HEADER + size);
    geometry.data.pushPair(kind, size);
    geometry.data.push(repetition ? geometry.repetitions.push(repetition) - 1 : -1);
    return geometry.data;
  }
}

/** Whether four points are the corners of an axis-aligned rectangle, in order. */
export function isAxisAligned(p: ArrayLike<number>, at = 0): boolean {
  return (
    (p[at] === p[at + 2] && p[at + 3] === p[at + 5] && p[at + 4] === p[at + 6] && p[at + 7] === p[at + 1]) ||
    (p[at + 1] === p[at + 3] && p[at + 2] === p[at + 4] && p[at + 5] === p[at + 7] && p[at + 6] === p[at])
  );
}
