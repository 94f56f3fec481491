// An output is cut into blocks, which are the units of work and of storage. A block is rendered in pieces.

import type {Source} from "../../geometry/source.js";
import {type Box, type Grid, STAMP_HEIGHT, STAMP_WIDTH} from "../../layout/grid.js";
import {hasStages, reachOf, type Stages} from "../stages/stages.js";
import type {Backend} from "./backend.js";
import {type Correction, type Engine, widen} from "./engine.js";
import type {StampSize} from "./writer.js";

/** Pixels of the output, counted from its top-left corner with y down. It may reach outside. */
export interface Rect {
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
}

/** A window of a layer, and how it is to be rendered. */
export interface Rendering {
  readonly engine: Engine;
  readonly source: Source;
  /** Whether the source's tone is reversed. */
  readonly invert?: boolean;
  readonly grid: Grid;
  readonly stages: Stages;
  /** Where there is one, it draws the pixels, through the same engine and stages. */
  readonly correction?: Correction;
  /** Where there is one, pieces stream through it, and are left at a stamp's size so that several are under way. */
  readonly backend?: Backend<Promise<void>>;
}

export interface Cut {
  readonly width: number;
  readonly height: number;
  /**
   * Stamps start at the top left, and all have the full size: what lies outside the window is empty. Bands start at the
   * bottom left, as the standard stamps do, and end at the window's edges.
   */
  readonly kind: "stamps" | "bands";
  /** Pixels added on every side of a stamp. */
  readonly margin?: number;
}

export interface Place extends Rect {
  /** Blocks run in rows from the top. */
  readonly index: number;
  readonly row: number;
  readonly column: number;
}

export interface Block extends Place {
  /** Those that hold any shapes. */
  readonly pieces: readonly Rect[];
  /** The coverage of all its pixels within the window, where that is known without rendering. */
  readonly fill?: 0 | 1;
}

export const STAMP_PIXELS = STAMP_WIDTH * STAMP_HEIGHT;
const WIDEST_PIECE = 4096;
/**
 * Neighbouring pieces are joined, as a squarer window cuts through fewer cells, and a piece that is its whole block needs
 * no copying. Where stages or the writer's levels need the piece in float32 first, only up to this width.
 */
const JOINED_WIDTH = 2048;

/** The user's stamp, or else the standard one, shrunk in whole steps to fit a small window. */
export function stampCut({grid, stamp}: {grid: Grid; stamp?: StampSize}, step = 1): Cut {
  const shrunk = (usual: number, side: number): number => Math.min(usual, Math.ceil(side / step) * step);
  const [width, height] = stamp ?? [shrunk(STAMP_WIDTH, grid.width), shrunk(STAMP_HEIGHT, grid.height)];
  return {kind: "stamps", width, height};
}

export function blockCount(grid: Grid, {width, height}: Pick<Cut, "width" | "height">) {
  const [columns, rows] = [Math.ceil(grid.width / width), Math.ceil(grid.height / height)];
  return {columns, rows, total: columns * rows};
}

export function placeAt(grid: Grid, cut: Cut, index: number): Place {
  const {width, height, margin = 0} = cut;
  const {columns, rows} = blockCount(grid, cut);
  const [row, column] = [Math.floor(index / columns), index % columns];
  const x = column * width;
  const rect =
    cut.kind === "bands"
      ? within(grid, {x, y: grid.height - (rows - row) * height, width, height})
      : {x: x - margin, y: row * height - margin, width: width + 2 * margin, height: height + 2 * margin};
  return {...rect, index, row, column};
}

export function gridOf(whole: Grid, {x, y, width, height}: Rect): Grid {
  return {...whole, left: x, bottom: whole.height - y - height, width, height};
}

/** The stamp that a piece lies in, in the window's pixels with y up. Stamps start at the top left, as tile files do. */
export function stampAround(whole: Grid, [width, height]: StampSize, {x, y}: Rect): Box {
  const [left, top] = [x - (x % width), whole.height - y + (y % height)];
  return [left, top - height, left + width, top];
}

export function overlap(a: Rect, b: Rect): Rect {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  return {
    x,
    y,
    width: Math.min(a.x + a.width, b.x + b.width) - x,
    height: Math.min(a.y + a.height, b.y + b.height) - y,
  };
}

export function within({width, height}: Grid, rect: Rect): Rect {
  return overlap(rect, {x: 0, y: 0, width, height});
}

/** The cells that touch `area`, of a lattice that starts at the lower left of `frame` and is cut to it. */
function* lattice(area: Rect, frame: Rect, width: number, height: number): Generator<Rect> {
  const bottom = frame.y + frame.height;
  const left = area.x - ((area.x - frame.x) % width);
  for (let y = bottom - Math.ceil((bottom - area.y) / height) * height; y < area.y + area.height; y += height) {
    for (let x = left; x < area.x + area.width; x += width) yield overlap({x, y, width, height}, frame);
  }
}

function joinNeighbours(pieces: readonly Rect[], widest: number): Rect[] {
  const joined: Rect[] = [];
  for (const piece of pieces) {
    const last = joined.at(-1);
    if (last && last.y === piece.y && last.x + last.width === piece.x && last.width + piece.width <= widest) {
      joined[joined.length - 1] = {...last, width: last.width + piece.width};
    } else joined.push(piece);
  }
  return joined;
}

/**
 * Finds the pieces of each block. `exact` gives the same pixels however it is cut. The other methods' errors follow the
 * fracture, which follows the cut, so they always render the window's standard stamps, whatever the output's blocks.
 */
export function planner({
  engine,
  source,
  invert,
  grid,
  stages,
  correction,
  backend,
}: Rendering): (place: Place) => Block {
  const reach = reachOf(stages) + (correction?.reach ?? 0);
  const {fromShapes, isExact} = engine.source;
  const inFloats = hasStages(stages) || correction || engine.quantizes;
  const widest = backend ? STAMP_WIDTH : inFloats ? JOINED_WIDTH : Infinity;
  const whole = {x: 0, y: 0, width: grid.width, height: grid.height};
  /** An inverted source counts its own background as one shape. */
  const background = invert ? 1 : 0;
  /** Counting stops at the first shape. */
  const count = (rect: Rect): number => (fromShapes ? source.count(widen(gridOf(grid, rect), reach), 0) : 1);

  return (place) => {
    const area = within(grid, place);
    if (stages.distortion) {
      // Each stamp has its own correction, so no piece may span two.
      const [width, height] = engine.writer.stamp;
      const stamps = [...lattice(area, {...whole, height: Math.ceil(grid.height / height) * height}, width, height)];
      const pieces = stamps.map((stamp) => within(grid, stamp)).filter((piece) => count(piece) > 0);
      return {...place, pieces, fill: pieces.length === 0 ? 0 : undefined};
    }
    if (!isExact) {
      const pieces = [...lattice(area, whole, STAMP_WIDTH, STAMP_HEIGHT)].filter((piece) => count(piece) > 0);
      return {...place, pieces, fill: pieces.length === 0 ? 0 : undefined};
    }
    const width = Math.min(WIDEST_PIECE, Math.max(STAMP_WIDTH, Math.floor(STAMP_PIXELS / area.height)));
    const small = area.width * area.height <= 2 * STAMP_PIXELS && area.width <= WIDEST_PIECE;
    const parts = small ? [area] : [...lattice(area, area, width, STAMP_HEIGHT)];
    const drawn = parts.map((part) => count(part) > background);
    const solid = invert && !drawn.includes(true);
    const pieces = solid
      ? []
      : joinNeighbours(
          parts.filter((_, i) => invert || drawn[i]),
          widest,
        );
    return {...place, pieces, fill: solid ? 1 : pieces.length === 0 ? 0 : undefined};
  };
}
