// How finely grey levels place an edge, and a block of stamps from afar.

import {worstPlacement} from "../lib/chapters/masks/exposure.js";
import {survey} from "../lib/chapters/masks/survey.js";
import {pattern} from "../lib/layout/patterns/index.js";
import {viewLayer} from "../lib/layout/view.js";

const {layout, layer, grid} = pattern("logic");
process.stdout.write(
  JSON.stringify({
    pixel: grid.pixel * 1000,
    placements: [1, 2, 4, 8, 16, 32, 64, 128, 256].map((levels) => worstPlacement(levels)),
    survey: survey(viewLayer(layout, {layer}), grid, 16, 2, 32),
  }),
);
