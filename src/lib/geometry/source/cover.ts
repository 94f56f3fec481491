// The exact coverage of a source, in bounded memory. Each block of pixels takes the first of these routes that fits it:
//
//   1. Few enough shapes: flatten them, work the expression out, and give the kernel the result. Of a single layer, the kernel
//      takes most rectangles straight from their cells.
//   2. The expression's layers cross too often for that: add up the areas of their unions.
//   3. Too many shapes, most of them copies far smaller than a pixel: measure one copy, and count the others.
//   4. Cut the block in two.
import {type GreyMap, storeCoverage} from "../../base/grey-map.js";
import type {Grid} from "../../layout/grid.js";
import {checkStamp, holdsMore, type Load} from "../../layout/query/count.js";
import {layerDrawer} from "../../layout/query/draw.js";
import {RectRuns} from "../../layout/query/rect-runs.js";
import type {Frame} from "../../layout/query/walk.js";
import {type Shapes, shapeCount} from "../../layout/shapes.js";
import {frameOf} from "../../layout/view.js";
import {accumulate, type Patch} from "../kernel/kernel.js";
import type {SourceIndex} from "../source.js";
import {GaveUp} from "./coarse/budget.js";
import {isMostlyFine} from "./coarse/fine.js";
import {measureUnion} from "./coarse/measure.js";
import {combine, join, likelyCrossings, TooManyPieces} from "./combine.js";
import {divertCutCells} from "./cut-cells.js";
import type {Operator} from "./expression.js";
import {asUnions, evaluate, type Formula, type Term} from "./formula.js";

/** The kernel's own blocks are no larger, and it would look through all the shapes for each. */
const LONGEST_SIDE = 2048;
/** A block with more of one layer is not flattened at once, unless it is a single pixel. */
const MOST_FLAT: Load = {shapes: 500_000, vertices: 4_000_000};
const TOLERATED: Load = {...MOST_FLAT, shapes: 2 * MOST_FLAT.shapes};
/** The largest block that takes route 3. To be too full, it then needs eight shapes a pixel. */
const MOST_MEASURED_PIXELS = 256 * 256;
/** An operation may make this many pieces, and a few more for each shape and vertex of the layers. */
const FREE_PIECES = 100_000;
const PIECES_PER_ITEM = 8;
/** How often a pixel may be quartered, to spread the crossings in it. */
const MOST_QUARTERINGS = 8;

/** What a block passes on to its parts. */
interface Descent {
  readonly mayMeasure: boolean;
  readonly quarterings: number;
  readonly onProgress?: (pixels: number) => void;
}

export type Cover = (grid: Grid, target: GreyMap, onProgress?: Descent["onProgress"]) => void;
type CoverPatch = (grid: Grid, target: Patch) => void;

/** Grids are the layout's: neither mirrored nor magnified. */
export function coverer({layers, formula, unit, invert}: SourceIndex): Cover {
  const drawers = layers.map(layerDrawer);
  const terms = asUnions(formula, layers.length);

  function cover(grid: Grid, target: Patch, descent: Descent): void {
    if (Math.max(grid.width, grid.height) > LONGEST_SIDE) {
      inHalves(grid, target, (half, patch) => cover(half, patch, descent));
      return;
    }
    const frame = frameOf(grid, unit);
    const pixels = grid.width * grid.height;
    const crowded = layers.filter((layer) => holdsMore(layer, frame, MOST_FLAT, TOLERATED));
    let {mayMeasure} = descent;
    let done = false;
    if (crowded.length > 0 && terms && mayMeasure && pixels <= MOST_MEASURED_PIXELS) {
      try {
        done = crowded.every((layer) => isMostlyFine(layer, frame, MOST_FLAT.shapes));
        const measure = (term: Term) => measureUnion(pick(layers, term), grid, frame);
        if (done) addUp(terms, measure, 0, target);
      } catch (error) {
        if (!(error instanceof GaveUp)) throw error;
        [done, mayMeasure] = [false, error.wasGaining];
      }
    }
    if (done) descent.onProgress?.(pixels);
    else if (crowded.length === 0 || pixels === 1) {
      // The other layers are well within a stamp's limits.
      for (const layer of crowded) checkStamp(layer, frame);
      done = flatten(grid, frame, target, descent);
    }
    if (done) return;
    if (pixels > 1) inHalves(grid, target, (half, patch) => cover(half, patch, {...descent, mayMeasure}));
    else {
      inQuarters(grid, target, (finer, map) => cover(finer, map, {mayMeasure, quarterings: descent.quarterings + 1}));
      descent.onProgress?.(pixels);
    }
  }

  /** Routes 1 and 2. False if neither fits. */
  function flatten(grid: Grid, frame: Frame, target: Patch, {quarterings, onProgress}: Descent): boolean {
    const goal = invert ? "complement" : "union";
    if (typeof formula === "number") {
      const runs = new RectRuns(grid, frame);
      const divert = divertCutCells(layers[formula], runs);
      const shapes = drawers[formula](grid, frame, {borrow: true, anyOrder: true, runs, divert});
      accumulate(shapes, goal, target, {runs, onBand: onProgress});
      return true;
    }
    const operands = drawers.map((draw) => draw(grid, frame, {anyOrder: true}));
    const shapes = workOut(formula, operands, quarterings >= MOST_QUARTERINGS);
    if (shapes) {
      accumulate(shapes, goal, target, {onBand: onProgress});
      return true;
    }
    if (!terms) return false;
    addUp(terms, (term) => coverageOf(join(pick(operands, term))), KERNEL_ROUNDING, target);
    onProgress?.(grid.width * grid.height);
    return true;
  }

  /** Each union's coverage may be off by `rounding`. A sum that is within those errors of empty or full is made so. */
  function addUp(unions: Term[], coverage: (term: Term) => ArrayLike<number>, rounding: number, target: Patch): void {
    const sums = new Float64Array(target.width * target.height);
    let noise = 0;
    for (const term of unions) {
      const values = coverage(term);
      for (let i = 0; i < sums.length; i++) sums[i] += term.times * values[i];
      noise += Math.abs(term.times) * rounding;
    }
    for (let i = 0; i < sums.length; i++) {
      const sum = sums[i] <= noise ? 0 : sums[i] >= 1 - noise ? 1 : sums[i];
      sums[i] = invert ? 1 - sum : sum;
    }
    store(sums, target);
  }

  return (grid, target, onProgress) => cover(grid, target, {mayMeasure: true, quarterings: 0, onProgress});
}

/** The shapes of a formula, unless they are far more than those of its layers and the caller does not `insist`. */
function workOut(formula: Formula, operands: readonly Shapes[], insist: boolean): Shapes | undefined {
  const items = operands.reduce((sum, shapes) => sum + shapeCount(shapes) + shapes.points.length / 2, 0);
  const allowance = insist ? Infinity : FREE_PIECES + PIECES_PER_ITEM * items;
  const apply = (left: Shapes, operator: Operator, right: Shapes): Shapes => {
    // Two wires that cross make one piece, and four crossings of edges.
    if (operator !== "union" && likelyCrossings([left, right]) > 8 * allowance) throw new TooManyPieces();
    return combine(left, operator, right, allowance);
  };
  try {
    return evaluate(formula, (layer) => operands[layer], apply);
  } catch (error) {
    if (error instanceof TooManyPieces) return undefined;
    throw error;
  }
}

/** The kernel gives coverage to the nearest 2⁻²⁴. */
const KERNEL_ROUNDING = 2 ** -25;

function coverageOf(shapes: Shapes): Float32Array {
  const {width, height} = shapes;
  const values = new Float32Array(width * height);
  accumulate(shapes, "union", {width, height, values});
  return values;
}

function pick<Item>(ofEachLayer: readonly Item[], {layers}: Term): Item[] {
  return layers.map((layer) => ofEachLayer[layer]);
}

function store(coverage: Float64Array, {width, height, values, rowLength = width}: Patch): void {
  for (let row = 0; row < height; row++) {
    const out = values.subarray(row * rowLength, row * rowLength + width);
    storeCoverage(coverage.subarray(row * width, (row + 1) * width), {width, height: 1, values: out});
  }
}

/** Cuts the longer side, at a power of two so that the parts stay whole blocks and tiles of the kernel. */
function inHalves(grid: Grid, {values, rowLength = grid.width}: Patch, cover: CoverPatch): void {
  const {width, height} = grid;
  /** Rows count from the top. */
  const coverPart = (column: number, row: number, columns: number, rows: number): void => {
    const size = {width: columns, height: rows};
    const part = {...grid, ...size, left: grid.left + column, bottom: grid.bottom + height - row - rows};
    cover(part, {...size, values: values.subarray(row * rowLength + column), rowLength});
  };
  const first = 2 ** (31 - Math.clz32(Math.max(width, height) - 1));
  if (width > height) {
    coverPart(0, 0, first, height);
    coverPart(first, 0, width - first, height);
  } else {
    coverPart(0, height - first, width, first);
    coverPart(0, 0, width, height - first);
  }
}

/** Gives a single pixel the mean of its four quarters. */
function inQuarters(grid: Grid, target: Patch, cover: CoverPatch): void {
  const quarters = {width: 2, height: 2, values: new Float32Array(4)};
  cover({...grid, pixel: grid.pixel / 2, left: 2 * grid.left, bottom: 2 * grid.bottom, width: 2, height: 2}, quarters);
  store(Float64Array.of(quarters.values.reduce((sum, value) => sum + value) / 4), target);
}
