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
import {isMarked, PATCH_HEIGHT, PATCH_WIDTH} from "./patches";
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

/** Writes the patch that starts at a pixel of the tile. Its columns' sums stay in the processor's registers meanwhile. */
// @inline
function resolvePatch(column: i32, row: i32, floats: bool): void {
  if (PATCH_WIDTH !== 16) ERROR("A patch is eight vectors wide.");
  const sums = sumsFrom(column);
  let a = sums[0];
  let b = sums[1];
  let c = sums[2];
  let d = sums[3];
  let e = sums[4];
  let f = sums[5];
  let g = sums[6];
  let h = sums[7];
  const stride = image.stride;
  let rows = min(PATCH_HEIGHT, tile.height - row);
  let out = image.pixelAddress(tile.x + column, tile.y + row);
  if (!isMarked(column, row)) {
    for (; rows > 0; rows--, out -= stride) writeRow(out, floats, a, b, c, d, e, f, g, h);
    return;
  }
  for (let mark = markAt(column, row); rows > 0; rows--, mark = mark.above, out -= stride) {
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

/** If the tile `continues` the one below it, its columns' sums go on from there. */
export function resolveFloats(continues: bool): void {
  // With half a step more, a grey level comes out as if the float32 coverage had been rounded half up.
  const start = f64(job.inverted) + (job.floats ? BIAS : BIAS + STEP / 2);
  const sums = sumsFrom(0);
  if (!continues) for (let i = 0; i < TILE / 2; i++) sums[i] = f64x2.splat(start);
  const height = tile.height;
  for (let row = 0; row < height; row += PATCH_HEIGHT) {
    for (let column = 0; column < tile.width; column += PATCH_WIDTH) {
      if (job.floats) resolvePatch(column, row, true);
      else resolvePatch(column, row, false);
    }
  }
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
