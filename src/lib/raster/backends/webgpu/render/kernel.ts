// What the back end needs of a method.
import type {Primitives} from "../../../../geometry/primitives.js";
import type {Shapes} from "../../../../layout/shapes.js";
import type {BufferName, JobNumbers, PassCode} from "../program.js";

/** `exact` is drawn from shapes, and every other method from its primitives. */
export type Geometry = Shapes | Primitives;

/** Geometry as it is uploaded. An item is what tiles list: a primitive, or a stretch of a polygon's outline. */
export interface Items {
  /** Valid until the next geometry is packed. */
  readonly records: Int32Array;
  /** `count` is the number of items, of which the first `rects` are rectangles. */
  readonly numbers: Pick<JobNumbers, "rects" | "count"> & Partial<JobNumbers>;
}

/** A table is uploaded again only when its key changes. */
export interface KernelTable {
  readonly key: unknown;
  make(): ArrayBufferView;
}

export interface TileKernel {
  /** Kernels of one name have the same code. */
  readonly name: string;
  pack(geometry: Geometry): Items;
  /** Defines `setUp(item) -> vec4i`, which gives the box of pixels that the item can affect. */
  readonly setUp: PassCode;
  /**
   * Defines `shadePixel(pixel) -> f32`, which gives coverage. It meets the pixel's items by `nextItem`, and may `giveUp`.
   */
  readonly shade: PassCode;
  /** Bytes an item, of each buffer that `setUp` writes. */
  readonly itemBytes: Partial<Record<BufferName, number>>;
  /** The method's settings. */
  readonly numbers?: Partial<JobNumbers>;
  readonly tables?: Partial<Record<BufferName, KernelTable>>;
}
