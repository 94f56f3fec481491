import type {Coverage} from "../../base/grey-map.js";
import {fracture} from "../../geometry/fracture.js";
import {accumulate} from "../../geometry/kernel/kernel.js";
import {type Primitives, toShapes} from "../../geometry/primitives.js";
import type {Shapes} from "../../layout/shapes.js";

/** One stamp's geometry. It works out its exact coverage and each of its two fractures once, for all who draw it. */
export class Stamp {
  readonly width: number;
  readonly height: number;
  /** Its place in its window, in pixels. */
  readonly left: number;
  readonly bottom: number;
  #shapes?: Shapes;
  #exact?: Coverage;
  /** The fractures made so far, keyed by whether the shapes were merged first. */
  readonly #fractures = new Map<boolean, Primitives>();

  /** Primitives are drawn as they are, whether or not a method asks for merged ones. */
  constructor(geometry: Shapes | Primitives) {
    const {width, height, left = 0, bottom = 0} = geometry;
    [this.width, this.height, this.left, this.bottom] = [width, height, left, bottom];
    if ("traps" in geometry) this.#fractures.set(true, geometry).set(false, geometry);
    else this.#shapes = geometry;
  }

  get shapes(): Shapes {
    this.#shapes ??= toShapes(this.primitives(false));
    return this.#shapes;
  }

  /** The true area of the union of the shapes in each pixel. */
  get exact(): Coverage {
    if (this.#exact) return this.#exact;
    const {width, height} = this;
    const exact = {width, height, values: new Float32Array(width * height)};
    accumulate(this.shapes, "union", exact);
    this.#exact = exact;
    return exact;
  }

  primitives(merge: boolean): Primitives {
    const primitives = this.#fractures.get(merge) ?? fracture(this.shapes, {merge});
    this.#fractures.set(merge, primitives);
    return primitives;
  }

  /** Whether this fracture is at hand already, so that `primitives` would do no work. */
  isFractured(merge: boolean): boolean {
    return this.#fractures.has(merge);
  }
}
