// The stamps that are timed, and what they should come out as.

import {InputError} from "../../base/errors.js";
import {greyLevel} from "../../base/grey-map.js";
import {UNROUNDED} from "../../base/tone.js";
import {placeLayer} from "../../geometry/placed/place.js";
import type {Placed} from "../../geometry/placed/runs.js";
import {type Primitives, primitiveAt, primitiveCount} from "../../geometry/primitives.js";
import {type Grid, STAMP_HEIGHT, STAMP_WIDTH, stampAt} from "../../layout/grid.js";
import {pattern} from "../../layout/patterns/index.js";
import {type LayerView, viewLayer} from "../../layout/view.js";
import {Engine} from "../../raster/engine/engine.js";
import type {RenderOptions} from "../../raster/engine/pixel-source.js";
import {pixelSource} from "../../raster/engine/sources.js";
import {Stamp} from "../../raster/engine/stamp.js";
import type {StampSize} from "../../raster/engine/writer.js";
import type {Method} from "../../raster/methods/method.js";
import {compare} from "../compare.js";
import {labelOf, methodOf, optionsFor} from "../configuration.js";
import {sampleStamps} from "../sample.js";
import {type Case, optionsOf} from "./cases.js";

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

/** A layer to time on. The thesis's switches need its hierarchy too. */
export interface TimedLayer {
  readonly view: LayerView;
  readonly grid: Grid;
  readonly place?: (grid: Grid) => Placed;
  /** Whether no two of its shapes overlap, so that no method needs them merged. */
  readonly disjoint?: boolean;
}

export function patternLayer(name: string): TimedLayer {
  const {layout, layer, grid} = pattern(name);
  return {view: viewLayer(layout, {layer}), grid, place: placeLayer(layout, {layer}), disjoint: true};
}

/** A seeded sample of a layer's stamps, each cut or grown to `height` rows and a stamp's width. */
export class TimedStamps {
  readonly grids: readonly Grid[];
  readonly view: LayerView;
  private readonly layer: TimedLayer;
  private readonly references = new Map<string, Reference>();
  private readonly own: readonly Method[];
  private first?: Stamp;

  constructor(layer: TimedLayer, stamps: number, height: number, own: readonly Method[] = []) {
    const {view, grid} = layer;
    [this.layer, this.view, this.own] = [layer, view, own];
    // A strip at the foot of a stamp of a real layout may well be empty, so there the strips themselves are drawn.
    const stamp: StampSize = [STAMP_WIDTH, layer.disjoint ? STAMP_HEIGHT : height];
    const places = sampleStamps(grid, view, {sample: stamps, seed: 1, stamp}).stamps;
    if (places.length === 0)
      throw new InputError("The layer has no shapes in this window, so there is nothing to time.");
    this.grids = places.map((place) => ({...stampAt(grid, ...place, ...stamp), width: STAMP_WIDTH, height}));
  }

  place(grid: Grid): Placed {
    return (this.layer.place as (grid: Grid) => Placed)(grid);
  }

  /** What renders a case. Disjoint shapes stay unmerged, unless the user asked for them merged. */
  options(timed: Case): RenderOptions {
    const {merge, ...configuration} = optionsOf(timed);
    return {
      ...optionsFor(configuration, this.own),
      merge: merge && !(this.layer.disjoint && methodOf(configuration).disjoint),
    };
  }

  /** Why a case's method cannot draw the stamps, if it cannot. Only the thesis's own cases take bounding boxes instead. */
  refusal(timed: Case): string | undefined {
    const source = pixelSource(this.options(timed));
    return this.layer.disjoint
      ? undefined
      : this.grids.map((grid) => source.refusal(new Stamp(this.view.query(grid)))).find(Boolean);
  }

  /** The thesis also times its rectangle methods on its trapezoids. Ours are given their bounding boxes. */
  primitives(grid: Grid, timed: Case): Primitives {
    const primitives = new Stamp(this.view.query(grid, {borrow: true})).primitives(false);
    return isBoxed(timed, primitives) ? boundingBoxes(primitives) : primitives;
  }

  /** The first stamp by the method's CPU model. */
  reference(timed: Case): Reference {
    const key = labelOf(optionsOf(timed));
    const known = this.references.get(key);
    if (known) return known;
    this.first ??= new Stamp(this.view.query(this.grids[0]));
    const primitives = this.first.primitives(this.options(timed).merge ?? false);
    const boxed = isBoxed(timed, primitives);
    const engine = new Engine(this.options(timed), {levels: UNROUNDED});
    const coverage = engine.render(boxed ? new Stamp(boundingBoxes(primitives)) : new Stamp(primitives));
    const errors = boxed ? undefined : compare(coverage, this.first.exact);
    const levels = new Uint8Array(coverage.values.map(greyLevel));
    const reference = {levels, maxError: errors?.maxError, meanError: errors?.meanError};
    this.references.set(key, reference);
    return reference;
  }
}

function isBoxed(timed: Case, {traps}: Primitives): boolean {
  return traps.length > 0 && methodOf(optionsOf(timed)).accepts === "rectangles";
}
