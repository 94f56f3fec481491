// Holds the stamp on show and a WebGL context, so that fracture, drawing and readback never stall the page.

import {pixelIndex, topLevel} from "../../lib/base/grey-map.js";
import {UNROUNDED} from "../../lib/base/tone.js";
import {explainPixel, type Observed} from "../../lib/fidelity/cause.js";
import {type Comparison, compare} from "../../lib/fidelity/compare.js";
import {modelPixel} from "../../lib/fidelity/explain.js";
import {worstPixels} from "../../lib/fidelity/rank.js";
import type {Point} from "../../lib/geometry/mask-place.js";
import type {Grid} from "../../lib/layout/grid.js";
import {shapesOf} from "../../lib/layout/shapes-of.js";
import type {Backend} from "../../lib/raster/engine/backend.js";
import {Engine} from "../../lib/raster/engine/engine.js";
import {pixelSource} from "../../lib/raster/engine/sources.js";
import {Stamp} from "../../lib/raster/engine/stamp.js";
import {placeRecording} from "../../lib/workbench/recordings.js";
import {selectedIndex} from "../../lib/workbench/select.js";
import type {Bench} from "../../lib/workbench/setup.js";
import {alone, benchOf, locatedIn, optionsOn, type Setup, type StampContent} from "../../lib/workbench/setup.js";
import type {Selection} from "../../lib/workbench/view.js";
import {sharedGpu, withBackend} from "../kit/gpu.js";
import {loadMethods} from "../kit/own-methods/load.js";
import {serve} from "../kit/worker.js";
import {drawReference, drawSide, problemOf, type Side, withMicropixels} from "./sides.js";

export interface Request {
  readonly method: Setup;
  readonly reference: Setup;
  /** The one primitive to draw. */
  readonly only?: Selection;
  readonly micropixels: readonly ("method" | "reference")[];
}

export interface Drawn {
  readonly method: Side;
  readonly reference: Side;
  /** Absent if the method has a problem. For a reference that has one, exact coverage stands in. */
  readonly errors?: Comparison;
  /** The number that the one primitive on show has in the whole stamp. */
  readonly only?: number;
}

/** Enough sides for a method, its reference, and going back and forth between two methods. */
const KEPT_SIDES = 4;
const WORST_PIXELS = 1000;
/** A mean time is taken over this many milliseconds or runs, whichever comes first. */
const [TIMING_SPAN, TIMING_RUNS] = [200, 20];

let whole: Bench;
const sides = new Map<string, Side>();
const compiled = new Set<string>();

/** The least that any method can draw. */
const SAMPLE = benchOf({
  shapes: shapesOf(1, 1, {rects: [[0, 0, 1, 1]]}),
  recording: {width: 1, height: 1, values: new Uint8Array(1), full: 1, scale: 1},
});

function benchFor({method, only}: Request): {bench: Bench; index?: number} {
  const index = only && selectedIndex(locatedIn(whole.stamp, method.merge), only);
  return {bench: index === undefined ? whole : alone(whole, method.merge, index), index};
}

function sideOf(request: Request, role: "method" | "reference"): Side {
  const {bench, index} = benchFor(request);
  const key = JSON.stringify([role, request[role], index === undefined || [index, request.method.merge]]);
  const side = sides.get(key) ?? (role === "method" ? drawSide : drawReference)(bench, request[role]);
  sides.delete(key);
  // A lost context may be back by the next time.
  if (!side.problem && !side.renderer.problem) sides.set(key, side);
  if (sides.size > KEPT_SIDES) sides.delete([...sides.keys()][0]);
  return side;
}

function meanTime(run: () => unknown): number {
  run();
  const start = performance.now();
  let runs = 0;
  do run();
  while (++runs < TIMING_RUNS && performance.now() - start < TIMING_SPAN);
  return (performance.now() - start) / runs;
}

export const tasks = {
  async hold(content: StampContent): Promise<void> {
    whole = benchOf(content, await loadMethods(content.code));
    sides.clear();
  },
  draw(request: Request): Drawn {
    const {bench, index} = benchFor(request);
    const [method, reference] = (["method", "reference"] as const).map((role) =>
      request.micropixels.includes(role) ? withMicropixels(bench, sideOf(request, role)) : sideOf(request, role),
    );
    const errors = method.problem ? undefined : compare(method.map, reference.map);
    return {method, reference, errors, only: index};
  },
  /** Draws the request's method, and gives what went wrong, if anything. */
  attempt: (request: Request) => sideOf(request, "method").problem,
  /** Why a setup cannot draw the stamp, if it cannot. This compiles its shaders, and shades nothing. */
  check(setup: Setup): string | undefined {
    const key = `${setup.method} ${setup.own?.revision} ${setup.fragment}`;
    try {
      const options = {...optionsOn(whole, setup), recording: SAMPLE.recording, draw: false};
      if (compiled.has(key)) return undefined;
      withBackend(
        pixelSource(options),
        (gpu) => gpu?.render(SAMPLE.stamp.primitives(false), options).destroy(),
        setup.fragment,
      );
      compiled.add(key);
      return undefined;
    } catch (error) {
      return problemOf(error, setup);
    }
  },
  reload(): void {
    sharedGpu().gpu?.reload();
    sides.clear();
    compiled.clear();
  },
  /** Milliseconds a stamp, upload and readback included. A CPU model has no time without drawing. */
  time(setup: Setup): {whole: number; transfer?: number; renderer: string} {
    const options = optionsOn(whole, setup);
    // As on the GPU, the fracture is not timed.
    const stamp = new Stamp(whole.stamp.primitives(setup.merge));
    function timeOn(backend?: Backend<void>): number {
      const engine = new Engine(options, {levels: UNROUNDED}, backend);
      return meanTime(() => engine.render(stamp));
    }
    const {result, renderer} = withBackend(pixelSource(options), (gpu) => ({
      whole: timeOn(gpu?.backend(setup)),
      transfer: gpu && timeOn(gpu.backend({...setup, draw: false})),
    }));
    return {...result, renderer: renderer.label};
  },
  debug({request, setup, x, y}: Point & {request: Request; setup: Setup}): string[] {
    const {bench} = benchFor(request);
    return modelPixel(locatedIn(bench.stamp, setup.merge), optionsOn(bench, setup), x, y).parts.map(
      ({debug}) => debug ?? "not given",
    );
  },
  explain({request, setup, ...pixel}: Omit<Observed, "exact"> & {request: Request; setup: Setup}) {
    const {bench} = benchFor(request);
    const exact = bench.stamp.exact.values[pixelIndex(bench.stamp, pixel.x, pixel.y)] * topLevel(setup.writer ?? {});
    return explainPixel(locatedIn(bench.stamp, setup.merge), optionsOn(bench, setup), {...pixel, exact});
  },
  worst: (request: Request) =>
    worstPixels(sideOf(request, "method").map, sideOf(request, "reference").map, WORST_PIXELS),
  async readRecording({file, window, grid, full}: {file: File; window: Grid; grid: Grid; full?: number}) {
    return placeRecording(new Uint8Array(await file.arrayBuffer()), window, grid, full);
  },
};

serve(tasks);
