import {fracture} from "../geometry/fracture.js";
import {type Primitives, primitiveCount} from "../geometry/primitives.js";
import type {Grid} from "../layout/grid.js";
import type {Shapes} from "../layout/shapes.js";
import type {PrintTally} from "../optics/tally.js";
import {configure, render, renderInto} from "../raster/engine/render.js";
import type {Recording} from "../raster/recording/recording.js";
import {compare} from "./compare.js";
import type {Configuration} from "./configuration.js";
import {classify} from "./kinds.js";
import {fieldMeter, type PrintTask} from "./printed.js";
import {type Tally, tallyOf} from "./tally.js";
import {describePixel} from "./worst.js";

/** One configuration on one stamp, as plain JSON. */
export interface Measurement {
  /** Absent where the method draws only rectangles and the stamp has sloped edges. */
  readonly tally?: Tally;
  /** Present with optics. */
  readonly print?: PrintTally;
  readonly tableBytes: number;
  /** The CPU renderer's time. It alone differs from run to run. */
  readonly milliseconds: number;
}

export type Meter = (configuration: Configuration) => Measurement;

/**
 * Measures configurations on one stamp. They share its exact coverage, and its fracture and kinds of pixel, which are
 * worked out once for the merged shapes and once for the unmerged ones.
 */
export function stampMeter(shapes: Shapes, grid: Grid, recording?: Recording, task?: PrintTask): Meter {
  const printed = task && fieldMeter(task, recording);
  const {width, height} = shapes;
  const reference = render(shapes, {float: true});
  const coverage = {width, height, values: new Float32Array(width * height)};
  const levels = {width, height, values: new Uint8Array(width * height)};
  const fractures = new Map<boolean, {primitives: Primitives; kinds: Uint8Array}>();

  function fractured(merge: boolean) {
    let entry = fractures.get(merge);
    if (!entry) {
      const primitives = fracture(shapes, {merge});
      entry = {primitives, kinds: classify(primitives)};
      fractures.set(merge, entry);
    }
    return entry;
  }

  return (configuration) => {
    const options = {...configuration, recording};
    const {method, settings} = configure(options);
    const {primitives, kinds} = fractured(configuration.merge);
    if (method.accepts === "rectangles" && primitives.traps.length > 0) return {tableBytes: 0, milliseconds: 0};
    const print = printed?.(configuration);
    if (printed && !print) return {tableBytes: 0, milliseconds: 0};
    const rendered = configuration.rounded ? levels : coverage;
    const start = performance.now();
    renderInto(rendered, method.direct ? shapes : primitives, options);
    const milliseconds = performance.now() - start;
    const errors = compare(rendered, reference, kinds);
    const scene = {grid, rendered, reference, primitives, kinds};
    const worst = errors.worst && describePixel(errors.worst.x, errors.worst.y, scene);
    const {tableBytes, fragments} = method.cost(primitives, settings);
    const tally = tallyOf(errors, {fragments, primitives: primitiveCount(primitives), worst});
    return {tally, print, tableBytes, milliseconds};
  };
}
