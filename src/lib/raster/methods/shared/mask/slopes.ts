// The table that turns a sloped edge's angle and distance into the mask of what lies to its left.

import {LEVELS} from "../../../../base/levels.js";
import {halfPlaneCoverage} from "../../../../geometry/half-plane.js";
import type {Kit, Texture} from "../../../gl/kit.js";
import type {Equalize, Settings} from "../../parameters.js";
import {recentTables} from "../recent-tables.js";
import {QUARTER_TURN, reach, type Side} from "../trapezoid/side.js";
import {CENTRES, NESTED_POINTS, type Points} from "./points.js";

export type SlopeSettings = Pick<Settings, "angles" | "distances" | "equalize">;

/**
 * The middle row is vertical, and `angles` rows on each side of it lean ever further, until they lie flat. So 45° has a
 * row of its own whenever `angles` is even, and pieces of one diagonal never fall to either side of a rounding. Along
 * a row the edge crosses the pixel from right to left, in `distances` equal steps from first touch to last.
 */
export interface SlopeTable {
  readonly key: string;
  readonly angles: number;
  readonly distances: number;
  /** Two for each mask. */
  readonly words: Uint32Array;
}

/** Writes the two words of the mask left of an edge, when the pixel's centre is `inside` that far to its left. */
type MaskSetter = (inside: number, words: Uint32Array, at: number) => void;

// #region ranked
/** Lights the points that lie farthest to the left, as many of them as `howMany` says. */
function ranked(
  {x, y}: Points,
  nx: number,
  ny: number,
  howMany: (inside: number, depths: number[]) => number,
): MaskSetter {
  // Rounded, so that points level with one another keep their order on every engine.
  const depths = x.map((_, bit) => Math.round((nx * (x[bit] - 31.5) + ny * (y[bit] - 31.5)) * 2 ** 24) / 2 ** 30);
  const order = depths.map((_, bit) => bit).sort((a, b) => depths[a] - depths[b]);
  const masks = new Uint32Array(2 * (LEVELS + 1));
  for (const [count, bit] of order.entries()) {
    masks.copyWithin(2 * count + 2, 2 * count, 2 * count + 2);
    masks[2 * count + 2 + (bit >> 5)] |= 1 << (bit & 31);
  }
  const sorted = order.map((bit) => depths[bit]);
  return (inside, words, at) => {
    const count = howMany(inside, sorted);
    words[at] = masks[2 * count];
    words[at + 1] = masks[2 * count + 1];
  };
}

/** Equalized: micropixels are added or removed along the edge until their number is the covered area, rounded. */
function equalized(points: Points, nx: number, ny: number): MaskSetter {
  return ranked(points, nx, ny, (inside) => Math.round(LEVELS * halfPlaneCoverage(inside, nx / 2, Math.abs(ny) / 2)));
}
// #endregion

// #region spread
/** Each row takes up the rounding of those below it, so that the mask can be cut at any row and still be right. */
function spread(nx: number, ny: number): MaskSetter {
  return (inside, words, at) => {
    let area = 0;
    let lit = 0;
    for (let row = 0; row < 8; row++) {
      area += 8 * halfPlaneCoverage(inside - (ny * (row - 3.5)) / 8, nx / 2, Math.abs(ny) / 16);
      const inRow = Math.floor(area + 0.5) - lit;
      words[at + (row >> 2)] |= ((1 << inRow) - 1) << (8 * (row & 3));
      lit += inRow;
    }
  };
}
// #endregion

function centresInside(inside: number, depths: number[]): number {
  let count = 0;
  for (let step = LEVELS; step > 0; step >>= 1)
    if (count + step <= LEVELS && depths[count + step - 1] < inside) count += step;
  return count;
}

const WRITERS: Record<Equalize, (nx: number, ny: number) => MaskSetter> = {
  none: (nx, ny) => ranked(CENTRES, nx, ny, centresInside),
  published: (nx, ny) => equalized(CENTRES, nx, ny),
  spread,
  nested: (nx, ny) => equalized(NESTED_POINTS, nx, ny),
  corner: (nx, ny) => equalized(NESTED_POINTS, nx, ny),
};

function buildTable({angles, distances, equalize}: SlopeSettings, key: string): SlopeTable {
  const words = new Uint32Array(slopeTableBytes({angles, distances}) / 4);
  for (let row = 0; row <= 2 * angles; row++) {
    const lean = (row / angles - 1) * (Math.PI / 2);
    const [nx, ny] = [Math.cos(lean), Math.sin(lean)];
    const write = WRITERS[equalize](nx, ny);
    const span = nx + Math.abs(ny);
    const first = row * distances;
    const writeEntry = (entry: number) => write((0.5 - (entry - first + 0.5) / distances) * span, words, 2 * entry);
    for (const end of new Set([first, first + distances - 1])) writeEntry(end);
    fillBetween(words, first, first + distances - 1, writeEntry);
  }
  return {key, angles, distances, words};
}

/** The edge moves one way along a row, so between two equal masks all are the same. */
function fillBetween(words: Uint32Array, first: number, last: number, writeEntry: (entry: number) => void): void {
  if (last - first < 2) return;
  if (words[2 * first] === words[2 * last] && words[2 * first + 1] === words[2 * last + 1]) {
    for (let at = 2 * first + 2; at < 2 * last; at++) words[at] = words[at - 2];
    return;
  }
  const middle = (first + last) >> 1;
  writeEntry(middle);
  fillBetween(words, first, middle, writeEntry);
  fillBetween(words, middle, last, writeEntry);
}

/** Enough for every scheme side by side at the largest size, or for a sweep over every size in three schemes. */
const KEPT_BYTES = 5 * slopeTableBytes({angles: 1024, distances: 1024});
const keptTable = recentTables<SlopeTable>(KEPT_BYTES, ({words}) => words.byteLength);

export function slopeTable(settings: SlopeSettings): SlopeTable {
  const key = `${settings.equalize} ${settings.angles}×${settings.distances}`;
  return keptTable(key, () => buildTable(settings, key));
}

export function slopeTableBytes({angles, distances}: Pick<Settings, "angles" | "distances">): number {
  return (2 * angles + 1) * distances * 8;
}

export function slopeRow(angles: number, side: Side): number {
  return angles + Math.sign(side.ny) * Math.floor((side.angle * angles) / QUARTER_TURN + 0.5);
}

/** The column for a pixel whose centre is `distance` to the right of a side, and within its reach. */
export function slopeColumn(distances: number, side: Side, distance: number): number {
  return Math.floor((((distance + reach(side)) >> 8) * distances) / ((reach(side) >> 7) + 1));
}

export function slopeTexture(kit: Kit, settings: SlopeSettings): Texture {
  const {key, angles, distances, words} = slopeTable(settings);
  return kit.table("slope masks", key, () => ({
    format: "rg32ui",
    width: distances,
    height: 2 * angles + 1,
    data: words,
  }));
}

export const SLOPES_GLSL = `
uniform highp usampler2D slopes;

// What lies to the left of a sloped side.
uvec2 leftOfSide(Side side, ivec2 pixel) {
  int distance = distanceTo(side, pixel);
  if (abs(distance) >= reach(side)) return distance < 0 ? FULL : uvec2(0u);
  ivec2 size = textureSize(slopes, 0);
  int angles = size.y / 2;
  int row = angles + sign(side.normal.y) * ((side.angle * angles + QUARTER_TURN / 2) / QUARTER_TURN);
  int column = ((distance + reach(side)) >> 8) * size.x / ((reach(side) >> 7) + 1);
  return texelFetch(slopes, ivec2(column, row), 0).rg;
}
`;
