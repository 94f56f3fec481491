// What the chapter on correction works out ahead of time, all on one small layout and with the assumed optics.
import {fullValue, LEVELS} from "../../base/grey-map.js";
import {labelOf} from "../../fidelity/configuration.js";
import type {Results, Row} from "../../fidelity/study/results.js";
import {openSource} from "../../geometry/source.js";
import type {Layout} from "../../layout/model.js";
import {correctWindow} from "../../optics/correction/window.js";
import {thresholdOf} from "../../optics/edge.js";
import {lensOf} from "../../optics/lens.js";
import {printMeter} from "../../optics/print.js";
import {CORRECTIONS, type CorrectionName, type Optics} from "../../optics/settings.js";
import {printMeasuresOf} from "../../optics/tally.js";
import {renderStaged} from "../../raster/engine/render.js";
import {RECORDED} from "../../raster/methods/index.js";
import {PIXEL, wanderOf} from "./wander.js";

const USUAL_LEVELS = LEVELS + 1;
const PIXELS = [50, 70, 100];
const LEVEL_COUNTS = [8, 16, 32, USUAL_LEVELS, 256];
const DEFOCUS = 150;
const DOSE_CHANGE = 0.1;

/** Runs what a study file would hold, on the layout. */
type Run = (study: object) => Promise<Results>;

const studyOf = (methods: unknown[], writer?: object) => ({
  optics: {},
  methods,
  writer: {pixel: `${PIXEL}um`, ...writer},
});

export interface Outcome extends Pick<Row, "maxEpe" | "meanEpe" | "operations"> {
  readonly correct: CorrectionName;
  readonly nm: number;
  readonly levels: number;
  readonly passes: number;
}

async function outcomes(run: Run, method: unknown, writer: object): Promise<Outcome[]> {
  const {rows} = await run(studyOf([method], {levels: USUAL_LEVELS, correct: CORRECTIONS, ...writer}));
  return rows.map(
    ({
      maxEpe,
      meanEpe,
      operations,
      writer: {pixel = PIXEL, levels = USUAL_LEVELS, passes = 1, correct = "off"} = {},
    }) => {
      return {
        correct: correct as CorrectionName,
        nm: Math.round(pixel * 1000),
        levels,
        passes,
        maxEpe,
        meanEpe,
        operations,
      };
    },
  );
}

/** Each source of error on its own: the grid against the true print, and all others against exact pixels' print. */
async function budget(run: Run) {
  const methods = ["exact", {method: "trap-table", table: [16, 64]}, {method: "trap-mask", supersample: [1, 4]}];
  const [exact, ...others] = (await run(studyOf(methods))).rows;
  const rounded = (await run(studyOf(["exact"], {levels: [16, USUAL_LEVELS]}))).rows;
  return [
    {source: "Grid", name: `${PIXEL * 1000} nm pixels`, nm: exact.maxEpe ?? 0},
    ...rounded.map(({writer, maxAddedEpe = 0}) => ({
      source: "Rounding",
      name: `${writer?.levels} levels`,
      nm: maxAddedEpe,
    })),
    ...others.map(({writer, ...row}) => {
      return {
        source: row.method === "trap-table" ? "Tables" : "Micropixels",
        name: labelOf(row),
        nm: row.maxAddedEpe ?? 0,
      };
    }),
  ];
}

/** Pixels that were made for the assumed optics, printed with others. The true print is always that of the others. */
function mismatches(layout: Layout) {
  const source = openSource(layout, {layer: "1/0"});
  // Corrected pixels, and what prints, reach a little past the shapes.
  const [x0, y0, x1, y1] = source.bounds;
  const whole = source.grid(PIXEL, [Math.floor(x0) - 1, Math.floor(y0) - 1, x1 + 1, y1 + 1]);
  const maps = CORRECTIONS.map((correct) =>
    correct === "off"
      ? renderStaged(source.query, whole)
      : correctWindow(source, whole, {optics: {correct}}).passes[0].map,
  );
  const threshold = thresholdOf(lensOf({}, PIXEL));
  const others: Record<string, Optics> = {
    "As assumed": {},
    [`${DEFOCUS} nm out of focus`]: {defocus: DEFOCUS},
    [`${100 * DOSE_CHANGE}% more dose`]: {threshold: threshold / (1 + DOSE_CHANGE)},
    [`${100 * DOSE_CHANGE}% less dose`]: {threshold: threshold / (1 - DOSE_CHANGE)},
    "NA 0.7": {na: 0.7},
    "σ 0.3": {sigma: 0.3},
    "A spot of 150 nm": {spot: 150},
  };
  return Object.entries(others).map(([name, optics]) => {
    const meter = printMeter(source.query, whole, optics);
    const [off, fast, fit] = maps.map((map) => {
      const recording = {...map, values: Float32Array.from(map.values), full: fullValue(map), scale: 1};
      return printMeasuresOf(meter({method: RECORDED, recording, float: true})).maxEpe;
    });
    return {name, off, fast, fit};
  });
}

/** The line's largest edge error as it crosses one pixel. */
function crossing() {
  const phases = Array.from({length: 9}, (_, i) => i / 8);
  return CORRECTIONS.flatMap((correct) =>
    phases.map((phase) => {
      const {maxEpe} = wanderOf({shape: "line", x: 2 + phase, y: 2, levels: USUAL_LEVELS, correct});
      return {correct, phase, maxEpe};
    }),
  );
}

export async function findings(layout: Layout, run: Run) {
  return {
    crossing: crossing(),
    byPixel: await outcomes(run, "exact", {pixel: PIXELS.map((nm) => `${nm}nm`)}),
    byLevels: await outcomes(run, "exact", {levels: LEVEL_COUNTS}),
    byCost: await outcomes(run, {method: "trap-table", table: 64}, {passes: [1, 2, 4]}),
    budget: await budget(run),
    mismatches: mismatches(layout),
  };
}

export type Findings = Awaited<ReturnType<typeof findings>>;
