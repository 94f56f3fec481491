// Runs the exact kernel's debug build, and reads its counters.
import "./debug-kernels.js";
import {Route} from "../../src/lib/geometry/kernel/assembly/routes.js";
import {accumulate, exactKernel} from "../../src/lib/geometry/kernel/kernel.js";

export const ROUTES = Object.keys(Route).filter((key) => Number.isNaN(Number(key)));

/** The work that `run` cost and the names of the routes that it took. It throws once its work is over `limit`. */
export function metered(run, limit = 0) {
  const kernel = exactKernel();
  kernel.resetMeter(limit);
  run();
  const found = {work: kernel.workDone(), routes: ROUTES.filter((name) => kernel.routeCount(Route[name]) > 0)};
  kernel.resetMeter(0);
  return found;
}

/** The kernel's pixels: grey levels in a Uint8Array, or coverage in a Float32Array. */
export function pixels(shapes, Values = Uint8Array, overlap = "union") {
  const {width, height} = shapes;
  const values = new Values(width * height);
  accumulate(shapes, overlap, {width, height, values});
  return values;
}

/** The summed area of rectangles and trapezoids. */
export function areaOfPieces({rects: r, traps: t}) {
  let area = 0;
  for (let i = 0; i < r.length; i += 4) area += (r[i + 2] - r[i]) * (r[i + 3] - r[i + 1]);
  for (let i = 0; i < t.length; i += 6) area += ((t[i + 1] - t[i]) * (t[i + 3] - t[i + 2] + t[i + 5] - t[i + 4])) / 2;
  return area;
}
