// The engine's back end on WebGPU. docs/gpu.md tells how it works.
import pLimit from "p-limit";
import {option} from "../../base/errors.js";
import type {GreyMap} from "../../base/grey-map.js";
import {type Backend, IN_FLIGHT} from "../engine/backend.js";
import type {PixelSource} from "../engine/pixel-source.js";
import type {Identity} from "../gl/device-name.js";
import {GpuError} from "../gl/errors.js";
import {identifyDevice, requestDevice} from "./webgpu/device.js";
import {kernelFor} from "./webgpu/render/choose.js";
import {LONGEST_SIDE} from "./webgpu/render/exact-records.js";
import {paintTiles} from "./webgpu/render/hand-over.js";
import type {TileKernel} from "./webgpu/render/kernel.js";
import {PartDrawer} from "./webgpu/render/part-drawer.js";
import {halves, type Part, sizeOf, weightOf, wholePart} from "./webgpu/render/parts.js";
import {MOST_LISTED, TILE} from "./webgpu/render/tiles.js";
import {type GpuWork, noWork} from "./webgpu/render/work.js";

export {checkOnGpu} from "./webgpu/render/choose.js";
export {type GpuWork, handOverText} from "./webgpu/render/work.js";

export interface GpuBackend extends Backend<Promise<void>>, Identity {
  readonly name: string;
  readonly work: Readonly<GpuWork>;
  /** Frees its buffers. */
  destroy(): void;
}

export interface GpuBackendOptions {
  /** Accepts an adapter that is a program on the CPU. */
  readonly software?: boolean;
  /** Hears, once, that the device has failed and that the CPU draws from then on. */
  readonly onWarning?: (message: string) => void;
}

/** Past this many shapes, a block is not flattened: the CPU's `cover` takes it from the hierarchy. */
const MOST_SHAPES = 2 ** 21;

/** Draws with a device that stays the caller's. */
export function gpuBackend(device: GPUDevice, {onWarning}: GpuBackendOptions = {}): GpuBackend {
  const work = noWork();
  const drawer = new PartDrawer(device, work);
  const inTurn = pLimit(IN_FLIGHT);
  let state: "working" | "failed" | "destroyed" = "working";

  function fail(why: string): void {
    if (state !== "working") return;
    state = "failed";
    onWarning?.(`The GPU has failed, so the CPU draws the rest. ${why.split("\n")[0]}`);
  }

  function countOnCpu(tiles: number): void {
    work.tiles += tiles;
    work.tilesOnCpu += tiles;
  }

  /** Gives the tiles that are still to be drawn, or nothing if the part is past the device's limits. */
  async function tryOnGpu(kernel: TileKernel, part: Part, target: GreyMap): Promise<number[] | undefined> {
    try {
      const passes = await drawer.compile(kernel);
      if (state !== "working") return tilesOf(part);
      const drawing = {kernel, part, target, items: kernel.pack(part.geometry)};
      return drawer.fits(drawing) ? await drawer.draw(drawing, passes) : undefined;
    } catch (error) {
      if (!(error instanceof GpuError)) throw error;
      fail(error.message);
      return tilesOf(part);
    }
  }

  async function drawPart(source: PixelSource, kernel: TileKernel, part: Part, target: GreyMap): Promise<void> {
    if (weightOf(part) === 0) return clear(part, target);
    const {width, height, columns, rows} = sizeOf(part);
    const isLarge = Math.max(width, height) > LONGEST_SIDE;
    const left = isLarge ? undefined : await inTurn(() => tryOnGpu(kernel, part, target));
    if (!left && columns * rows > 1) {
      const two = halves(part);
      // A pile of large shapes is in both halves, however often it is cut.
      const isPile = two.every((half) => weightOf(half) > Math.max(0.9 * weightOf(part), 6 * MOST_LISTED));
      if (isLarge || !isPile)
        return void (await Promise.all(two.map((half) => drawPart(source, kernel, half, target))));
    }
    const tiles = left ?? tilesOf(part);
    if (tiles.length > 0) paintTiles(source, part, tiles, target);
    countOnCpu(tiles.length);
  }

  const identity = identifyDevice(device);
  return {
    ...identity,
    name: `WebGPU ${identity.software ? "in software, not on a GPU:" : "on"} ${identity.renderer}`,
    work,
    async draw(source, stamp, target) {
      if (state === "destroyed") throw new GpuError("This renderer has been destroyed. Make another.");
      // A recording has nothing to rasterize.
      if (!source.fromShapes) return source.paint(stamp, target);
      const {kernel, geometry} = kernelFor(source, stamp);
      work.pixels += stamp.width * stamp.height;
      await drawPart(source, kernel, wholePart(geometry), target);
    },
    declines({count}, grid) {
      if (!count || count(grid, MOST_SHAPES) <= MOST_SHAPES) return false;
      work.pixels += grid.width * grid.height;
      countOnCpu(Math.ceil(grid.width / TILE) * Math.ceil(grid.height / TILE));
      return true;
    },
    destroy() {
      state = "destroyed";
      drawer.destroy();
    },
  };
}

function tilesOf(part: Part): number[] {
  const {columns, rows} = sizeOf(part);
  return Array.from({length: columns * rows}, (_, tile) => tile);
}

function clear({box: [x0, y0, x1, y1]}: Part, {width, height, values}: GreyMap): void {
  for (let row = height - y1; row < height - y0; row++) values.fill(0, row * width + x0, row * width + x1);
}

const origins = new WeakMap<GPUDevice, GPU | undefined>();

/** Opens the fastest adapter, with a device that ends with the back end. `cure` says what to do if there is none. */
export async function openGpuBackend(
  gpu: GPU | undefined,
  options: GpuBackendOptions,
  cure: string,
): Promise<GpuBackend> {
  const device = await requestDevice(gpu).catch((error: Error) => {
    throw new GpuError(`The GPU could not be opened: ${error.message}`);
  });
  if (!device) throw new GpuError(`WebGPU finds no GPU here. ${cure}`);
  const backend = gpuBackend(device, options);
  // In Node, a device stops working once the object that it came from has been collected.
  origins.set(device, gpu);
  function destroy(): void {
    backend.destroy();
    device?.destroy();
  }
  if (options.software || !backend.software) return {...backend, destroy};
  destroy();
  throw new GpuError(
    `WebGPU runs in software here, not on a GPU: ${backend.renderer}. That is far slower than the CPU back end. To use it all the same, give ${option("software")}.`,
  );
}
