// The host's side of the WebAssembly kernel in ./assembly.
import {InputError} from "../../../../base/errors.js";
import type {GreyMap} from "../../../../base/grey-map.js";
import {instantiate} from "../../../../geometry/kernel/instantiate.js";
import {allTrapezoids, type Placed, RUN} from "../../../../geometry/placed/runs.js";
import type {Primitives} from "../../../../geometry/primitives.js";
import type {Box} from "../../../../layout/grid.js";
import {SUBPIXELS} from "../../../../layout/shapes.js";
import {BINARY} from "./binary.js";
import {STEPS} from "./bits.js";
import {frameOf, SIDES, writeBoxes} from "./boxes.js";
import {PLACES} from "./corners.js";
import type {EdgeMasks} from "./edges.js";
import type {MaskSettings} from "./model.js";
import {type SlopeTable, slopeTable} from "./slopes.js";

interface Kernel {
  memory: WebAssembly.Memory;
  reset(): void;
  reserve(bytes: number): number;
  release(mark: number): void;
  setEdges(spans: number, flips: number): void;
  setSlopes(words: number, distances: number): void;
  setFrame(shift: number, rounding: number, x: number, y: number, width: number, height: number): void;
  takeRects(from: number, count: number, to: number): void;
  placeRects(cells: number, runs: number, count: number, steps: number, to: number): void;
  render(...args: [...Shapes, width: number, height: number, shift: number, out: number, kind: number]): void;
}

type Shapes = [boxes: number, sides: number, rects: number, count: number];

const OUTPUT = {grey: 0, coverage: 1, masks: 2};

/** The tables and cells that lie at the bottom of the kernel's memory, and where they end. */
type Loaded = {edges: EdgeMasks; slopes?: SlopeTable; cells?: Int32Array; cellsAt: number; end: number};

let instance: Kernel | undefined;
let loaded: Loaded | undefined;
const spanTables = new WeakMap<EdgeMasks, BigUint64Array>();

function start(): Kernel {
  return instantiate<Kernel>(BINARY, {
    stop() {
      instance = undefined;
      loaded = undefined;
    },
    exhausted: () =>
      new InputError("One stamp's micropixels need more than 2 GB. Use a smaller stamp or less supersampling."),
  });
}

/** `across` and then `up`, for every pair of steps. */
export function spansOf(edges: EdgeMasks): BigUint64Array {
  const spans =
    spanTables.get(edges) ??
    BigUint64Array.from({length: 2 * PLACES ** 2}, (_, i) =>
      edges[i < PLACES ** 2 ? "across" : "up"](Math.floor(i / PLACES) % PLACES, i % PLACES),
    );
  spanTables.set(edges, spans);
  return spans;
}

function copy(kernel: Kernel, {buffer, byteOffset, byteLength}: ArrayBufferView): number {
  const at = kernel.reserve(byteLength);
  new Uint8Array(kernel.memory.buffer).set(new Uint8Array(buffer, byteOffset, byteLength), at);
  return at;
}

function loadTables(kernel: Kernel, edges: EdgeMasks, slopes?: SlopeTable, cells?: Int32Array): Loaded {
  if (loaded?.edges === edges && (!slopes || loaded.slopes === slopes) && (!cells || loaded.cells === cells)) {
    kernel.release(loaded.end);
    return loaded;
  }
  kernel.reset();
  kernel.setEdges(copy(kernel, spansOf(edges)), edges.flips ? copy(kernel, edges.flips) : 0);
  if (slopes) kernel.setSlopes(copy(kernel, slopes.words), slopes.distances);
  loaded = {edges, slopes, cells, cellsAt: cells ? copy(kernel, cells) : 0, end: kernel.reserve(0)};
  return loaded;
}

function run(stamp: Primitives | Placed, settings: MaskSettings, box: Box, kind: number, into: ArrayBufferView): void {
  instance ??= start();
  const kernel = instance;
  const {edges, supersample} = settings;
  const [loose, placed] = "loose" in stamp ? [stamp.loose, stamp] : [stamp];
  const trapezoids = placed ? allTrapezoids(placed) : loose.traps;
  const looseRects = loose.rects.length / 4;
  const [rects, traps, shift] = [looseRects + (placed?.rects.count ?? 0), trapezoids.length / 6, supersample >> 1];
  const {cellsAt} = loadTables(kernel, edges, traps > 0 ? slopeTable(settings) : undefined, placed?.cells);
  const sizes = [16 * (rects + traps), 8 * SIDES * traps, into.byteLength];
  const [boxes, sides, out] = sizes.map((bytes) => kernel.reserve(bytes));
  const frame = frameOf(box, supersample);
  const {x, y, width, height} = frame;
  kernel.setFrame(shift, edges.rounding, x * STEPS, y * STEPS, width * STEPS, height * STEPS);
  const given = copy(kernel, loose.rects);
  kernel.takeRects(given, looseRects, boxes);
  if (placed) {
    const {runs} = placed.rects;
    kernel.placeRects(
      cellsAt,
      copy(kernel, runs),
      runs.length / RUN,
      SUBPIXELS / placed.pixel,
      boxes + 16 * looseRects,
    );
  }
  kernel.release(given);
  const {buffer} = kernel.memory;
  const trapBoxes = new Int32Array(buffer, boxes + 16 * rects, 4 * traps);
  writeBoxes({traps: trapezoids}, settings, frame, trapBoxes, new Float64Array(buffer, sides, SIDES * traps));
  kernel.render(boxes, sides, rects, rects + traps, width, height, shift, out, kind);
  new Uint8Array(into.buffer, into.byteOffset).set(new Uint8Array(kernel.memory.buffer, out, into.byteLength));
}

/** ORs the primitives' masks together, and counts the lit micropixels of each pixel. */
export function countMasks(stamp: Primitives | Placed, settings: MaskSettings, {width, height, values}: GreyMap): void {
  run(stamp, settings, [0, 0, width, height], values instanceof Uint8Array ? OUTPUT.grey : OUTPUT.coverage, values);
}

/** The ORed masks themselves, as `BuiltInMethod.micropixels` returns them. */
export function drawMasks(primitives: Primitives, settings: MaskSettings, box: Box): Uint32Array {
  const {width, height} = frameOf(box, settings.supersample);
  const words = new Uint32Array(2 * width * height);
  run(primitives, settings, box, OUTPUT.masks, words);
  return words;
}
