import {z} from "zod";
import {InputError} from "../../base/errors.js";
import {MOST_LEVELS} from "../../base/tone.js";
import {PATTERN_NAMES} from "../../layout/patterns/index.js";
import {parseLength, parseSignedLength} from "../../layout/window.js";
import type {OpticalField, OpticalLength, Optics} from "../../optics/settings.js";
import {CORRECTIONS, OPTICAL_FIELDS} from "../../optics/settings.js";
import {MOST_PASSES} from "../../raster/engine/passes.js";
import {MAX_STAMP_SIDE} from "../../raster/engine/sources.js";
import {methodNames} from "../../raster/methods/index.js";
import type {MethodFacts} from "../../raster/methods/method.js";
import {MODULE_PATH} from "../../raster/methods/own.js";
import {allowedValues, isWhole, PARAMETERS, type Parameter} from "../../raster/methods/parameters.js";
import {COSTS, LIMITED} from "../budget.js";
import {methodOf} from "../configuration.js";
import {milliseconds} from "../writer-choice.js";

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
  const inRange = (isWhole(parameter) ? z.int : z.number)(must(allowed));
  const value = range
    ? inRange.min(range[0], must(allowed)).max(range[1], must(allowed))
    : z.literal(values, must(allowed));
  const span = object({from: value, to: value}).refine(
    ({from, to}) => from <= to,
    must('a range with "from" at most "to"'),
  );
  const numeric = typeof values[0] === "number";
  const forms = `${allowed}, a list of those${numeric ? ', {"from": …, "to": …}' : ""} or "all"`;
  return z
    .union([value, list(value, "values"), z.literal("all"), ...(numeric ? [span] : [])], must(forms))
    .describe(
      `The ${description || parameter.name}. Default: ${follows ? `the value of ${follows}` : parameter.default}.`,
    )
    .optional();
}

// With an id, a schema that methods share is published once.
const parameterSchemas = new Map(
  Object.values(PARAMETERS).map((one) => [one, parameterSchema(one).meta({id: one.name})]),
);
const flags = (id: string, description: string) => oneOrMore(flag, "true or false").meta({id, description}).optional();
const merge = flags("merge", "Remove overlap first. Default: only if the method would count it twice.");
const rounded = flags("rounded", "Round to whole grey levels before judging. Default: false, as in the thesis.");

/** What stands for a method in a study: the path of its module if it has one, and else its name. */
export const spellingOf = ({name, file}: MethodFacts): string => file ?? name;

function methodSchema(method: MethodFacts) {
  const {description = "", parameters} = method;
  return object({
    method: z.literal(spellingOf(method)),
    ...Object.fromEntries(
      parameters.map((parameter) => [parameter.name, parameterSchemas.get(parameter) ?? parameterSchema(parameter)]),
    ),
    merge,
    rounded,
  }).describe(description);
}

/** One of our methods, or of these of the user's. */
function methodEntry(own: readonly MethodFacts[]) {
  const all = [...methodNames.map((method) => methodOf({method})), ...own];
  const [first, ...others] = all.map(methodSchema);
  const known = `${oneOf(methodNames)}, or a module's path such as "./mine.mjs"`;
  return z.union(
    [z.enum(all.map(spellingOf)), z.discriminatedUnion("method", [first, ...others], must(known))],
    must(`${known}, or an object such as {"method": "trap-table", "table": [64, 256]}`),
  );
}

type MethodEntry = z.ZodType<z.infer<ReturnType<typeof methodEntry>>>;

const SAMPLE = 'a number of stamps, 1 or more, or "all"';
const POSITIVE = must("a number greater than zero");
const LAYER = 'a layer such as "68/20"';

/** Settings of the whole study that a source may override. */
const sharedBy = (entry: MethodEntry) => ({
  pixel: oneOrMore(length, LENGTH).describe('Pixel sizes. Default: "100nm".').optional(),
  sample: z
    .union([whole(1, 2 ** 31, SAMPLE), z.literal("all")], must(SAMPLE))
    .describe(
      'How many non-empty stamps to draw at random. Default: 8, or "all" for a source with a window or a recording.',
    )
    .optional(),
  methods: list(entry, "methods").meta({id: "methods", description: "Methods and their parameter ranges."}).optional(),
});

const sourceWith = (shared: ReturnType<typeof sharedBy>) =>
  object({
    name: text().describe("Its name in tables. Default: the file's name.").optional(),
    file: text("a path").describe("A layout file, relative to the study file.").optional(),
    pattern: z
      .enum(PATTERN_NAMES, must(oneOf(PATTERN_NAMES)))
      .describe("A generated pattern, in place of a file.")
      .optional(),
    cell: text("a cell's name").describe("Needed only when the layout has several top cells.").optional(),
    layer: oneOrMore(text(LAYER), LAYER).describe("Layers or layer expressions, each measured on its own.").optional(),
    window: oneOrMore(box, BOX)
      .describe("Windows in µm, each measured on its own. Default: the whole layer.")
      .optional(),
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
    recording: text("a path")
      .describe("Another rasterizer's picture of the window, for the method recorded.")
      .optional(),
    full: z
      .number(POSITIVE)
      .positive(POSITIVE)
      .describe("A full pixel's value in the recording, if that is unclear.")
      .optional(),
    allowMissingCells: flag.describe("Leave out placements of cells that the file does not define.").optional(),
    member: text("a file's name").describe("Which file of an archive to read.").optional(),
    unit: text('a unit such as "um"').describe("A DXF drawing's unit, in place of the one that it states.").optional(),
    fillOutlines: flag.describe("Fill every closed outline of a DXF drawing, so that none is a hole.").optional(),
    joinWithin: length.describe("The widest gap that joins two loose lines of a DXF drawing.").optional(),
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

function opticsSchema({kind, values = [], allowed, holds, bounds, description, assumed}: OpticalField) {
  const forms = {
    length: holds(-1) ? signedLength : length,
    number: z
      .number(must(allowed))
      .refine(holds, must(allowed))
      .meta({...bounds}),
    choice: z.literal(values, must(values.every(Number.isFinite) ? allowed : oneOf(values.map(String)))),
    switch: flag,
  };
  return forms[kind]
    .describe(`${description[0].toUpperCase()}${description.slice(1)}. Assumed: ${assumed}.`)
    .optional();
}

/** As `Optics`, but with each length as text. */
type StudyOptics = {[Name in keyof Optics]: Name extends OpticalLength ? string : Optics[Name]};

const FIELD = 'a number of pixels, 1 or more, or "all"';
const optics = object({
  ...Object.fromEntries(Object.entries(OPTICAL_FIELDS).map(([name, field]) => [name, opticsSchema(field)])),
  field: z
    .union([whole(1, 2 ** 31, FIELD), z.literal("all")], must(FIELD))
    .describe("Pixels a side that are imaged in each stamp. Default: all.")
    .optional(),
}) as z.ZodType<StudyOptics & {field?: number | "all"}>;

const side = whole(1, MAX_STAMP_SIDE);
const SIZE = "[width, height] in pixels";
const size = z.tuple([side, side], must(SIZE));

const PERIOD = 'a time with its unit (ns, us, µs, ms or s), such as "0.5ms"';
const writer = object({
  pixel: oneOrMore(length, LENGTH).describe("Pixel sizes on the mask.").optional(),
  levels: oneOrMore(whole(2, MOST_LEVELS), `a whole number from 2 to ${MOST_LEVELS}`)
    .describe("Grey levels, empty and full included. Pixels are rounded to them, and errors are told in them.")
    .optional(),
  passes: oneOrMore(whole(1, MOST_PASSES), `a whole number from 1 to ${MOST_PASSES}`)
    .describe("Exposures on offset pixel grids. More than one needs optics.")
    .optional(),
  stamp: oneOrMore(size, SIZE).describe("Pixels that are exposed at once.").optional(),
  correct: oneOrMore(z.enum(CORRECTIONS, must(oneOf(CORRECTIONS))), oneOf(CORRECTIONS))
    .describe("Corrections that move the grey levels so that they print as the shapes would. They need optics.")
    .optional(),
  period: text(PERIOD)
    .refine((value) => milliseconds(value) > 0, must(PERIOD))
    .describe("The time from one stamp to the next. It adds the rate needed, the write time and a measured margin.")
    .optional(),
});

const studyWith = (shared: ReturnType<typeof sharedBy>) =>
  object({
    $schema: text().optional(),
    version: z.literal(STUDY_VERSION, must(`${STUDY_VERSION}, the only version that this release reads`)),
    title: text().optional(),
    notes: text("a path")
      .describe("A Markdown file of your own text for the report, relative to the study file.")
      .optional(),
    sources: list(sourceWith(shared), "sources"),
    ...shared,
    seed: whole(0, 2 ** 32 - 1)
      .describe("Decides which stamps are sampled. Default: 1.")
      .optional(),
    stamp: size.describe("Default: [512, 2048].").optional(),
    writer: writer
      .describe("Candidates for the writer. The answer chooses among them, as among the methods.")
      .optional(),
    optics: optics.describe("Adds the measures in nanometres. {} takes the assumed optics.").optional(),
    budget: budget.describe("Limits that a configuration must keep on every source.").optional(),
    cost: z
      .enum(COSTS, must(oneOf(COSTS)))
      .describe('What "cheapest" means. Default: "fragments", or "operations" where the writer lists corrections.')
      .optional(),
    verify: flag.describe("Check the winner on every stamp. Default: true.").optional(),
    published: flag.describe("Set the thesis's published figures beside those of the patterns.").optional(),
  }).meta({title: "Micropixel study"});

/** The schema of a study that may name these methods of the user's, each with its own parameters. */
export const studySchema = (own: readonly MethodFacts[] = []) => studyWith(sharedBy(methodEntry(own)));

export type Study = z.infer<ReturnType<typeof studySchema>>;
export type StudySource = Study["sources"][number];

/** The published form, for editors. They run no module, so they take any parameters for one. */
export function studyJsonSchema(): object {
  const path = z
    .string()
    .regex(MODULE_PATH)
    .describe("A method of your own, relative to the study file. The study runs it.");
  const entry = z.union([...methodEntry([]).options, path, z.looseObject({method: path, merge, rounded})]);
  return z.toJSONSchema(studyWith(sharedBy(entry)), {target: "draft-7"});
}
