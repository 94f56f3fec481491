// The table that turns an edge's angle and distance into the share of a pixel on its inner side.

import {halfPlaneCoverage} from "../../../../geometry/half-plane.js";
import type {Kit, Texture} from "../../../gl/kit.js";
import {PARAMETERS, type Parameter, type Settings} from "../../parameters.js";
import {recentTables} from "../recent-tables.js";
import {NORMAL, QUARTER_TURN} from "../trapezoid/side.js";

export const TABLE_PARAMETERS: readonly Parameter[] = [
  PARAMETERS.table,
  PARAMETERS.angles,
  PARAMETERS.distances,
  PARAMETERS.lookup,
];

/** A row for each angle from vertical to horizontal, and in it an entry for each distance from −RANGE to RANGE. */
export interface CoverageTable {
  readonly angles: number;
  readonly distances: number;
  readonly values: Float32Array;
}

/** Distances are looked up in steps of 2⁻¹⁵ pixel, and this many span the table: a pixel's diagonal. */
export const SPAN = 2 * Math.ceil(Math.SQRT1_2 * 2 ** 15);
const STEP = NORMAL >> 15;
/** No line farther from a pixel's centre than this, in pixels, can touch it. */
export const RANGE = SPAN / 2 ** 16;

// #region table
/** The first and last entries lie on the ends of their ranges, as the centres of the first and last texels do. */
function buildTable(angles: number, distances: number): CoverageTable {
  const values = new Float32Array(angles * distances);
  for (let row = 0; row < angles; row++) {
    const angle = (row / (angles - 1)) * (Math.PI / 2);
    const [a, b] = [Math.cos(angle) / 2, Math.sin(angle) / 2];
    for (let column = 0; column < distances; column++) {
      const distance = ((2 * column) / (distances - 1) - 1) * RANGE;
      values[row * distances + column] = halfPlaneCoverage(distance, a, b);
    }
  }
  return {angles, distances, values};
}
// #endregion

/** Enough for a sweep over every size. */
const KEPT_BYTES = 2 ** 23;
const keptTable = recentTables<CoverageTable>(KEPT_BYTES, ({values}) => values.byteLength);

export function coverageTable({angles, distances}: Pick<Settings, "angles" | "distances">): CoverageTable {
  return keptTable(`${angles}×${distances}`, () => buildTable(angles, distances));
}

export function tableBytes({angles, distances}: Settings): number {
  return angles * distances * Float32Array.BYTES_PER_ELEMENT;
}

/** Where an angle and a distance, in the units of side.ts, fall among the table's rows and columns. */
export function tableRow({angles}: CoverageTable, angle: number): number {
  return (angle * (angles - 1)) / QUARTER_TURN;
}

export function tableColumn({distances}: CoverageTable, distance: number): number {
  const steps = ((distance + STEP / 2) >> 11) + SPAN / 2;
  return (Math.min(Math.max(steps, 0), SPAN) * (distances - 1)) / SPAN;
}

// #region lookup
export function lookUp(table: CoverageTable, bilinear: boolean, angle: number, distance: number): number {
  const {values, angles, distances} = table;
  const row = tableRow(table, angle);
  const column = tableColumn(table, distance);
  if (!bilinear) return values[((row + 0.5) | 0) * distances + ((column + 0.5) | 0)];
  const r = Math.min(row | 0, angles - 2);
  const c = Math.min(column | 0, distances - 2);
  const i = r * distances + c;
  const low = values[i] + (values[i + 1] - values[i]) * (column - c);
  const high = values[i + distances] + (values[i + distances + 1] - values[i + distances]) * (column - c);
  return low + (high - low) * (row - r);
}
// #endregion

/** The place of a lookup, for explanations. */
export function describeLookup(table: CoverageTable, angle: number, distance: number): string {
  return `angle ${tableRow(table, angle).toFixed(1)}, distance ${tableColumn(table, distance).toFixed(1)}`;
}

export function tableUniforms(kit: Kit, settings: Settings): {table: Texture; bilinear: boolean} {
  const {angles, distances, lookup} = settings;
  const table = kit.table("coverage", `${angles}×${distances}`, () => ({
    format: "r32f",
    width: distances,
    height: angles,
    data: coverageTable(settings).values,
  }));
  return {table, bilinear: lookup === "bilinear"};
}

export const TABLE_GLSL = `
uniform highp sampler2D table;
uniform bool bilinear;

float entry(ivec2 at) {
  return texelFetch(table, at, 0).r;
}

// Texture units interpolate with about 8 bits, and some not at all in float32, so the shader does it.
float lookUp(int angle, int distance) {
  const ivec2 span = ivec2(${SPAN}, QUARTER_TURN);
  ivec2 last = textureSize(table, 0) - 1;
  ivec2 scaled = ivec2(clamp(((distance + ${STEP / 2}) >> 11) + span.x / 2, 0, span.x), angle) * last;
  if (!bilinear) return entry((scaled + span / 2) / span);
  ivec2 at = min(scaled / span, last - 1);
  vec2 share = vec2(scaled - at * span) / vec2(span);
  float low = mix(entry(at), entry(at + ivec2(1, 0)), share.x);
  float high = mix(entry(at + ivec2(0, 1)), entry(at + ivec2(1, 1)), share.x);
  return mix(low, high, share.y);
}
`;
