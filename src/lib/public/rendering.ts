// The library's functions that take options, as the package exports them.

import type {Coverage, GreyMap} from "../base/grey-map.js";
import * as fracturing from "../geometry/fracture.js";
import type {Primitives} from "../geometry/primitives.js";
import * as sources from "../geometry/source.js";
import {CHOICE_NAMES} from "../layout/formats/reading.js";
import type {Grid} from "../layout/grid.js";
import * as patterns from "../layout/patterns/index.js";
import * as reading from "../layout/read.js";
import type {Shapes} from "../layout/shapes.js";
import * as drawing from "../layout/shapes-of.js";
import * as correcting from "../optics/correction/window.js";
import * as imaging from "../optics/image.js";
import * as printing from "../optics/print.js";
import type {Query, RenderOptions} from "../raster/engine/pixel-source.js";
import * as rendering from "../raster/engine/render.js";
import {knowing, renderOptions, STAGE_NAMES, type WithOwnMethod} from "./options.js";

export const readLayout = knowing("readLayout", reading.readLayout, 1, [
  "allowMissingCells",
  "onWarning",
  "onProgress",
]);
export const loadLayout = knowing("loadLayout", reading.loadLayout, 1, [...CHOICE_NAMES, "onWarning", "onProgress"]);
export const pattern = knowing("pattern", patterns.pattern, 1, ["seed"]);
export const openSource = knowing("openSource", sources.openSource, 1, [
  "layer",
  "cell",
  "invert",
  "mirror",
  "magnify",
]);
export const shapesOf = knowing("shapesOf", drawing.shapesOf, 2, ["rects", "polygons", "contours"]);
export const fracture = knowing("fracture", fracturing.fracture, 1, ["merge"]);
export const applyStages = knowing("applyStages", rendering.applyStages, 1, STAGE_NAMES);
export const aerialImage = knowing("aerialImage", imaging.aerialImage, 3, ["oversample", "periodic"]);

type Stamp = Shapes | Primitives;

export const render = knowing("render", rendering.render, 1, renderOptions()) as typeof rendering.render & {
  (stamp: Stamp, options: WithOwnMethod<RenderOptions> & {float: true}): Coverage;
  (stamp: Stamp, options: WithOwnMethod<RenderOptions>): GreyMap;
};

export const renderInto: typeof rendering.renderInto &
  ((target: GreyMap, stamp: Stamp, options: WithOwnMethod<RenderOptions>) => void) = knowing(
  "renderInto",
  rendering.renderInto,
  2,
  renderOptions(),
);

export const renderStaged: typeof rendering.renderStaged &
  ((query: Query, grid: Grid, options: WithOwnMethod<rendering.StagedOptions>) => GreyMap) = knowing(
  "renderStaged",
  rendering.renderStaged,
  2,
  renderOptions("stages", "stamp"),
);

export const correctWindow: typeof correcting.correctWindow &
  ((source: {query: Query}, grid: Grid, options: WithOwnMethod<correcting.CorrectOptions>) => correcting.Corrected) =
  knowing("correctWindow", correcting.correctWindow, 2, renderOptions("stages", "optics"));

export const printWindow: typeof printing.printWindow &
  ((source: {query: Query}, grid: Grid, options: WithOwnMethod<printing.PrintOptions>) => printing.Print) = knowing(
  "printWindow",
  printing.printWindow,
  2,
  renderOptions("stages", "optics", "oversample", "worst", "onProgress"),
);
