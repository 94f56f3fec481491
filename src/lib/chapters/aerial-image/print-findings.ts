// What the chapter on the aerial image works out ahead of time.

import {LEVELS} from "../../base/grey-map.js";
import {compare} from "../../fidelity/compare.js";
import {labelOf} from "../../fidelity/configuration.js";
import {expand} from "../../fidelity/ranges.js";
import {openSource} from "../../geometry/source.js";
import {pattern} from "../../layout/patterns/index.js";
import {coherentKernels} from "../../optics/coherent.js";
import {calibrationTable, edgeResponse, thresholdOf} from "../../optics/edge.js";
import {coarsestPixel, lensOf} from "../../optics/lens.js";
import {printMeter} from "../../optics/print.js";
import type {Optics} from "../../optics/settings.js";
import {printMeasuresOf} from "../../optics/tally.js";
import {render} from "../../raster/engine/render.js";
import {cornerPrint, edgeErrors, lineWidths, PASSES, PIXEL} from "./print-experiments.js";

const SYSTEMS: Record<string, Optics> = {lens: {}, "coherent lens": {sigma: 0}, "Gaussian spot": {model: "gaussian"}};

/** Their number shares no factor with 64, so they meet every part of a grey level. */
const PHASES = Array.from({length: 101}, (_, i) => (i + 0.5) / 101);

const rounded = (values: number[]): number[] => values.map((value) => Math.round(value * 1e4) / 1e4);

/** A block with both corners and slopes, magnified so that its wires print firmly. With its margin it is one small tile. */
const BLOCK = {magnify: 2, left: 700, bottom: 700, width: 72, height: 72};

function methodRows() {
  const {layout, layer} = pattern("mixed");
  const source = openSource(layout, {layer, magnify: BLOCK.magnify});
  const grid = {...source.grid(PIXEL), ...BLOCK};
  const [shapes, meter] = [source.query(grid), printMeter(source.query, grid, {})];
  const configurations = expand([
    {method: "exact", rounded: [false, true]},
    ...["quad", "quad-table", "trap-table"].map((method) => ({method})),
    {method: "trap-mask", supersample: [1, 4]},
  ]);
  return configurations.map((configuration) => {
    const options = {...configuration, float: !configuration.rounded};
    const {maxError} = compare(render(shapes, options), render(shapes, {float: true}));
    return {label: labelOf(configuration, ["table"]), maxError, ...printMeasuresOf(meter(options))};
  });
}

export function findings() {
  const lens = lensOf({}, PIXEL);
  const writings = [false, true].flatMap((calibrate) => PASSES.map((passes) => ({passes, calibrate})));
  return {
    threshold: thresholdOf(lens),
    coarsestPixel: coarsestPixel({}),
    kernels: coherentKernels(lens).kernels.length,
    level: lens.nm / LEVELS,
    systems: Object.entries(SYSTEMS).map(([name, optics]) => ({
      name,
      places: edgeResponse(lensOf(optics, PIXEL)).map((place) => place * lens.nm),
      table: calibrationTable(PIXEL, optics),
    })),
    corner: cornerPrint(3).measures,
    block: BLOCK,
    methods: methodRows(),
    phases: PHASES,
    writings: writings.map((optics) => ({
      ...optics,
      errors: rounded(edgeErrors(PHASES, optics)),
      widths: rounded(lineWidths(optics)),
    })),
    /** Four passes at plain quarters of a pixel. */
    quarters: rounded(edgeErrors(PHASES, {}, [0, 0.25, 0.5, 0.75])),
  };
}

export type Findings = ReturnType<typeof findings>;
