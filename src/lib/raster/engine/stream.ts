// As paint.ts, for an asynchronous back end: while one piece is drawn, the next is queried and the last is read back.
import pLimit from "p-limit";
import {type Image, newSamples, type Samples} from "../../base/image.js";
import type {Grid} from "../../layout/grid.js";
import {type Backend, IN_FLIGHT} from "./backend.js";
import {type Block, gridOf, overlap, type Rect, type Rendering, STAMP_PIXELS, stampAround} from "./blocks.js";
import {Engine} from "./engine.js";
import {area, isSame, KEPT_BYTES} from "./paint.js";
import type {Query} from "./pixel-source.js";

export interface Stream {
  /** Paints a block that has pieces. It may be called again at once. `onProgress` hears what share of it is done. */
  paint(block: Block, onProgress: (share: number) => void): Promise<Image>;
  /** Drops the pieces that have not been begun. */
  stop(): void;
}

export function streamer(rendering: Rendering, backend: Backend<Promise<void>>): Stream {
  const {source, grid, stages} = rendering;
  const engine = new Engine(rendering.engine.source, rendering.engine.writer, backend);
  const {levels, stamp} = engine.writer;
  // The shapes are not borrowed, as the CPU may need them again once the GPU has answered.
  const query: Query = Object.assign((block: Grid) => source.query(block), {cover: source.cover, count: source.count});
  const inTurn = pLimit(IN_FLIGHT);
  const draw = (piece: Rect): Promise<Image<Samples>> =>
    inTurn(() =>
      engine.renderBlock<Samples>(query, gridOf(grid, piece), {stages, stamp: stampAround(grid, stamp, piece)}),
    );

  const kept = new Map<string, Promise<Image<Samples>>>();
  /** For a piece that reaches into other blocks. */
  function drawOnce(piece: Rect): Promise<Image<Samples>> {
    const key = `${piece.x},${piece.y}`;
    const drawn = kept.get(key) ?? draw(piece);
    kept.set(key, drawn);
    if (kept.size > KEPT_BYTES / (STAMP_PIXELS * (levels.bits / 8))) kept.delete([...kept.keys()][0]);
    return drawn;
  }

  async function paint(block: Block, onProgress: (share: number) => void): Promise<Image> {
    const {pieces, width, height} = block;
    if (isSame(pieces[0], block)) return draw(block);
    const values = newSamples(levels.bits, width * height);
    let done = 0;
    const copies = pieces.map(async (piece) => {
      const part = overlap(piece, block);
      const drawn = await (area(part) === area(piece) ? draw(piece) : drawOnce(piece));
      for (let y = part.y; y < part.y + part.height; y++) {
        const from = (y - piece.y) * piece.width + part.x - piece.x;
        values.set(drawn.values.subarray(from, from + part.width), (y - block.y) * width + part.x - block.x);
      }
      onProgress(++done / pieces.length);
    });
    await Promise.all(copies);
    return {width, height, values};
  }

  return {paint, stop: () => inTurn.clearQueue()};
}
