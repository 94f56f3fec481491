// A search for layouts that stall the exact kernel. It mutates a small layout, and keeps each change that adds to the
// kernel's work. RUNS=50 searches from fifty times the seeds, and EDGES=3000 among larger layouts.
import "./debug-kernels.js";
import {expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {fracture} from "../../src/lib/geometry/fracture.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {sum} from "../reference.js";
import {areaOfPieces, metered, pixels} from "./meter.js";
import {mutator, SIZE} from "./mutations.js";

const SEEDS = Array.from({length: 3 * Number(process.env.RUNS ?? 1)}, (_, i) => i + 1);
const EDGES = Number(process.env.EDGES ?? 400);
const STEPS = 80;

/**
 * n edges can cross n² / 2 times, and each crossing can be a corner of the union. So the most work allowed has a term for
 * each pair, which is less than the cost of one crossing in each of the two sweeps, and a term for each edge.
 */
const LIMIT = 30 * EDGES ** 2 + 2000 * EDGES;

/** Renders a layout as pixels and as trapezoids, which must agree on its area. Throws if the work is over the limit. */
function workOf(polygons) {
  const shapes = shapesOf(SIZE, SIZE, {polygons});
  try {
    const agree = () => expect(sum(pixels(shapes, Float32Array))).toBeCloseTo(areaOfPieces(fracture(shapes)), 3);
    return metered(agree, LIMIT).work;
  } catch (error) {
    throw new Error(`${error.message}, for the polygons ${JSON.stringify(polygons)}`);
  }
}

test.each(SEEDS)("no stall is found from seed %i", (seed) => {
  const mutate = mutator(seededRandom(seed));
  let layout = [[20, 30, 120, 50, 60, 135]];
  const first = workOf(layout);
  let most = first;
  for (let step = 0; step < STEPS; step++) {
    const changed = mutate(mutate(layout));
    if (changed.flat().length / 2 > EDGES) continue;
    const work = workOf(changed);
    if (work > most) [layout, most] = [changed, work];
  }
  if (process.env.RUNS)
    console.log(`Seed ${seed}: ${most} for ${layout.length} polygons of ${layout.flat().length / 2} edges`);
  expect(most).toBeGreaterThan(20 * first);
});
