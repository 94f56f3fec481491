import {primitiveCount} from "../geometry/primitives.js";
import type {Grid} from "../layout/grid.js";
import type {Shapes} from "../layout/shapes.js";
import {hasSlopes} from "../layout/shapes.js";
import type {PrintTally} from "../optics/tally.js";
import type {Backend} from "../raster/engine/backend.js";
import {Engine} from "../raster/engine/engine.js";
import {levelsOf} from "../raster/engine/render.js";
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
import {describePixel} from "./worst.js";

/** One configuration on one stamp, as plain JSON. */
export interface Measurement {
  /** Absent where the method draws only rectangles and the stamp has sloped edges. */
  readonly tally?: Tally;
  /** Present with optics. */
  readonly print?: PrintTally;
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

const SKIPPED: Measurement = {tableBytes: 0, milliseconds: 0};

/** Measures configurations on one stamp, one at a time. They share its exact coverage, fractures and kinds of pixel. */
export function stampMeter(
  {shapes, grid, print: task}: {shapes: Shapes; grid: Grid; print?: PrintTask},
  {own, recording, backend}: Equipment = {},
): Meter {
  const printed = task && fieldMeter(task);
  const stamp = new Stamp(shapes);
  const coverage = new Float32Array(stamp.width * stamp.height);
  const levels = new Uint8Array(stamp.width * stamp.height);
  const kindsByMerge = new Map<boolean, Uint8Array>();

  return async (configuration) => {
    const {merge, rounded} = configuration;
    const options = {...optionsFor(configuration, own), recording, float: !rounded};
    const engine = new Engine(options, {pixel: grid.pixel, levels: levelsOf(!rounded)}, backend);
    const primitives = stamp.primitives(merge);
    const sloped = primitives.traps.length > 0 || (task !== undefined && hasSlopes(task.shapes));
    if (sloped && engine.source.facts.accepts === "rectangles") return SKIPPED;
    const kinds = kindsByMerge.get(merge) ?? classify(primitives);
    kindsByMerge.set(merge, kinds);
    const print = printed?.(options);
    const start = performance.now();
    const rendered = await engine.render(stamp, rounded ? levels : coverage);
    const milliseconds = performance.now() - start;
    const errors = compare(rendered, stamp.exact, kinds);
    const scene = {grid, rendered, reference: stamp.exact, primitives, kinds};
    const worst = errors.worst && describePixel(errors.worst.x, errors.worst.y, scene);
    const {tableBytes, fragments} = engine.source.cost(primitives);
    const tally = tallyOf(errors, {fragments, primitives: primitiveCount(primitives), worst});
    return {tally, print, tableBytes, milliseconds};
  };
}
