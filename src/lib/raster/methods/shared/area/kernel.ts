// The host's side of the WebAssembly kernel in ./assembly.
import {InputError} from "../../../../base/errors.js";
import type {GreyMap} from "../../../../base/grey-map.js";
import {instantiate} from "../../../../geometry/kernel/instantiate.js";
import type {Primitives} from "../../../../geometry/primitives.js";
import type {Settings} from "../../parameters.js";
import {ARCTANGENTS, START} from "../trapezoid/side.js";
import {BINARY} from "./binary.js";
import {coverageTable} from "./table.js";

interface Kernel {
  memory: WebAssembly.Memory;
  CORDIC: {value: number};
  reset(): void;
  reserve(bytes: number): number;
  setTable(values: number, angles: number, distances: number, bilinear: boolean): void;
  setCornerCases(cases: number): void;
  render(
    model: number,
    ...args: [...Lists, width: number, height: number, shift: number, out: number, floats: boolean]
  ): void;
}

type Lists = [rects: number, rectCount: number, traps: number, trapCount: number];

/** In the order of the kernel's `Model`. */
const MODELS = ["clip", "quad", "quad-table", "trap-table"] as const;
export type AreaModel = (typeof MODELS)[number];

/** WebAssembly gives no memory back, so an instance that has grown past this is dropped. */
const MOST_KEPT_BYTES = 2 ** 26;

let instance: Kernel | undefined;

function start(): Kernel {
  const kernel = instantiate<Kernel>(BINARY, {
    stop() {
      instance = undefined;
    },
    exhausted: () => new InputError("One stamp's shades need more than 2 GB. Use a smaller stamp."),
  });
  new Int32Array(kernel.memory.buffer, kernel.CORDIC.value).set([...ARCTANGENTS, START]);
  return kernel;
}

function copy(kernel: Kernel, {buffer, byteOffset, byteLength}: ArrayBufferView): number {
  const at = kernel.reserve(byteLength);
  new Uint8Array(kernel.memory.buffer).set(new Uint8Array(buffer, byteOffset, byteLength), at);
  return at;
}

/** Each primitive shades the sub-pixels that it touches, and the shades add up. */
export function addShades(primitives: Primitives, name: AreaModel, settings: Settings, {values}: GreyMap): void {
  instance ??= start();
  const kernel = instance;
  const {width, height, rects, traps} = primitives;
  const model = MODELS.indexOf(name);
  kernel.reset();
  if (name === "quad-table" || name === "trap-table") {
    const table = coverageTable(settings);
    kernel.setTable(copy(kernel, table.values), table.angles, table.distances, settings.lookup === "bilinear");
    kernel.setCornerCases(settings.corners);
  }
  const lists: Lists = [copy(kernel, rects), rects.length / 4, copy(kernel, traps), traps.length / 6];
  const shift = name === "clip" ? 0 : Math.log2(settings.supersample);
  const bytes = width * height * values.BYTES_PER_ELEMENT;
  const out = kernel.reserve(bytes);
  kernel.render(model, ...lists, width, height, shift, out, values instanceof Float32Array);
  new Uint8Array(values.buffer, values.byteOffset, bytes).set(new Uint8Array(kernel.memory.buffer, out, bytes));
  if (kernel.memory.buffer.byteLength > MOST_KEPT_BYTES) instance = undefined;
}
