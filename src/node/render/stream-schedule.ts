// The schedule of a job on the GPU: this thread keeps a few blocks under way, and encodes each as it comes back.
import type {Image} from "../../lib/base/image.js";
import {type Backend, IN_FLIGHT} from "../../lib/raster/engine/backend.js";
import {type Block, STAMP_PIXELS} from "../../lib/raster/engine/blocks.js";
import {painter} from "../../lib/raster/engine/paint.js";
import {streamer} from "../../lib/raster/engine/stream.js";
import type {Schedule, ScheduleOptions} from "./schedule.js";
import {uniformEncoder} from "./uniform.js";

interface Entry {
  readonly block: Block;
  /** How much of it is done. */
  share: number;
  /** Absent for a block that is empty or solid. */
  image?: Promise<Image>;
}

/** Bounds on what is in hand. A block that is larger than this by itself has pieces enough to keep the GPU busy. */
const MOST_PIXELS = 32 * STAMP_PIXELS;
const MOST_WAITING = 4096;

export function streamSchedule(options: ScheduleOptions, backend: Backend<Promise<void>>): Schedule {
  const {job, fd, rendering, container, store} = options;
  const stream = streamer(rendering, backend);
  const encodeUniform = uniformEncoder(job, container, fd, painter(rendering));
  const queue: Entry[] = [];
  let [drawing, pixels] = [0, 0];

  async function storeFirst(): Promise<void> {
    const [{block, image}] = queue;
    // The copy lets go of the larger buffer that zlib returns a view of.
    const bytes = image ? new Uint8Array(container.encode(await image, block, fd)) : encodeUniform(block);
    queue.shift();
    if (image) [drawing, pixels] = [drawing - 1, pixels - block.width * block.height];
    store(block, bytes);
  }

  return {
    async add(block) {
      const entry: Entry = {block, share: 0};
      if (block.fill === undefined) {
        entry.image = stream.paint(block, (share) => (entry.share = share));
        // A failure is reported when its turn comes.
        entry.image.catch(() => {});
        [drawing, pixels] = [drawing + 1, pixels + block.width * block.height];
      }
      queue.push(entry);
      const isFull = (): boolean => drawing > IN_FLIGHT || pixels > MOST_PIXELS || queue.length > MOST_WAITING;
      while (queue.length > 0 && (!queue[0].image || isFull())) await storeFirst();
    },
    ahead: () => queue.reduce((sum, {share}) => sum + share, 0),
    async drain() {
      while (queue.length > 0) await storeFirst();
    },
    stop: async () => stream.stop(),
  };
}
