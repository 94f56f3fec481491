import {stampAt} from "../layout/grid.js";
import {type PatternName, pattern} from "../layout/patterns/index.js";
import type {Shapes} from "../layout/shapes.js";
import {viewLayer} from "../layout/view.js";
import type {StampSize} from "../raster/engine/writer.js";
import {sampleStamps} from "./sample.js";

/** A seeded sample of a pattern's blocks of pixels, none of them empty. */
export function blocksOf(name: PatternName, sample: number, stamp: StampSize): Shapes[] {
  const {layout, layer, grid} = pattern(name);
  const view = viewLayer(layout, {layer});
  const {stamps} = sampleStamps(grid, view, {sample, seed: 1, stamp});
  return stamps.map((place) => view.query(stampAt(grid, ...place, ...stamp)));
}
