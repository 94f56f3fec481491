import {fracture} from "../../src/lib/geometry/fracture.js";
import {placeLayer} from "../../src/lib/geometry/placed/place.js";
import {pattern} from "../../src/lib/layout/patterns/index.js";
import {viewLayer} from "../../src/lib/layout/view.js";
import {randomLayout} from "../layout/random-layout.js";

/** One window of a pattern, or of the random hierarchy with that seed: with its cells kept, and flattened. */
export function placedCase(source, window = {}, kinds = {axisAligned: true, crowd: 30}) {
  const {layout, layer = "1/0"} = typeof source === "string" ? pattern(source) : randomLayout(source, kinds);
  const corner = typeof source === "string" ? {x: 0, y: 0, left: 297, bottom: 310} : {x: -4, y: -3, left: 3, bottom: 5};
  const grid = {...corner, pixel: 0.1, width: 150, height: 140, ...window};
  return {
    placed: placeLayer(layout, {layer})(grid),
    flat: fracture(viewLayer(layout, {layer}).query(grid), {merge: false}),
  };
}
