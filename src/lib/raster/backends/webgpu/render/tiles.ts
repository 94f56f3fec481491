// The two passes that every method shares. The first sorts items into tiles, and the second shades each tile's pixels.
//
// Items are binned as in ../tiled.ts: each row and each column of tiles has a bit for every item, and a tile's items are
// the AND of the two. A workgroup turns those bits into a list, in the items' own order, so that the same stamp always
// gives the same bytes. A tile whose list would overflow is left to the CPU, which also bounds the work of a dispatch.
import {LEVELS} from "../../../../base/levels.js";
import type {PassCode} from "../program.js";
import type {TileKernel} from "./kernel.js";

/** A tile's side in pixels. Each of its threads shades four in a row. */
export const TILE = 16;
export const THREADS = 64;
/** The most items that a tile can list. */
export const MOST_LISTED = 1024;
/** Lists lie in a buffer. In workgroup memory each would be cleared in full, and few tiles could run at once. */
export const LIST_BYTES = 8 * MOST_LISTED;

/**
 * `levels` holds the pixels, top row first, as bytes in rows of whole words or else as floats. A report of these words
 * follows for each tile, in rows from the bottom, and last comes `job.serial`, which shows that the GPU did the work.
 */
export const REPORT = {listed: 0, visits: 1, words: 2};
/** Stands for the visits of a tile that the GPU gave up. */
export const HARD = 0xffffffff;

export function binBytes(columns: number, rows: number, items: number): number {
  return 4 * (columns + rows) * 33 * Math.ceil(items / 1024);
}

const BINS = `
const TILE = ${TILE};
const THREADS = ${THREADS};

fn partSize() -> vec2i { return vec2i(job.partWidth, job.partHeight); }
fn partCorner() -> vec2i { return vec2i(job.partLeft, job.partBottom); }
fn tileCount() -> vec2i { return (partSize() + TILE - 1) / TILE; }

// The columns come first, then the rows. Each line starts with its summaries, whose bits tell which words are not 0.
fn summaries() -> i32 { return (job.count + 1023) >> 10; }
fn columnAt(column: i32) -> i32 { return column * 33 * summaries(); }
fn rowAt(row: i32) -> i32 { return columnAt(tileCount().x + row); }
`;

const BIN = `${BINS}
fn mark(line: i32, item: u32) {
  atomicOr(&bins[line + i32(item >> 10)], 1u << ((item >> 5) & 31));
  atomicOr(&bins[line + summaries() + i32(item >> 5)], 1u << (item & 31));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(global_invocation_id) id: vec3u) {
  if (i32(id.x) >= job.count) { return; }
  let span = clamp(setUp(i32(id.x)) - partCorner().xyxy, vec4i(0), partSize().xyxy);
  if (any(span.xy >= span.zw)) { return; }
  spans[id.x] = span;
  for (var x = span.x / TILE; x * TILE < span.z; x++) { mark(columnAt(x), id.x); }
  for (var y = span.y / TILE; y * TILE < span.w; y++) { mark(rowAt(y), id.x); }
}
`;

const LIST = `
const MOST_LISTED = ${MOST_LISTED}u;

// reach has a bit for each of the tile's columns that the item reaches, and in its high half one for each row.
struct Listed { item: i32, reach: u32 }
// Where this tile's list starts.
var<private> list: u32;
var<workgroup> foundByThread: array<u32, THREADS>;
var<workgroup> foundInTile: atomic<u32>;

// Counts the tile's items in this thread's share of the bins. With store, it also lists them, from the place given.
fn walkBins(tile: vec2i, thread: u32, store: bool, place: u32) -> u32 {
  let lines = vec2i(columnAt(tile.x), rowAt(tile.y));
  let each = (summaries() + THREADS - 1) / THREADS;
  var found = 0u;
  for (var summary = i32(thread) * each; summary < min(i32(thread + 1) * each, summaries()); summary++) {
    for (var words = bins[lines.x + summary] & bins[lines.y + summary]; words != 0; words &= words - 1) {
      let word = 32 * summary + i32(firstTrailingBit(words));
      var bits = bins[lines.x + summaries() + word] & bins[lines.y + summaries() + word];
      for (var at = place + found; store && bits != 0; at++) {
        lists[list + at].item = 32 * word + i32(firstTrailingBit(bits));
        bits &= bits - 1;
        found++;
      }
      found += countOneBits(bits);
    }
  }
  return found;
}

// Gives the number of the tile's items, and lists them if they fit.
fn listItems(tile: vec2i, thread: u32) -> u32 {
  let own = walkBins(tile, thread, false, 0);
  foundByThread[thread] = own;
  if (own > 0) { atomicAdd(&foundInTile, own); }
  workgroupBarrier();
  let found = atomicLoad(&foundInTile);
  let fitting = select(0, found, found <= MOST_LISTED);
  if (own > 0 && fitting > 0) {
    var place = 0u;
    for (var earlier = 0u; earlier < thread; earlier++) { place += foundByThread[earlier]; }
    walkBins(tile, thread, true, place);
  }
  storageBarrier();
  for (var at = thread; at < fitting; at += THREADS) {
    let within = clamp(spans[lists[list + at].item] - tile.xyxy * TILE, vec4i(0), vec4i(TILE));
    let ends = vec4u(1) << vec4u(within);
    lists[list + at].reach = (ends.z - ends.x) | ((ends.w - ends.y) << TILE);
  }
  storageBarrier();
  return found;
}
`;

const SHADE = `${BINS}${LIST}
var<private> listed: u32;
var<private> cursor: u32;
// The bits of the column and the row of the pixel in hand.
var<private> ownReach: u32;
var<private> visits: u32;
var<private> gaveUp: bool;
var<workgroup> visitsInTile: atomic<u32>;
var<workgroup> isHard: atomic<u32>;

fn giveUp() { gaveUp = true; }
fn rewindItems() { cursor = 0; }

// The next item that reaches the pixel, or -1. Threads skip to their own items first, and then work on them in step.
fn nextItem() -> i32 {
  while (cursor < listed && (lists[list + cursor].reach & ownReach) != ownReach) { cursor++; }
  if (cursor == listed) { return -1; }
  cursor++;
  visits++;
  return lists[list + cursor - 1].item;
}

fn wordsInRow() -> i32 { return select((job.partWidth + 3) / 4, job.partWidth, job.floats != 0); }

fn shadeFour(tile: vec2i, first: vec2i) {
  let corner = tile * TILE + first;
  if (any(corner >= partSize())) { return; }
  let row = (job.partHeight - 1 - corner.y) * wordsInRow();
  var four = 0u;
  for (var i = 0; i < min(4, job.partWidth - corner.x); i++) {
    ownReach = (1u << u32(first.x + i)) | (1u << u32(first.y + TILE));
    rewindItems();
    var coverage = 0.0;
    if (listed > 0 && !gaveUp) { coverage = shadePixel(partCorner() + corner + vec2i(i, 0)); }
    if (job.floats != 0) { levels[row + corner.x + i] = bitcast<u32>(coverage); }
    four |= u32(saturate(coverage) * ${LEVELS} + 0.5) << u32(8 * i);
  }
  if (job.floats == 0) { levels[row + corner.x / 4] = four; }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
  let index = job.firstTile + i32(group.x);
  let tile = vec2i(index % tileCount().x, index / tileCount().x);
  list = group.x * MOST_LISTED;
  listed = listItems(tile, thread);
  gaveUp = listed > MOST_LISTED;
  shadeFour(tile, vec2i(i32(thread) * 4 % TILE, i32(thread) * 4 / TILE));
  if (visits > 0) { atomicAdd(&visitsInTile, visits); }
  if (gaveUp) { atomicStore(&isHard, 1); }
  workgroupBarrier();
  if (thread > 0) { return; }
  let report = job.partHeight * wordsInRow() + ${REPORT.words} * index;
  levels[report + ${REPORT.listed}] = listed;
  levels[report + ${REPORT.visits}] = select(atomicLoad(&visitsInTile), ${HARD}u, atomicLoad(&isHard) != 0);
  if (index == tileCount().x * tileCount().y - 1) { levels[report + ${REPORT.words}] = u32(job.serial); }
}
`;

export function passesOf({setUp, shade}: TileKernel): [bin: PassCode, shade: PassCode] {
  return [
    {code: setUp.code + BIN, reads: setUp.reads, writes: {...setUp.writes, spans: "vec4i", bins: "atomic<u32>"}},
    {
      code: shade.code + SHADE,
      reads: {...shade.reads, spans: "vec4i", bins: "u32"},
      writes: {lists: "Listed", levels: "u32"},
    },
  ];
}
