// The host's side of the WebAssembly kernel in ./assembly.
import {InputError} from "../../base/errors.js";
import type {GreyMap} from "../../base/grey-map.js";
import type {RectRuns} from "../../layout/query/rect-runs.js";
import {lowXOf, lowYOf} from "../../layout/query/transform.js";
import type {Shapes} from "../../layout/shapes.js";
import {BINARY} from "./binary.js";
import {instantiate} from "./instantiate.js";

type Block = [x: number, y: number, width: number, height: number];

interface Kernel {
  memory: WebAssembly.Memory;
  BLOCK: {value: number};
  reset(): void;
  reserve(bytes: number): number;
  setShapes(rectCount: number, inRuns: number, starts: number, polygonCount: number): void;
  render(...args: [...Block, unite: boolean, floats: boolean, inverted: boolean]): void;
  merge(...args: [...Block, least: number, most: number]): void;
  fractureEach(...args: Block): void;
  QUANTIZE_AT: {value: number};
  QUANTIZE_BATCH: {value: number};
  quantizeToIntegers(count: number, steps: number, top: number, bytes: number): void;
  quantizeToFloats(count: number, steps: number): void;
  /** These count only in the debug build: see assembly/debug.ts. */
  resetMeter(limit: number): void;
  workDone(): number;
  routeCount(route: number): number;
}

/** Takes a trapezoid: its heights, then its left and right x at the bottom and at the top. */
export type TrapezoidSink = (y0: number, y1: number, l0: number, r0: number, l1: number, r1: number) => void;

/** A map, or part of a wider one whose rows are `rowLength` apart. */
export type Patch = GreyMap & {readonly rowLength?: number};

/** Where the kernel reads from, and writes to. */
interface Call {
  readonly shapes: Shapes;
  /** More rectangles, which the kernel is to place itself. */
  readonly runs?: RectRuns;
  readonly pixels?: GreyMap["values"];
  /** From one row of `pixels` to the next. */
  readonly rowLength?: number;
  readonly emit?: TrapezoidSink;
  /** Hears how many pixels each band has, as it is finished. */
  readonly onBand?: (pixels: number) => void;
}

let instance: Kernel | undefined;
/** The call and the block in hand. The kernel counts from the block's centre. */
let current: (Call & {block: Block; centreX: number; centreY: number}) | undefined;

let memoryView = new Float64Array(0);

/** The kernel's memory, which has a new buffer whenever it has grown. */
function doubles(): Float64Array {
  const {buffer} = exactKernel().memory;
  if (memoryView.buffer !== buffer) memoryView = new Float64Array(buffer);
  return memoryView;
}

const fetcher = (array: "rects" | "points") => (first: number, count: number, to: number) => {
  if (!current) return;
  const coordinates = current.shapes[array].subarray(2 * first, 2 * (first + count));
  doubles().set(coordinates, to / 8);
};

/** Writes the fields of a `Run` in assembly/host-rects.ts, in their order. */
function fetchRun(index: number, to: number): void {
  if (!current?.runs) return;
  const {list, steps, grid} = current.runs;
  const {first, end, linear, x, y} = list[index];
  const fields = doubles();
  let at = to / 8;
  fields[at++] = x;
  fields[at++] = y;
  fields[at++] = linear.a + linear.c;
  fields[at++] = linear.b + linear.d;
  fields[at++] = grid.left;
  fields[at++] = grid.bottom;
  fields[at++] = steps;
  fields[at++] = lowXOf(linear);
  fields[at++] = lowYOf(linear);
  fields[at] = end - first;
}

function fetchBoxes(index: number, skipped: number, count: number, to: number): void {
  if (!current?.runs) return;
  const {boxes, first} = current.runs.list[index];
  doubles().set(boxes.subarray(4 * (first + skipped), 4 * (first + skipped + count)), to / 8);
}

function deliverTrapezoids(at: number, count: number): void {
  if (!current?.emit) return;
  const {emit, centreX: x, centreY: y} = current;
  const t = new Float64Array(exactKernel().memory.buffer, at, 6 * count);
  for (let i = 0; i < t.length; i += 6)
    emit(t[i] + y, t[i + 1] + y, t[i + 2] + x, t[i + 3] + x, t[i + 4] + x, t[i + 5] + x);
}

/** The last band that went out row by row. Making a view of a row takes longer than copying it. */
let band = {at: 0, stride: 0, rows: [] as Uint8Array[]};

function rowsOfBand(at: number, stride: number, rowBytes: number, count: number): Uint8Array[] {
  const {buffer} = exactKernel().memory;
  const [first] = band.rows;
  const isKnown = first?.buffer === buffer && first.length === rowBytes && band.at === at && band.stride === stride;
  if (!isKnown) band = {at, stride, rows: []};
  while (band.rows.length < count) band.rows.push(new Uint8Array(buffer, at + band.rows.length * stride, rowBytes));
  return band.rows;
}

function deliver(y: number, rows: number, at: number, stride: number): void {
  if (!current?.pixels) return;
  const {shapes, pixels, block, rowLength = shapes.width} = current;
  const [left, bottom, width] = block;
  const size = pixels.BYTES_PER_ELEMENT;
  const out = new Uint8Array(pixels.buffer, pixels.byteOffset, pixels.byteLength);
  const first = ((shapes.height - bottom - y - rows) * rowLength + left) * size;
  if (width === rowLength && stride === width * size) {
    out.set(new Uint8Array(exactKernel().memory.buffer, at, stride * rows), first);
  } else {
    const views = rowsOfBand(at, stride, width * size, rows);
    for (let row = 0; row < rows; row++) out.set(views[row], first + row * rowLength * size);
  }
  current.onBand?.(width * rows);
}

/** The instance that the next call will run. The tests read its meter. */
export function exactKernel(): Kernel {
  instance ??= instantiate<Kernel>(BINARY, {
    imports: {
      intake: {fetchVertices: fetcher("points")},
      "host-rects": {fetchCorners: fetcher("rects"), fetchRun, fetchBoxes},
      trapezoids: {deliver: deliverTrapezoids},
      image: {deliver},
    },
    stop() {
      instance = undefined;
    },
    exhausted: () =>
      new InputError("One stamp holds more geometry than fits in 2 GB. Use a smaller pixel or smaller stamps."),
  });
  return instance;
}

function forEachBlock(call: Call, run: (kernel: Kernel, block: Block) => void): void {
  const kernel = exactKernel();
  const {width, height, rects, starts} = call.shapes;
  kernel.reset();
  const startsAt = kernel.reserve(starts.byteLength);
  new Uint32Array(kernel.memory.buffer, startsAt).set(starts);
  kernel.setShapes(rects.length / 4, call.runs?.count ?? 0, startsAt, Math.max(0, starts.length - 1));
  const side = kernel.BLOCK.value;
  try {
    for (let y = 0; y < height; y += side) {
      for (let x = 0; x < width; x += side) {
        const block: Block = [x, y, Math.min(side, width - x), Math.min(side, height - y)];
        const {shapes, runs, pixels, rowLength, emit, onBand} = call;
        current = {shapes, runs, pixels, rowLength, emit, onBand, block, centreX: x + side / 2, centreY: y + side / 2};
        run(kernel, block);
      }
    }
  } catch (error) {
    // The kernel was stopped in the middle of its work, and its accumulators may not be empty.
    instance = undefined;
    throw error;
  } finally {
    current = undefined;
  }
}

/** Fills a map with the area of the shapes' union, with what the union leaves open, or with their rectangles' sum. */
export function accumulate(
  shapes: Shapes,
  overlap: "union" | "complement" | "sum",
  {values, rowLength}: Patch,
  {runs, onBand}: Pick<Call, "runs" | "onBand"> = {},
): void {
  forEachBlock({shapes, runs, pixels: values, rowLength, onBand}, (kernel, block) =>
    kernel.render(...block, overlap !== "sum", values.BYTES_PER_ELEMENT === 4, overlap === "complement"),
  );
}

/** Emits disjoint trapezoids that cover where the number of shapes over a point is from `least` to `most`. */
export function sweepAll(shapes: Shapes, emit: TrapezoidSink, least = 1, most = 2 ** 31 - 1): void {
  forEachBlock({shapes, emit}, (kernel, block) => kernel.merge(...block, least, most));
}

/** Emits the trapezoids of each polygon, regardless of the others. Rectangles are left out. */
export function sweepEach(shapes: Shapes, emit: TrapezoidSink): void {
  const polygons = {...shapes, rects: new Float64Array(0)};
  forEachBlock({shapes: polygons, emit}, (kernel, block) => kernel.fractureEach(...block));
}
