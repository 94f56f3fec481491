import {type Block, within} from "../../lib/raster/engine/blocks.js";
import type {Paint} from "../../lib/raster/engine/paint.js";
import type {Container} from "./container.js";
import type {Job} from "./job.js";

const NOTHING = new Uint8Array(0);

/** Encodes blocks that are empty or solid. Those that look alike are encoded only once. */
export function uniformEncoder(job: Job, container: Container, fd: number, paint: Paint): (block: Block) => Uint8Array {
  const encoded = new Map<string, Uint8Array>();
  return (block) => {
    if (container.inPlace) return block.fill === 0 ? NOTHING : container.encode(paint(block), block, fd);
    const {x, y, width, height} = block.fill ? within(job.grid, block) : block;
    const key = [block.fill, x - block.x, y - block.y, width, height].join();
    const bytes = encoded.get(key) ?? container.encode(paint(block), block, fd);
    encoded.set(key, bytes);
    return bytes;
  };
}
