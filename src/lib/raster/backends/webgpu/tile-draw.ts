// The tiled kernel's second pass: each thread gathers the masks of four sub-pixels, from the bins of tiled.ts.
import {BASICS_WGSL, boxCode, LEVELS_WGSL, SIDE_WGSL} from "./masks.js";
import type {JobNumbers} from "./program.js";

/** A tile's side in sub-pixels. Each of its 64 threads takes four in a row. */
export const TILE = 16;
export const THREADS = 64;

/** The columns come first, then the rows. Each line has its summaries, and then 32 words for each of them. */
export const BINS = `${BASICS_WGSL}
const TILE = ${TILE};
fn summaries() -> i32 { return (job.count + 1023) >> 10; }
fn columnAt(column: i32) -> i32 { return column * 33 * summaries(); }
fn rowAt(row: i32) -> i32 { return columnAt((job.width + TILE - 1) / TILE + row); }
`;

/** Spelled out for each of a thread's four sub-pixels, so that no compiler keeps their masks in memory. */
const each = (statement: (i: number) => string): string => [0, 1, 2, 3].map(statement).join("\n  ");

const ADD_TRAP = `
  if (index >= job.rects) {
    let left = sides[2 * (index - job.rects)];
    let right = sides[2 * (index - job.rects) + 1];
    let past = vec2i(distanceTo(left, first), distanceTo(right, first));
    ${each((i) => `mask${i} &= ~leftOf(left, past.x + ${i} * left.x) & leftOf(right, past.y + ${i} * right.x);`)}
  }`;

export function drawCode({rects, count, shift, cornerTables}: JobNumbers, keep: boolean): string {
  return `${BINS}${boxCode(cornerTables)}${SIDE_WGSL}
${each((i) => `var<private> lit${i}: vec2u;`)}

fn addShape(index: i32, first: vec2i) {
  let box = boxes[index];
  let inRow = rowMask(box, first.y);
  ${each((i) => `var mask${i} = boxMask(box, first + vec2i(${i}, 0), inRow);`)}${count > rects ? ADD_TRAP : ""}
  ${each((i) => `lit${i} |= mask${i};`)}
}

// Of the tile's primitives in one word, those whose boxes reach this thread's sub-pixels.
fn ownBits(lines: vec2i, word: i32, first: vec2i) -> u32 {
  let at = lines + summaries() + word;
  var own = 0u;
  for (var bits = bins[at.x] & bins[at.y]; bits != 0; bits &= bits - 1) {
    let bit = firstTrailingBit(bits);
    let box = boxes[32 * word + i32(bit)] - first.xyxy * STEPS;
    own |= u32(all((box.xy < vec2i(4, 1) * STEPS) & (box.zw > vec2i(0)))) << bit;
  }
  return own;
}

// #region gather
fn gather(tile: vec2i, first: vec2i) {
  let lines = vec2i(columnAt(tile.x), rowAt(tile.y));
  var summary = -1;
  var words = 0u;
  for (var more = true; more && any((lit0 & lit1 & lit2 & lit3) != FULL);) {
    // First the threads walk the tile's bits in step, sharing every load. Each notes up to four words of its own.
    var own = vec4u(0);
    var ownWords = vec4i(0);
    while (own.w == 0) {
      while (words == 0 && summary + 1 < summaries()) {
        summary++;
        words = bins[lines.x + summary] & bins[lines.y + summary];
      }
      if (words == 0) { more = false; break; }
      let word = 32 * summary + i32(firstTrailingBit(words));
      words &= words - 1;
      let bits = ownBits(lines, word, first);
      if (bits != 0) { own = vec4u(bits, own.xyz); ownWords = vec4i(word, ownWords.xyz); }
    }
    // Then each shades its own primitives, so that none idles while its neighbours shade theirs.
    while (own.x != 0) {
      addShape(32 * ownWords.x + i32(firstTrailingBit(own.x)), first);
      own.x &= own.x - 1;
      if (own.x == 0) { own = vec4u(own.yzw, 0); ownWords = ownWords.yzww; }
    }
  }
}
// #endregion
${keep ? KEEP : shift > 0 ? AVERAGE : STORE}
@compute @workgroup_size(TILE / 4, TILE)
fn main(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_id) thread: vec3u) {
  let first = vec2i(tile.xy * TILE + thread.xy * vec2u(4, 1));
  gather(vec2i(tile.xy), first);
  finish(vec2i(tile.xy), vec2i(thread.xy), first);
}
`;
}

const COUNTS = "countLit(lit0) | (countLit(lit1) << 8) | (countLit(lit2) << 16) | (countLit(lit3) << 24)";

/** Without supersampling, a thread's four counts are one word of the output. */
const STORE = `
fn finish(tile: vec2i, thread: vec2i, first: vec2i) {
  if (first.x >= job.width || first.y >= job.height) { return; }
  levels[(job.height - 1 - first.y) * ((job.width + 3) / 4) + first.x / 4] = ${COUNTS};
}
`;

/** With it, the threads pool their counts, and a few of them add those up. */
const AVERAGE = `${LEVELS_WGSL}
var<workgroup> counts: array<u32, ${THREADS}>;

fn litAt(pixel: vec2i) -> u32 {
  let within = vec2u(pixel) % TILE;
  return extractBits(counts[(within.y * TILE + within.x) / 4], 8 * (within.x % 4), 8);
}

fn finish(tile: vec2i, thread: vec2i, first: vec2i) {
  counts[thread.y * TILE / 4 + thread.x] = ${COUNTS};
  workgroupBarrier();
  let words = vec2i(TILE / 4, TILE) >> vec2u(u32(job.shift));
  if (all(thread < words)) { storeLevels(tile * words + thread); }
}
`;

const KEEP = `
fn finish(tile: vec2i, thread: vec2i, first: vec2i) {
  if (first.y >= job.height) { return; }
  ${each((i) => `masks[maskIndex(first) + ${i}] = lit${i};`)}
}
`;
