// Renders the pieces of a block into one image of the output's samples.
import {shapesOf} from "../../lib/layout/shapes.js";
import type {Image, Samples} from "../../lib/output/npy.js";
import {NATIVE_TONE, newSamples, quantizer} from "../../lib/output/tone.js";
import type {GreyMap} from "../../lib/raster/grey-map.js";
import {configure, renderInto} from "../../lib/raster/render.js";
import type {Source} from "../../lib/raster/source.js";
import {type Block, overlap, STAMP_PIXELS, within} from "./blocks.js";
import {gridOf, type Job, type Rect} from "./job.js";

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

function pieceRenderer({grid, render, tone}: Job, source: Source): (piece: Rect, target: Image) => void {
  const playsBack = configure(render).method.accepts === "recording";
  const {bits, levels, top} = tone;
  const native = bits === NATIVE_TONE.bits && levels === NATIVE_TONE.levels && top === NATIVE_TONE.top;
  const quantize = levels && !native && quantizer(levels, top);
  const coverage = reusable(32);
  return (piece, target) => {
    const stamp = gridOf(grid, piece);
    const {width, height, left, bottom} = stamp;
    const shapes = playsBack ? {...shapesOf(width, height, {}), left, bottom} : source.query(stamp, {borrow: true});
    const map = (quantize ? coverage(piece) : target) as GreyMap;
    renderInto(map, shapes, render);
    if (quantize) quantize(map.values as Float32Array, target.values);
  };
}

/** The image that it returns is valid until its next call. */
export function painter(job: Job, source: Source): (block: Block) => Image {
  const draw = pieceRenderer(job, source);
  const [blockImage, pieceImage] = [reusable(job.tone.bits), reusable(job.tone.bits)];
  const kept = new Map<string, Samples>();

  function rendered(piece: Rect, keep: boolean): Samples {
    const key = `${piece.x},${piece.y}`;
    const known = kept.get(key);
    if (known) return known;
    const image = pieceImage(piece);
    draw(piece, image);
    if (keep) {
      kept.set(key, image.values.slice());
      if (kept.size > KEPT_BYTES / (STAMP_PIXELS * image.values.BYTES_PER_ELEMENT)) kept.delete([...kept.keys()][0]);
    }
    return image.values;
  }

  return (block) => {
    const image = blockImage(block);
    const {pieces} = block;
    const area = ({width, height}: Rect): number => width * height;
    const covered = pieces.reduce((sum, piece) => sum + area(overlap(piece, block)), 0);
    if (covered < area(block)) image.values.fill(0);
    if (block.fill) fill(within(job.grid, block), job.tone.top, image.values, block);
    for (const piece of pieces) {
      const part = overlap(piece, block);
      const inside = area(part) === area(piece);
      if (inside && area(part) === area(block)) draw(piece, image);
      else copy(part, rendered(piece, !inside), piece, image.values, block);
    }
    return image;
  };
}

function fill(part: Rect, value: number, to: Samples, toRect: Rect): void {
  for (let y = part.y; y < part.y + part.height; y++) {
    const start = (y - toRect.y) * toRect.width + part.x - toRect.x;
    to.fill(value, start, start + part.width);
  }
}

function copy(part: Rect, from: Samples, fromRect: Rect, to: Samples, toRect: Rect): void {
  for (let y = part.y; y < part.y + part.height; y++) {
    const start = (y - fromRect.y) * fromRect.width + part.x - fromRect.x;
    to.set(from.subarray(start, start + part.width), (y - toRect.y) * toRect.width + part.x - toRect.x);
  }
}
