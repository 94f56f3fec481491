// Renders the pieces of a block into one image of the output's samples.

import type {GreyMap} from "../../base/grey-map.js";
import {type Image, newSamples, type Samples} from "../../base/image.js";
import type {Grid} from "../../layout/grid.js";
import {hasStages} from "../stages/stages.js";
import {type Block, gridOf, overlap, type Rect, type Rendering, STAMP_PIXELS, stampAround, within} from "./blocks.js";
import type {Query} from "./pixel-source.js";

/** Pieces that reach into other blocks are kept for them, up to this many bytes. */
export const KEPT_BYTES = 2 ** 26;

/** `onProgress` hears what share of the block is done. The image is valid until the next call. */
export type Paint = (block: Block, onProgress?: (share: number) => void) => Image;

export function painter({engine, source, grid, stages, correction}: Rendering): Paint {
  const {levels: tone, stamp} = engine.writer;
  let onPixels: ((pixels: number) => void) | undefined;
  const query: Query = Object.assign((block: Grid) => source.query(block, {borrow: true}), {
    cover: (block: Grid, target: GreyMap) => source.cover(block, target, onPixels),
  });
  function draw(piece: Rect, values: Samples): void {
    const block = gridOf(grid, piece);
    if (correction) {
      let told = 0;
      const tell = (share: number): void => {
        onPixels?.((share - told) * area(piece));
        told = share;
      };
      engine.inLevels(correction.coverageOf(block, tell), values);
    } else if (hasStages(stages) || engine.source.isExact) {
      engine.renderBlock(query, block, {stages, stamp: stampAround(grid, stamp, piece)}, values);
    } else engine.render(engine.stampOn(query, block), values);
  }
  const kept = new Map<string, Samples>();
  /** The block, and after it the piece in hand. In one array, a row is copied without making a view of it. */
  let room = newSamples(tone.bits, 0);

  function renderPiece(piece: Rect, values: Samples, keep: boolean): void {
    const key = `${piece.x},${piece.y}`;
    const known = kept.get(key);
    if (known) values.set(known);
    else draw(piece, values);
    if (known || !keep) return;
    kept.set(key, values.slice());
    if (kept.size > KEPT_BYTES / (STAMP_PIXELS * values.BYTES_PER_ELEMENT)) kept.delete([...kept.keys()][0]);
  }

  return (block, onProgress) => {
    const {pieces, width, height} = block;
    const size = area(block);
    const needed = pieces.reduce((most, piece) => Math.max(most, isSame(piece, block) ? 0 : size + area(piece)), size);
    if (room.length < needed) room = newSamples(tone.bits, needed);
    const image = {width, height, values: room.subarray(0, size)};
    const covered = pieces.reduce((sum, piece) => sum + area(overlap(piece, block)), 0);
    if (covered < size) image.values.fill(0);
    if (block.fill) fill(within(grid, block), tone.top, image.values, block);
    const total = pieces.reduce((sum, piece) => sum + area(piece), 0);
    let done = 0;
    for (const piece of pieces) {
      const end = done + area(piece);
      // Stages render a margin too, so a piece may report more pixels than it has.
      onPixels = (pixels) => {
        done = Math.min(done + pixels, end);
        onProgress?.(done / total);
      };
      const part = overlap(piece, block);
      const inside = area(part) === area(piece);
      if (isSame(piece, block)) draw(piece, image.values);
      else {
        renderPiece(piece, room.subarray(size, size + area(piece)), !inside);
        for (let y = part.y; y < part.y + part.height; y++) {
          const from = size + (y - piece.y) * piece.width + part.x - piece.x;
          room.copyWithin((y - block.y) * width + part.x - block.x, from, from + part.width);
        }
      }
      onPixels(area(piece));
    }
    return image;
  };
}

export function isSame(a: Rect, b: Rect): boolean {
  return a.x === b.x && a.y === b.y && a.width === b.width && a.height === b.height;
}

export function area({width, height}: Rect): number {
  return width * height;
}

function fill(part: Rect, value: number, to: Samples, toRect: Rect): void {
  for (let y = part.y; y < part.y + part.height; y++) {
    const start = (y - toRect.y) * toRect.width + part.x - toRect.x;
    to.fill(value, start, start + part.width);
  }
}
