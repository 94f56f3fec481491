// Turns the float64 accumulator into pixels, and leaves it empty.
//
// Coverage is rounded to a multiple of 2⁻²⁴, which a float32 holds exactly. That drops the float64 noise of sloped
// edges, so empty is 0, full is 1, and the bytes do not depend on how the stamp was cut up.
import {LEVELS} from "../../../base/levels";
import {DEBUG} from "./debug";
import {MARGIN, Mark, markAt} from "./floats";
import {image} from "./image";
import {BLOCK, HALF} from "./intake";
import {job} from "./job";
import {markedIn, PATCH_HEIGHT, PATCH_WIDTH} from "./patches";
import {Table} from "./records";
import {STEP, toFloats, toLevels} from "./rounding";
import {TILE, tile} from "./tile";

/** Areas of rectangles are multiples of 2⁻⁴⁰. Adding half of that keeps them clear of ties, which would round to even. */
const BIAS: f64 = 1.0 / f64(u64(1) << 41);

/** The running sums up each column of the block, two to a vector. */
const SUMS = changetype<Table<v128>>(memory.data(BLOCK * 8, 16));

/** Those from a column of the tile on. */
// @inline
function sumsFrom(column: i32): Table<v128> {
  return SUMS.from((HALF + tile.x + column) >> 1);
}

/** Adds two marks to their columns' sums, and clears them. */
// @inline
function gather(sums: v128, marks: Mark): v128 {
  const next = f64x2.add(sums, marks.vector);
  marks.vector = f64x2.splat(0);
  return next;
}

/** Writes a row of a patch from its eight pairs of coverage. */
// @inline
function writeRow(
  out: usize,
  floats: bool,
  a: v128,
  b: v128,
  c: v128,
  d: v128,
  e: v128,
  f: v128,
  g: v128,
  h: v128,
): void {
  const pixels = changetype<Table<v128>>(out);
  if (floats) {
    pixels[0] = toFloats(a, b);
    pixels[1] = toFloats(c, d);
    pixels[2] = toFloats(e, f);
    pixels[3] = toFloats(g, h);
  } else {
    const levels = i8x16.narrow_i16x8_u(toLevels(a, b, c, d), toLevels(e, f, g, h));
    pixels[0] = i8x16.min_u(levels, i8x16.splat(i8(LEVELS)));
  }
}

/** Writes a patch whose marks start at `mark`. Its columns' sums stay in the processor's registers meanwhile. */
// @inline
function resolvePatch(sums: Table<v128>, mark: Mark, out: usize, rows: i32, floats: bool): void {
  if (PATCH_WIDTH !== 16) ERROR("A patch is eight vectors wide.");
  let a = sums[0];
  let b = sums[1];
  let c = sums[2];
  let d = sums[3];
  let e = sums[4];
  let f = sums[5];
  let g = sums[6];
  let h = sums[7];
  for (const stride = image.stride; rows > 0; rows--, mark = mark.above, out -= stride) {
    a = gather(a, mark);
    b = gather(b, mark.plus(2));
    c = gather(c, mark.plus(4));
    d = gather(d, mark.plus(6));
    e = gather(e, mark.plus(8));
    f = gather(f, mark.plus(10));
    g = gather(g, mark.plus(12));
    h = gather(h, mark.plus(14));
    writeRow(out, floats, a, b, c, d, e, f, g, h);
  }
  sums[0] = a;
  sums[1] = b;
  sums[2] = c;
  sums[3] = d;
  sums[4] = e;
  sums[5] = f;
  sums[6] = g;
  sums[7] = h;
}

/** Writes a patch with no marks. It writes all its rows, even past the tile's last: the band has room for them. */
// @inline
function repeatSums(sums: Table<v128>, out: usize, floats: bool): void {
  const stride = image.stride;
  writeRow(out, floats, sums[0], sums[1], sums[2], sums[3], sums[4], sums[5], sums[6], sums[7]);
  for (const end = out + (floats ? 64 : 16); out < end; out += 16) {
    const pixels = v128.load(out);
    if (PATCH_HEIGHT !== 8) ERROR("A patch is eight rows high.");
    v128.store(out - stride, pixels);
    v128.store(out - 2 * stride, pixels);
    v128.store(out - 3 * stride, pixels);
    v128.store(out - 4 * stride, pixels);
    v128.store(out - 5 * stride, pixels);
    v128.store(out - 6 * stride, pixels);
    v128.store(out - 7 * stride, pixels);
  }
}

// @inline
function resolvePatches(floats: bool): void {
  const firstSums = sumsFrom(0);
  const end = sumsFrom((tile.width + PATCH_WIDTH - 1) & -PATCH_WIDTH);
  for (let row = 0; row < tile.height; row += PATCH_HEIGHT) {
    const rows = min(PATCH_HEIGHT, tile.height - row);
    let marked = markedIn(row);
    let mark = markAt(0, row);
    let out = image.pixelAddress(tile.x, tile.y + row);
    for (let sums = firstSums; sums !== end; sums = sums.from(PATCH_WIDTH / 2)) {
      if (marked & 1) resolvePatch(sums, mark, out, rows, floats);
      else repeatSums(sums, out, floats);
      marked >>= 1;
      mark = mark.plus(PATCH_WIDTH);
      out += floats ? 4 * PATCH_WIDTH : PATCH_WIDTH;
    }
  }
}

/** If the tile `continues` the one below it, its columns' sums go on from there. */
export function resolveFloats(continues: bool): void {
  // With half a step more, a grey level comes out as if the float32 coverage had been rounded half up.
  const start = f64(job.inverted) + (job.floats ? BIAS : BIAS + STEP / 2);
  const sums = sumsFrom(0);
  if (!continues) for (let i = 0; i < TILE / 2; i++) sums[i] = f64x2.splat(start);
  const height = tile.height;
  if (job.floats) resolvePatches(true);
  else resolvePatches(false);
  // An edge in the top row leaves marks for the tile above.
  for (let i = 0; i < TILE / 2; i++) sums[i] = f64x2.add(sums[i], markAt(2 * i, height).vector);
  // Rounding can leave crumbs in the column past the last. No tile reads that of a full-width one.
  if (tile.width < TILE) for (let row = 0; row < height; row++) markAt(tile.width, row).vector = f64x2.splat(0);
  const past = markAt(0, height).address;
  memory.fill(past, 0, markAt(0, height + MARGIN).address - past);
  if (DEBUG) assert(isEmpty(), "resolving must clear every mark");
}

/** Whether the accumulator is as every tile must find it. */
function isEmpty(): bool {
  for (let row = 0; row < TILE + MARGIN; row++) {
    for (let column = 0; column < TILE; column += 2) {
      if (v128.any_true(f64x2.ne(markAt(column, row).vector, f64x2.splat(0)))) return false;
    }
  }
  return true;
}

/** Writes a tile that is all empty or all full, without the accumulator. */
export function fillTile(full: bool): void {
  const value = full === job.inverted ? i8x16.splat(0) : job.floats ? f32x4.splat(1) : i8x16.splat(i8(LEVELS));
  for (let row = tile.y; row < tile.y + tile.height; row++) {
    const end = image.pixelAddress(tile.x + tile.width, row);
    for (let out = image.pixelAddress(tile.x, row); out < end; out += 16) v128.store(out, value);
  }
}
