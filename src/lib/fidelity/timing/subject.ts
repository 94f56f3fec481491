// The stamps that are timed, and what they should come out as.

import {greyLevel} from "../../base/grey-map.js";
import {fracture} from "../../geometry/fracture.js";
import {placeLayer} from "../../geometry/placed/place.js";
import type {Placed} from "../../geometry/placed/runs.js";
import {type Primitives, primitiveAt, primitiveCount} from "../../geometry/primitives.js";
import {type Grid, stampAt} from "../../layout/grid.js";
import {pattern} from "../../layout/patterns/index.js";
import {type LayerView, viewLayer} from "../../layout/view.js";
import {render} from "../../raster/engine/render.js";
import {methodNamed} from "../../raster/methods/index.js";
import {compare} from "../compare.js";
import {sampleStamps} from "../sample.js";
import {type Case, labelOfCase, optionsOf} from "./cases.js";

export interface Reference {
  readonly levels: Uint8Array;
  readonly maxError?: number;
  readonly meanError?: number;
}

function boundingBoxes(primitives: Primitives): Primitives {
  const rects = new Float64Array(4 * primitiveCount(primitives));
  rects.set(primitives.rects);
  for (let i = primitives.rects.length / 4; i < rects.length / 4; i++) {
    const [y0, y1, left0, right0, left1, right1] = primitiveAt(primitives, i);
    rects.set([Math.min(left0, left1), y0, Math.max(right0, right1), y1], 4 * i);
  }
  return {...primitives, rects, traps: new Float64Array(0)};
}

/** A seeded sample of a pattern's stamps, each cut to `height` rows. No two of their shapes overlap, so none is merged. */
export class Subject {
  readonly grids: readonly Grid[];
  readonly view: LayerView;
  readonly place: (grid: Grid) => Placed;
  private readonly references = new Map<string, Reference>();

  constructor(name: Case["pattern"], stamps: number, height: number) {
    const {layout, layer, grid} = pattern(name);
    this.view = viewLayer(layout, {layer});
    this.place = placeLayer(layout, {layer});
    const places = sampleStamps(grid, this.view, {sample: stamps, seed: 1}).stamps;
    this.grids = places.map((place) => ({...stampAt(grid, ...place), height}));
  }

  /** The thesis also times its rectangle methods on its trapezoids. Ours are given their bounding boxes. */
  primitives(grid: Grid, method: string): Primitives {
    const primitives = fracture(this.view.query(grid, {borrow: true}), {merge: false});
    const boxed = methodNamed(method).accepts === "rectangles" && primitives.traps.length > 0;
    return boxed ? boundingBoxes(primitives) : primitives;
  }

  /** The first stamp by the method's CPU model. */
  reference(timed: Case): Reference {
    const options = optionsOf(timed);
    const known = this.references.get(labelOfCase(options));
    if (known) return known;
    const shapes = this.view.query(this.grids[0]);
    const coverage = render(this.primitives(this.grids[0], timed.method), {...options, float: true});
    const levels = new Uint8Array(coverage.values.map(greyLevel));
    const boxed = methodNamed(timed.method).accepts === "rectangles" && shapes.starts.length > 1;
    const errors = boxed ? undefined : compare(coverage, render(shapes, {float: true}));
    const reference = {levels, maxError: errors?.maxError, meanError: errors?.meanError};
    this.references.set(labelOfCase(options), reference);
    return reference;
  }
}
