// Renders the pieces of a block into one image of the output's samples.

import {stampAround} from "../../../cli/render/stages.js";
import {gridOf, type Job, type Rect} from "../../../node/render/job.js";
import type {GreyMap} from "../../base/grey-map.js";
import type {Source} from "../../geometry/source.js";
import {shapesOf} from "../../layout/shapes.js";
import type {Image, Samples} from "../../output/npy.js";
import {NATIVE_TONE, newSamples, quantizer} from "../../output/tone.js";
import {hasStages} from "../stages/stages.js";
import {type Block, overlap, STAMP_PIXELS, within} from "./blocks.js";
import {configure, renderInto} from "./render.js";
import {type Query, renderStaged} from "./staged.js";

/** Pieces that reach into other blocks are kept for them, up to this many bytes. */
const KEPT_BYTES = 2 ** 26;

/** Lends the same memory for every image. */
function reusable(bits: number): (size: Rect) => Image {
  let values = newSamples(bits, 0);
  return ({width, height}) => {
    if (values.length < width * height) values = newSamples(bits, width * height);
    return {width, height, values: values.subarray(0, width * height)};
  };
}

function pieceRenderer(job: Job, source: Source): (piece: Rect, target: Image) => void {
  const {grid, render, stages, tone} = job;
  const playsBack = configure(render).method.accepts === "recording";
  const {bits, levels, top} = tone;
  const native = bits === NATIVE_TONE.bits && levels === NATIVE_TONE.levels && top === NATIVE_TONE.top;
  const quantize = levels && !native && quantizer(levels, top);
  const coverage = reusable(32);
  const query: Query = (block) => {
    const {width, height, left, bottom} = block;
    return playsBack ? {...shapesOf(width, height, {}), left, bottom} : source.query(block, {borrow: true});
  };
  return (piece, target) => {
    const block = gridOf(grid, piece);
    const map = (quantize ? coverage(piece) : target) as GreyMap;
    if (hasStages(stages)) {
      const float = map.values instanceof Float32Array;
      map.values.set(renderStaged(query, block, {...render, stages, float, stamp: stampAround(job, piece)}).values);
    } else renderInto(map, query(block), render);
    if (quantize) quantize(map.values as Float32Array, target.values);
  };
}

/** The image that it returns is valid until its next call. */
export function painter(job: Job, source: Source): (block: Block) => Image {
  const draw = pieceRenderer(job, source);
  const kept = new Map<string, Samples>();
  /** The block, and after it the piece in hand. In one array, a row is copied without making a view of it. */
  let room = newSamples(job.tone.bits, 0);

  function renderPiece(piece: Rect, values: Samples, keep: boolean): void {
    const key = `${piece.x},${piece.y}`;
    const known = kept.get(key);
    if (known) values.set(known);
    else draw(piece, {width: piece.width, height: piece.height, values});
    if (known || !keep) return;
    kept.set(key, values.slice());
    if (kept.size > KEPT_BYTES / (STAMP_PIXELS * values.BYTES_PER_ELEMENT)) kept.delete([...kept.keys()][0]);
  }

  return (block) => {
    const {pieces, width, height} = block;
    const size = area(block);
    const needed = pieces.reduce((most, piece) => Math.max(most, size + area(piece)), size);
    if (room.length < needed) room = newSamples(job.tone.bits, needed);
    const image = {width, height, values: room.subarray(0, size)};
    const covered = pieces.reduce((sum, piece) => sum + area(overlap(piece, block)), 0);
    if (covered < size) image.values.fill(0);
    if (block.fill) fill(within(job.grid, block), job.tone.top, image.values, block);
    for (const piece of pieces) {
      const part = overlap(piece, block);
      const inside = area(part) === area(piece);
      if (inside && area(part) === size) draw(piece, image);
      else {
        renderPiece(piece, room.subarray(size, size + area(piece)), !inside);
        for (let y = part.y; y < part.y + part.height; y++) {
          const from = size + (y - piece.y) * piece.width + part.x - piece.x;
          room.copyWithin((y - block.y) * width + part.x - block.x, from, from + part.width);
        }
      }
    }
    return image;
  };
}

function area({width, height}: Rect): number {
  return width * height;
}

function fill(part: Rect, value: number, to: Samples, toRect: Rect): void {
  for (let y = part.y; y < part.y + part.height; y++) {
    const start = (y - toRect.y) * toRect.width + part.x - toRect.x;
    to.fill(value, start, start + part.width);
  }
}
