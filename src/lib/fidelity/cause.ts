// Names the mechanism behind one pixel's error, where it can by changing one setting and seeing the error go.
import {LEVELS, topLevel} from "../base/grey-map.js";
import type {Located} from "../geometry/locate.js";
import type {RenderOptions} from "../raster/engine/pixel-source.js";
import {pixelSource} from "../raster/engine/sources.js";
import type {ParameterName} from "../raster/methods/parameters.js";
import {exceeds, MINOR_ERROR} from "./compare.js";
import type {Configuration} from "./configuration.js";
import {modelPixel, type PixelModel, totalOf} from "./explain.js";

export interface Cause {
  /** The notebook page on this mechanism, if there is one. */
  readonly chapter?: string;
  readonly text: string;
  /** A change of setting that takes away most of the error, and the error that it leaves. */
  readonly remedy?: {readonly text: string; readonly error: number};
}

/** A pixel as it was rendered, and its exact value, in grey levels. */
export interface Observed {
  readonly x: number;
  readonly y: number;
  readonly level: number;
  readonly exact: number;
}

export interface PixelAccount extends PixelModel {
  readonly observed: Observed;
  readonly cause: Cause;
}

/** In grey levels: four edges, each moved by half of 2⁻¹⁶ pixel. */
const COORDINATE_NOISE = 2 ** -9;
/** A GPU renderer stays closer than this to its CPU model. */
const TWIN_TOLERANCE = 0.05;

interface Trial extends Omit<Cause, "remedy"> {
  readonly parameter: ParameterName;
  readonly change: RenderOptions;
  readonly remedy: string;
}

const CORNER_SOLVER: Trial = {
  parameter: "corners",
  change: {corners: 12},
  remedy: "With 12 corner cases",
  chapter: "area-sampling",
  text: "Both sides of an acute corner cross this pixel, and the 3-case solver sees only one.",
};
const FINER_TABLE: Trial = {
  parameter: "table",
  change: {table: 1024, angles: 1024, distances: 1024, lookup: "bilinear"},
  remedy: "With the finest table",
  chapter: "table-quantization",
  text: "The edge's angle and distance fall between the table's entries.",
};
const CORNER_TABLES: Trial = {
  parameter: "equalize",
  change: {equalize: "corner"},
  remedy: "With corner equalization",
  chapter: "corner-equalization",
  text: "Each edge's mask is made on its own, and their AND does not hold the product of their shares.",
};

type Options = RenderOptions & Partial<Pick<Configuration, "rounded" | "writer">>;

/** What is observed, and the account of it, are in the writer's levels. */
export function explainPixel(located: Located, options: Options, observed: Observed): PixelAccount {
  const scale = topLevel(options.writer ?? {}) / LEVELS;
  const scaled = <Values extends {level?: number; exact?: number}>(values: Values, by = scale): Values => ({
    ...values,
    ...(values.level !== undefined && {level: values.level * by}),
    ...(values.exact !== undefined && {exact: values.exact * by}),
  });
  const {parts, cause, ...model} = accountOf(located, options, scaled(observed, 1 / scale), 1 / scale);
  return {
    ...scaled(model),
    observed,
    parts: parts.map((part) => scaled(part)),
    cause: cause.remedy ? {...cause, remedy: {...cause.remedy, error: cause.remedy.error * scale}} : cause,
  };
}

/** In the methods' own 64ths. `step` is one of the writer's levels. */
function accountOf(located: Located, options: Options, observed: Observed, step: number): PixelAccount {
  const {x, y, level, exact} = observed;
  const {facts, fromShapes} = pixelSource(options);
  const model = modelPixel(located, options, x, y);
  const modelled = model.level ?? level;
  const error = modelled - exact;

  function attempt({parameter, change, remedy, ...cause}: Trial): Cause | undefined {
    if (!facts.parameters.some(({name}) => name === parameter)) return undefined;
    const left = (modelPixel(located, {...options, ...change}, x, y).level ?? level) - exact;
    return Math.abs(left) < Math.abs(error) / 2 ? {...cause, remedy: {text: remedy, error: left}} : undefined;
  }

  function cause(): Cause {
    const {chapter} = facts;
    if (!fromShapes) return {chapter, text: "The value was read from the recording."};
    if (model.level === undefined) return {text: `${facts.name} has no explain function, so its steps are not known.`};
    const expected = options.rounded ? Math.min(LEVELS, step * Math.round(modelled / step)) : modelled;
    const onTie = options.rounded && Math.abs(level - modelled) < step / 2 + TWIN_TOLERANCE;
    if (Math.abs(level - expected) > TWIN_TOLERANCE && !onTie) {
      const text = chapter
        ? "The shader's value is not that of the method's CPU model, whose steps are shown here."
        : "The pixel is not the sum of what the method's explain function gives these primitives.";
      return {chapter, text};
    }
    if (level === exact) return {chapter, text: "The method gives the exact area."};
    if (options.rounded && Math.abs(error) < Math.abs(level - exact) / 2) {
      return {chapter: "masks", text: "Most of the error comes from rounding to a whole grey level."};
    }
    if (Math.abs(error) <= COORDINATE_NOISE) {
      return {chapter: "precision", text: "The error is within the rounding of coordinates and of float32."};
    }
    // The causes below are those of our own methods, each of which has a chapter.
    if (!chapter) return {text: "The steps are the method's own account of this pixel."};
    return (model.micropixels ? maskCause : areaCause)({...model, level: modelled}, exact, attempt);
  }

  return {...model, observed, cause: cause()};
}

type Attempt = (trial: Trial) => Cause | undefined;

type Modelled = PixelModel & {readonly level: number};

function areaCause(model: Modelled, exact: number, attempt: Attempt): Cause {
  const error = Math.abs(model.level - exact);
  if (totalOf(model.parts, "exact") - exact > error / 2) {
    return {chapter: "overlap", text: "Shapes overlap here, and adding their areas counts the overlap twice."};
  }
  if (error <= COORDINATE_NOISE * model.parts.length && model.parts.every(({primitive}) => isAxisAligned(primitive))) {
    return {chapter: "precision", text: "The error is within the rounding of these primitives' coordinates."};
  }
  const text = "The method's formula only approximates the area that these edges leave in the pixel.";
  return attempt(CORNER_SOLVER) ?? attempt(FINER_TABLE) ?? {chapter: "area-sampling", text};
}

function maskCause(model: Modelled, exact: number, attempt: Attempt): Cause {
  const error = model.level - exact;
  const chapter = "micropixels";
  if (!exceeds(error, MINOR_ERROR))
    return {chapter, text: "Only whole micropixels can be lit, so the area is rounded."};
  const ownErrors = totalOf(model.parts, "level") - totalOf(model.parts, "exact");
  if (Math.abs(ownErrors) < Math.abs(error) / 2) {
    return totalOf(model.parts, "exact") - exact > COORDINATE_NOISE
      ? {chapter: "overlap", text: "Shapes overlap here, and their masks share more or fewer micropixels than that."}
      : {
          chapter: CORNER_TABLES.chapter,
          text: "A seam: separate shapes light the same micropixels, and others stay dark.",
        };
  }
  const sloped = model.parts.some(({primitive}) => !isAxisAligned(primitive));
  const tried = attempt(CORNER_TABLES) ?? (sloped ? attempt(FINER_TABLE) : undefined);
  if (tried) return tried;
  // A mask's steps are the edges that cut it, and then their outcome.
  if (model.parts.some(({steps}) => steps.length > 2) && !sloped) {
    return {chapter: CORNER_TABLES.chapter, text: CORNER_TABLES.text};
  }
  return {chapter, text: "Each edge rounds to whole micropixels on its own, and here the roundings add up."};
}

function isAxisAligned([, , left0, right0, left1, right1]: readonly number[]): boolean {
  return left0 === left1 && right0 === right1;
}
