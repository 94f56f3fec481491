// What each field of the ellipse costs, in a picture and in an outline.
import {range} from "d3";
import {seededRandom} from "../../base/random.js";
import {degrees, inverseTable, largestAngleError, TABLES, type TableKind} from "./arctangent.js";
import {FLOAT32, FLOAT64} from "./arithmetic.js";
import {type Cloud, CUTOFF} from "./cloud.js";
import {outlineError, spreadOf} from "./ellipse.js";
import {
  ANGLE_BITS,
  angleOfBits,
  axesBits,
  axesFormat,
  CHIP,
  conicFormat,
  type Format,
  MANTISSA_BITS,
  matchingBits,
  REFERENCE,
  SINGLE,
} from "./formats.js";
import {type PictureError, pictureError} from "./picture.js";
import {DEFAULTS} from "./project.js";
import {projectCloud, rasterize, renderSplats} from "./render.js";
import type {View} from "./view.js";

export type Judge = (format: Format) => PictureError;

/** Compares float32 formats with the float64 reference, over several views of a model. */
export function judge(cloud: Cloud, views: readonly View[]): Judge {
  const scenes = views.map((view) => ({
    view,
    footprints: projectCloud(cloud, view, DEFAULTS, FLOAT32),
    reference: renderSplats(cloud, view),
  }));
  return (format) =>
    pictureError(
      ...scenes.map(({view, footprints, reference}) => [rasterize(footprints, view, format), reference] as const),
    );
}

const FULL_MANTISSA = 23;

export interface BitsRow extends PictureError {
  readonly field: "angle" | "mantissa";
  readonly bits: number;
  /** The field that is not swept. */
  readonly other: "unrounded" | "as on the chip";
}

export function sweepBits(errorOf: Judge): BitsRow[] {
  return (["unrounded", "as on the chip"] as const).flatMap((other) => {
    const [mantissa, angle] =
      other === "unrounded" ? [FULL_MANTISSA, Math.atan] : [MANTISSA_BITS, angleOfBits(ANGLE_BITS)];
    return range(2, 13).flatMap((bits): BitsRow[] => [
      {field: "angle", bits, other, ...errorOf(axesFormat(mantissa, angleOfBits(bits)))},
      {field: "mantissa", bits, other, ...errorOf(axesFormat(bits, angle))},
    ]);
  });
}

export interface TableRow extends PictureError {
  readonly table: TableKind;
  readonly entries: number;
  /** The largest, in degrees. */
  readonly angleError: number;
}

/** Only the table errs here: the axes are float32, and its angle is not rounded again. */
export function sweepTables(errorOf: Judge, samples: number): TableRow[] {
  return (Object.keys(TABLES) as TableKind[]).flatMap((table) =>
    range(3, 11).map((power) => {
      const arctangent = TABLES[table](2 ** power);
      const angleError = degrees(largestAngleError(arctangent, samples));
      return {table, entries: 2 ** power, angleError, ...errorOf(axesFormat(FULL_MANTISSA, arctangent))};
    }),
  );
}

/** The chip's table, read at the start of each step and in its middle: the largest errors in degrees. */
export function checkBounds(samples: number): {samples: number; start: number; middle: number} {
  const errorAt = (offset: number): number =>
    degrees(largestAngleError(inverseTable(2 ** (ANGLE_BITS - 1), offset), samples));
  return {samples, start: errorAt(0), middle: errorAt(0.5)};
}

/** The chip's format, its rival, and float32 with nothing rounded further. */
export const RIVALS = {axes: CHIP, conic: conicFormat(matchingBits(axesBits())), float32: SINGLE};

export interface SizeRow {
  readonly format: "axes" | "conic";
  /** The longer half-axis before filtering, in pixels. */
  readonly radius: number;
  /** The largest among the ellipses that stay closed. */
  readonly outlineError: number;
  readonly openShare: number;
}

/** Ellipses of one shape at random angles. Their radii vary by ±20%, so that no size happens to round exactly. */
export function sweepSizes(aspect: number, samples: number): SizeRow[] {
  return (["axes", "conic"] as const).flatMap((format) =>
    range(0, 9).map((power) => {
      const random = seededRandom(power);
      const errors = range(samples).map(() => {
        const [length, angle] = [(2 ** power * (0.8 + 0.4 * random())) / CUTOFF, Math.PI * random()];
        const [x, y] = [length * Math.cos(angle), length * Math.sin(angle)];
        const spread = spreadOf([x, y], [-y / aspect, x / aspect], DEFAULTS.filter, FLOAT64);
        return outlineError(RIVALS[format].store(spread), REFERENCE.store(spread));
      });
      const closed = errors.filter(Number.isFinite);
      return {format, radius: 2 ** power, outlineError: Math.max(...closed), openShare: 1 - closed.length / samples};
    }),
  );
}
