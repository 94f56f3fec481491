import {UNROUNDED} from "../base/tone.js";
import {primitiveCount} from "../geometry/primitives.js";
import type {Grid} from "../layout/grid.js";
import {requery} from "../layout/requery.js";
import {hasSlopes, type Shapes} from "../layout/shapes.js";
import {shapesOf} from "../layout/shapes-of.js";
import type {CorrectionReport} from "../optics/correction/report.js";
import type {PrintTally} from "../optics/tally.js";
import type {Backend} from "../raster/engine/backend.js";
import {Engine} from "../raster/engine/engine.js";
import {mapOf, toneOf} from "../raster/engine/render.js";
import {Stamp} from "../raster/engine/stamp.js";
import type {Method} from "../raster/methods/method.js";
import type {Recording} from "../raster/recording/recording.js";
import {compare} from "./compare.js";
import type {Configuration} from "./configuration.js";
import {optionsFor} from "./configuration.js";
import {classify} from "./kinds.js";
import type {PrintTask} from "./printed.js";
import {fieldMeter} from "./printed.js";
import type {Tally} from "./tally.js";
import {tallyOf} from "./tally.js";
import type {WorstEdge} from "./worst.js";
import {describeEdge, describePixel, spotsIn} from "./worst.js";

/** One configuration on one stamp, as plain JSON. */
export interface Measurement {
  /** Absent where the method draws only rectangles and the stamp has sloped edges. */
  readonly tally?: Tally;
  /** Present with optics. */
  readonly print?: PrintTally;
  /** Present where the optics ask for one. */
  readonly correction?: CorrectionReport;
  /** The pixel at the print's worst place. */
  readonly worstEdge?: WorstEdge;
  /** Absent, like the tally's fragments, where the method does not count it. */
  readonly tableBytes?: number;
  /** The renderer's time. It alone differs from run to run. */
  readonly milliseconds: number;
}

export type Meter = (configuration: Configuration) => Promise<Measurement>;

/** What measuring needs that is not plain data, and so does not travel with a task. */
export interface Equipment {
  /** The user's methods that the configurations name. */
  readonly own?: readonly Method[];
  readonly recording?: Recording;
  /** What renders the stamps. Default: the CPU, which also renders the pixels of any print. */
  readonly backend?: Backend;
}

const SPECK = shapesOf(2, 2, {rects: [[0.3, 0.3, 1.7, 1.7]]});
const SKIPPED: Measurement = {tableBytes: 0, milliseconds: 0};

/** One stamp, and all that is plain data of what to measure on it. */
export interface StampTask {
  readonly shapes: Shapes;
  readonly grid: Grid;
  readonly print?: PrintTask;
  /** A bias in pixels, which both the method's pixels and the exact ones get, and the shapes that it can reach. */
  readonly biased?: {readonly bias: number; readonly shapes: Shapes; readonly grid: Grid};
  /** How many of the worst places to keep. */
  readonly spots?: number;
}

/** Measures configurations on one stamp, one at a time. They share its exact coverage, fractures and kinds of pixel. */
export function stampMeter(task: StampTask, {own, recording, backend}: Equipment = {}): Meter {
  const {shapes, grid, biased, spots = 0} = task;
  const printed = task.print && fieldMeter(task.print, grid, Math.max(1, spots));
  const stages = {bias: biased?.bias};
  const stamp = new Stamp(shapes);
  const coverage = new Float32Array(stamp.width * stamp.height);
  const levels = new Uint8Array(stamp.width * stamp.height);
  const kindsByMerge = new Map<boolean, Uint8Array>();
  const around = biased && requery(biased.shapes, biased.grid);
  const reference = around ? new Engine({}, {levels: UNROUNDED}).renderBlock(around, grid, {stages}) : stamp.exact;

  return async (configuration) => {
    const {merge, rounded, writer} = configuration;
    const options = {
      ...optionsFor(configuration, own),
      recording,
      stages,
      float: !rounded || writer?.levels !== undefined,
    };
    const engine = new Engine(options, {pixel: grid.pixel, levels: toneOf(options)}, backend);
    const primitives = stamp.primitives(merge);
    const sloped = () =>
      primitives.traps.length > 0 || [task.print, biased].some((wider) => wider && hasSlopes(wider.shapes));
    if (engine.source.facts.accepts === "rectangles" && sloped()) return SKIPPED;
    const kinds = kindsByMerge.get(merge) ?? classify(primitives);
    kindsByMerge.set(merge, kinds);
    const {print, correction, milliseconds: correcting} = printed?.(options) ?? {};

    const into = options.float ? coverage : levels;
    // A method of ours builds its tables and shaders when it first draws, which is no part of a stamp's time.
    if (!configuration.own && engine.source.fromShapes)
      await new Engine(options, {levels: UNROUNDED}, backend).render(new Stamp(SPECK));
    const start = performance.now();
    const image = await (around ? engine.renderBlock(around, grid, {stages}, into) : engine.render(stamp, into));
    // A correction renders the stamp too, and all of its passes at once.
    const milliseconds = correcting ? correcting / (task.print?.optics.passes ?? 1) : performance.now() - start;

    const rendered = mapOf(image, options);
    const errors = compare(rendered, reference, kinds);
    const scene = {grid, rendered, reference, primitives, kinds};
    const {tableBytes, ...costs} = engine.source.cost(primitives);
    const tally = tallyOf(errors, {
      ...costs,
      primitives: primitiveCount(primitives),
      worst: errors.worst && describePixel(errors.worst.x, errors.worst.y, scene),
      spots: spots > 0 ? spotsIn(scene, spots) : undefined,
    });
    return {
      tally,
      print,
      correction,
      worstEdge: print?.spots[0] && describeEdge(print.spots[0], scene),
      tableBytes,
      milliseconds,
    };
  };
}
