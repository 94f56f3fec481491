// The host's side of the WebAssembly kernel in ./assembly.
import {InputError} from "../../base/errors.js";
import type {GreyMap} from "../../base/grey-map.js";
import type {Shapes} from "../../layout/shapes.js";
import {BINARY} from "./binary.js";
import {instantiate} from "./instantiate.js";

type Overlap = "union" | "complement" | "sum";
type Block = [x: number, y: number, width: number, height: number];

interface Kernel {
  memory: WebAssembly.Memory;
  BLOCK: {value: number};
  reset(): void;
  reserve(bytes: number): number;
  setShapes(rectCount: number, starts: number, polygonCount: number): void;
  render(...args: [...Block, unite: boolean, image: number, stride: number, floats: boolean, inverted: boolean]): void;
  merge(...args: [...Block, least: number, most: number]): void;
  fractureEach(...args: Block): void;
  /** These count only in the debug build: see assembly/debug.ts. */
  resetMeter(limit: number): void;
  workDone(): number;
  routeCount(route: number): number;
}

/** Takes a trapezoid: its heights, then its left and right x at the bottom and at the top. */
export type TrapezoidSink = (y0: number, y1: number, l0: number, r0: number, l1: number, r1: number) => void;

let instance: Kernel | undefined;
let input: Shapes | undefined;
let sink: TrapezoidSink | undefined;
/** The centre of the block in hand, from which the kernel counts. */
let centreX = 0;
let centreY = 0;

function start(): Kernel {
  const trapezoid: TrapezoidSink = (y0, y1, l0, r0, l1, r1) =>
    sink?.(y0 + centreY, y1 + centreY, l0 + centreX, r0 + centreX, l1 + centreX, r1 + centreX);
  const fetch = (array: "rects" | "points") => (first: number, count: number, to: number) => {
    const coordinates = input?.[array].subarray(2 * first, 2 * (first + count)) ?? [];
    new Float64Array(exactKernel().memory.buffer, to, 2 * count).set(coordinates);
  };
  return instantiate<Kernel>(BINARY, {
    imports: {spans: {trapezoid}, intake: {fetchCorners: fetch("rects"), fetchVertices: fetch("points")}},
    stop() {
      instance = undefined;
    },
    exhausted: () =>
      new InputError("One stamp holds more geometry than fits in 2 GB. Use a smaller pixel or smaller stamps."),
  });
}

/** The instance that the next call will run. The tests read its meter. */
export function exactKernel(): Kernel {
  instance ??= start();
  return instance;
}

/** Runs the kernel on some shapes, and holds on to neither them nor the sink afterwards. */
function withShapes(shapes: Shapes, emit: TrapezoidSink | undefined, run: (kernel: Kernel) => void): void {
  const kernel = exactKernel();
  const {rects, starts} = shapes;
  kernel.reset();
  const startsAt = kernel.reserve(starts.byteLength);
  new Uint32Array(kernel.memory.buffer, startsAt).set(starts);
  kernel.setShapes(rects.length / 4, startsAt, Math.max(0, starts.length - 1));
  [input, sink] = [shapes, emit];
  try {
    run(kernel);
  } finally {
    input = sink = undefined;
  }
}

function* blocks(kernel: Kernel, {width, height}: Shapes): Generator<Block> {
  const side = kernel.BLOCK.value;
  for (let y = 0; y < height; y += side) {
    for (let x = 0; x < width; x += side) {
      centreX = x + side / 2;
      centreY = y + side / 2;
      yield [x, y, Math.min(side, width - x), Math.min(side, height - y)];
    }
  }
}

/** Fills a map with the area of the shapes' union, with what the union leaves open, or with their rectangles' sum. */
export function accumulate(shapes: Shapes, overlap: Overlap, {values}: GreyMap): void {
  withShapes(shapes, undefined, (kernel) => renderBlocks(kernel, shapes, overlap, values));
}

function renderBlocks(kernel: Kernel, shapes: Shapes, overlap: Overlap, values: GreyMap["values"]): void {
  const size = values.BYTES_PER_ELEMENT;
  const out = new Uint8Array(values.buffer, values.byteOffset, values.byteLength);
  const stride = Math.ceil(Math.min(shapes.width, kernel.BLOCK.value) / 16) * 16 * size;
  const image = kernel.reserve(stride * Math.min(shapes.height, kernel.BLOCK.value));
  for (const [x, y, width, height] of blocks(kernel, shapes)) {
    kernel.render(x, y, width, height, overlap !== "sum", image, stride, size === 4, overlap === "complement");
    const rows = new Uint8Array(kernel.memory.buffer, image, stride * height);
    const first = ((shapes.height - y - height) * shapes.width + x) * size;
    if (stride === shapes.width * size) out.set(rows, first);
    else {
      for (let row = 0; row < height; row++) {
        out.set(rows.subarray(row * stride, row * stride + width * size), first + row * shapes.width * size);
      }
    }
  }
}

/** Emits disjoint trapezoids that cover where the number of shapes over a point is from `least` to `most`. */
export function sweepAll(shapes: Shapes, emit: TrapezoidSink, least = 1, most = 2 ** 31 - 1): void {
  withShapes(shapes, emit, (kernel) => {
  for (const block of blocks(kernel, shapes)) kernel.merge(...block, least, most);
  });
}

/** Emits the trapezoids of each polygon, regardless of the others. Rectangles are left out. */
export function sweepEach(shapes: Shapes, emit: TrapezoidSink): void {
  withShapes({...shapes, rects: new Float64Array(0)}, emit, (kernel) => {
  for (const block of blocks(kernel, shapes)) kernel.fractureEach(...block);
  });
}
