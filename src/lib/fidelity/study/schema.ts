import {z} from "zod";
import {InputError} from "../../base/errors.js";
import {PATTERN_NAMES} from "../../layout/patterns/index.js";
import {parseLength, parseSignedLength} from "../../layout/window.js";
import {ASSUMED, ILLUMINATIONS, MODELS, PASSES} from "../../optics/settings.js";
import {MAX_STAMP_SIDE} from "../../raster/engine/render.js";
import {methods} from "../../raster/methods/index.js";
import type {Method} from "../../raster/methods/method.js";
import {allowedValues, PARAMETERS, type Parameter} from "../../raster/methods/parameters.js";
import {COSTS, LIMITED} from "../budget.js";

export const STUDY_VERSION = 1;

// Each message says what is allowed. parse.ts puts the place before it, and what was found after it.
const must = (what: string) => ({error: `must be ${what}`});
const oneOf = (values: readonly string[]) => `one of ${values.map((value) => `"${value}"`).join(", ")}`;

function object<Shape extends z.ZodRawShape>(shape: Shape) {
  const keys = Object.keys(shape).filter((key) => key !== "$schema");
  return z.strictObject(shape, {
    error: ({code}) =>
      `${code === "unrecognized_keys" ? "is not a known key. Use" : "must be an object with keys from"} ${keys.join(", ")}`,
  });
}

function list<Item extends z.ZodType>(item: Item, what: string) {
  return z.array(item, must(`a list of ${what}`)).min(1, must("a list of at least one"));
}

function oneOrMore<Item extends z.ZodType>(item: Item, what: string) {
  return z.union([item, list(item, what)], must(`${what}, or a list of those`));
}

function whole(low: number, high: number, what = `a whole number from ${low} to ${high}`) {
  return z.int(must(what)).min(low, must(what)).max(high, must(what));
}

// JSON reads the \n and \t of a Windows path such as "new\top.gds" as control characters.
const text = (what = "text") =>
  z
    .string(must(what))
    .min(1, must(what))
    .refine(
      (value) => !/\p{Cc}/u.test(value),
      must(`one line, free of control characters${what === "a path" ? " (write it with / or with \\\\)" : ""}`),
    );
const flag = z.boolean(must("true or false"));

const LENGTH = 'a length with its unit (nm, um, µm or mm), such as "100nm"';
const [length, signedLength] = [parseLength, parseSignedLength].map((parse) =>
  text(LENGTH).refine((value) => {
    try {
      return Number.isFinite(parse(value));
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  }, must(LENGTH)),
);

const BOX = "[x0, y0, x1, y1] in µm, with x0 < x1 and y0 < y1";
const coordinate = z.number(must("a number of µm"));
const box = z
  .tuple([coordinate, coordinate, coordinate, coordinate], must(BOX))
  .refine(([x0, y0, x1, y1]) => x0 < x1 && y0 < y1, must(BOX));

function parameterSchema(parameter: Parameter) {
  const {range, values, description, follows} = parameter;
  const allowed = allowedValues(parameter);
  const value = range ? whole(...range) : z.literal(values, must(allowed));
  const span = object({from: value, to: value}).refine(
    ({from, to}) => from <= to,
    must('a range with "from" at most "to"'),
  );
  const numeric = typeof values[0] === "number";
  const forms = `${allowed}, a list of those${numeric ? ', {"from": …, "to": …}' : ""} or "all"`;
  return z
    .union([value, list(value, "values"), z.literal("all"), ...(numeric ? [span] : [])], must(forms))
    .describe(`The ${description}. Default: ${follows ? `the value of ${follows}` : parameter.default}.`)
    .optional();
}

// With an id, a schema that methods share is published once.
const parameterSchemas = new Map(
  Object.values(PARAMETERS).map((one) => [one, parameterSchema(one).meta({id: one.name})]),
);
const flags = (id: string, description: string) => oneOrMore(flag, "true or false").meta({id, description}).optional();
const merge = flags("merge", "Remove overlap first. Default: only if the method would count it twice.");
const rounded = flags("rounded", "Round to whole grey levels before judging. Default: false, as in the thesis.");

function methodSchema({name, description, parameters}: Method) {
  return object({
    method: z.literal(name),
    ...Object.fromEntries(
      parameters.map((parameter) => [parameter.name, parameterSchemas.get(parameter) ?? parameterSchema(parameter)]),
    ),
    merge,
    rounded,
  }).describe(description);
}

const names = methods.map(({name}) => name);
const [first, ...others] = methods.map(methodSchema);
const methodEntry = z.union(
  [z.enum(names), z.discriminatedUnion("method", [first, ...others], must(oneOf(names)))],
  must(`${oneOf(names)}, or an object such as {"method": "trap-table", "table": [64, 256]}`),
);

const SAMPLE = 'a number of stamps, 1 or more, or "all"';
const POSITIVE = must("a number greater than zero");
const LAYER = 'a layer such as "68/20"';

/** Settings of the whole study that a source may override. */
const shared = {
  pixel: oneOrMore(length, LENGTH).describe('Pixel sizes. Default: "100nm".').optional(),
  sample: z
    .union([whole(1, 2 ** 31, SAMPLE), z.literal("all")], must(SAMPLE))
    .describe(
      'How many non-empty stamps to draw at random. Default: 8, or "all" for a source with a window or a recording.',
    )
    .optional(),
  methods: list(methodEntry, "methods")
    .meta({id: "methods", description: "Methods and their parameter ranges."})
    .optional(),
};

const source = object({
  name: text().describe("Its name in tables. Default: the file's name.").optional(),
  file: text("a path").describe("A layout file, relative to the study file.").optional(),
  pattern: z
    .enum(PATTERN_NAMES, must(oneOf(PATTERN_NAMES)))
    .describe("A generated pattern, in place of a file.")
    .optional(),
  cell: text("a cell's name").describe("Needed only when the layout has several top cells.").optional(),
  layer: oneOrMore(text(LAYER), LAYER).describe("Layers or layer expressions, each measured on its own.").optional(),
  window: oneOrMore(box, BOX).describe("Windows in µm, each measured on its own. Default: the whole layer.").optional(),
  invert: flag.describe("Reverse the tone.").optional(),
  mirror: z
    .enum(["x", "y"], must(oneOf(["x", "y"])))
    .describe("x swaps left and right, y top and bottom.")
    .optional(),
  magnify: z
    .number(POSITIVE)
    .positive(POSITIVE)
    .describe("How many times larger the mask is than the layout.")
    .optional(),
  recording: text("a path").describe("Another rasterizer's picture of the window, for the method recorded.").optional(),
  full: z
    .number(POSITIVE)
    .positive(POSITIVE)
    .describe("A full pixel's value in the recording, if that is unclear.")
    .optional(),
  allowMissingCells: flag.describe("Leave out placements of cells that the file does not define.").optional(),
  ...shared,
}).refine(({file, pattern}) => (file === undefined) !== (pattern === undefined), {
  error: 'needs either "file" or "pattern", and not both',
});

const levels = z.number(must("a number of grey levels, 0 or more")).min(0, must("a number of grey levels, 0 or more"));
const SHARE = must("a fraction from 0 to 1, such as 0.001 for 0.1%");
const share = z.number(SHARE).min(0, SHARE).max(1, SHARE);
const NM = must("a number of nanometres, 0 or more");
const nm = z.number(NM).min(0, NM);
const budget = object({
  maxError: levels.describe("The largest error of any pixel, in grey levels.").optional(),
  meanError: levels.describe("The mean absolute error, in grey levels.").optional(),
  majorShare: share.describe("The fraction of pixels with an error above 1.").optional(),
  minorShare: share.describe("The fraction of pixels with an error above 0.5, up to 1.").optional(),
  maxEpe: nm.describe("With optics: the largest edge placement error, in nm.").optional(),
  meanEpe: nm.describe("With optics: the mean absolute edge placement error, in nm.").optional(),
  maxAddedEpe: nm.describe("With optics: the largest distance from the edge of exact pixels, in nm.").optional(),
  maxWidthError: nm.describe("With optics: the largest error of a line's width, in nm.").optional(),
  maxCornerError: nm.describe("With optics: the largest error of a corner's rounding, in nm.").optional(),
  maxNilsLoss: share.describe("With optics: the largest fraction of the image log-slope that is lost.").optional(),
}).refine((limits) => Object.keys(limits).length > 0, {
  error: `needs a limit on at least one of ${LIMITED.join(", ")}`,
});

const FRACTION = must("a number from 0 to 1");
const fraction = z.number(FRACTION).min(0, FRACTION).max(1, FRACTION);
const positive = z.number(POSITIVE).positive(POSITIVE);
const FIELD = 'a number of pixels, 1 or more, or "all"';
const optics = object({
  model: z
    .enum(MODELS, must(oneOf(MODELS)))
    .describe('A lens, or a Gaussian spot. Default: "abbe".')
    .optional(),
  wavelength: length.describe(`Assumed: "${ASSUMED.wavelength}nm".`).optional(),
  na: positive.describe(`The numerical aperture. Assumed: ${ASSUMED.na}.`).optional(),
  immersion: positive.describe("The refractive index above the resist. Assumed: 1, or 1.44 from NA 1.").optional(),
  illumination: z
    .enum(ILLUMINATIONS, must(oneOf(ILLUMINATIONS)))
    .describe('Assumed: "disc".')
    .optional(),
  sigma: fraction.describe(`The source's radius. 0 is coherent. Assumed: ${ASSUMED.sigma}.`).optional(),
  innerSigma: fraction.describe("The inner radius of any source but a disc. Assumed: 0.6 of sigma.").optional(),
  defocus: signedLength.describe('Default: "0nm".').optional(),
  spot: length.describe(`The Gaussian's full width at half height. Assumed: "${ASSUMED.spot}nm".`).optional(),
  threshold: fraction.describe("The dose that prints. Default: that of a straight edge in focus.").optional(),
  passes: z.literal(PASSES, must("1, 2 or 4")).describe("Exposures on offset grids. Default: 1.").optional(),
  calibrate: flag.describe("Correct the grey levels, so that an edge moves evenly with them.").optional(),
  field: z
    .union([whole(1, 2 ** 31, FIELD), z.literal("all")], must(FIELD))
    .describe("Pixels a side that are imaged in each stamp. Default: 64 λ/NA.")
    .optional(),
});

const side = whole(1, MAX_STAMP_SIDE);

export const studySchema = object({
  $schema: text().optional(),
  version: z.literal(STUDY_VERSION, must(`${STUDY_VERSION}, the only version that this release reads`)),
  title: text().optional(),
  notes: text("a path")
    .describe("A Markdown file of your own text for the report, relative to the study file.")
    .optional(),
  sources: list(source, "sources"),
  ...shared,
  seed: whole(0, 2 ** 32 - 1)
    .describe("Decides which stamps are sampled. Default: 1.")
    .optional(),
  stamp: z.tuple([side, side], must("[width, height] in pixels")).describe("Default: [512, 2048].").optional(),
  optics: optics.describe("Adds the measures in nanometres. {} takes the assumed optics.").optional(),
  budget: budget.describe("Limits that a configuration must keep on every source.").optional(),
  cost: z
    .enum(COSTS, must(oneOf(COSTS)))
    .describe('What "cheapest" means. Default: "fragments".')
    .optional(),
  published: flag.describe("Set the thesis's published figures beside those of the patterns.").optional(),
}).meta({title: "Micropixel study"});

export type Study = z.infer<typeof studySchema>;
export type StudySource = Study["sources"][number];

/** The published form, for editors. */
export function studyJsonSchema(): object {
  return z.toJSONSchema(studySchema, {target: "draft-7"});
}
