import {z} from "zod";
import {InputError} from "../../base/errors.js";
import {CORRECTIONS} from "../../optics/settings.js";
import {PRINT_KEYS} from "../../optics/tally.js";
import {methodNames} from "../../raster/methods/index.js";
import {BUDGET_MEASURES, COSTS} from "../budget.js";
import {HISTOGRAM_BINS} from "../compare.js";
import {AVERAGED} from "../tally.js";
import {RESULTS_FORMAT, RESULTS_VERSION, type Results} from "./results.js";

const number = z.number();
const numbers = (keys: readonly string[]) => Object.fromEntries(keys.map((key) => [key, number]));
const measures = numbers([...BUDGET_MEASURES, "bias", "pixels"]);
const pair = z.tuple([number, number]);

const crop = z.object({
  ...numbers(["left", "bottom", "width", "height"]),
  exact: z.array(number),
  errors: z.array(number).min(1),
  outlines: z.array(z.array(number)),
});

const spots = z.array(z.object(numbers(["x", "y", "error"])));
const value = z.union([number, z.string(), z.boolean()]);

/** A user's method is only described. Nothing here is ever run. */
const own = z.object({
  name: z.string(),
  description: z.string().optional(),
  file: z.string().optional(),
  parameters: z.array(z.object({name: z.string(), label: z.string(), description: z.string(), values: z.array(value)})),
});

const row = z
  .object({
    source: z.string(),
    label: z.string(),
    method: z.string(),
    own: own.optional(),
    writer: z
      .object({pixel: number, levels: number, passes: number, stamp: pair, correct: z.enum(CORRECTIONS)})
      .partial()
      .optional(),
    load: z.object(numbers(["pixels", "bits", "passes", "stampPixels", "stamps", "mostPrimitives"])).optional(),
    correction: z.object({...numbers(["sites", "uncorrectedSites"]), declined: z.string().optional()}).optional(),
    hotSpots: z.object({grey: spots, print: spots.optional()}).optional(),
    worstEdge: z.object({...numbers(["column", "row", "x", "y", "edgeError"]), crop}).optional(),
    ...measures,
    ...Object.fromEntries([...COSTS, ...PRINT_KEYS].map((key) => [key, number.optional()])),
    intervals: z.object(Object.fromEntries(AVERAGED.map((key) => [key, pair]))).optional(),
    histogram: z.array(number).length(HISTOGRAM_BINS.length),
    kinds: z.array(z.object({kind: z.string(), errorShare: number, ...measures})),
    worst: z.object({...numbers(["column", "row", "x", "y", "exact", "error"]), crop}).optional(),
  })
  .refine(({method, own}) => (own ? own.name === method : methodNames.includes(method)), {path: ["method"]});

const source = z.object({
  name: z.string(),
  input: z.string(),
  pixel: number,
  window: z.array(number).length(4),
  stamp: pair,
  stamps: z.array(pair),
  totalStamps: number,
  skipped: z.array(z.string()),
  imaging: z.object({optics: z.object({}), field: z.union([number, z.literal("all")])}).optional(),
});

/** What a report relies on. Other keys pass unchecked. */
const resultsSchema = z
  .object({
    study: z.object({
      title: z.string().optional(),
      sources: z.array(z.object({})),
      methods: z.array(z.unknown()).optional(),
      budget: z.record(z.string(), number).optional(),
      cost: z.enum(COSTS).optional(),
    }),
    notes: z.string().optional(),
    sources: z.array(source).min(1),
    rows: z.array(row),
  })
  .refine(({sources, rows}) => sources.every(({name}) => rows.some((one) => one.source === name)), {path: ["rows"]});

/** Reads the text of a results.json. */
export function parseResults(text: string, file: string): Results {
  let value: Partial<Results> | null;
  try {
    value = JSON.parse(text);
  } catch {
    throw new InputError(
      `${file} is not JSON, or is cut short. Choose the results.json that \`micropixel study\` wrote.`,
    );
  }
  if (value?.sources && !value.format) {
    throw new InputError(
      `${file} is a study, and has yet to be run. Give it to \`micropixel notebook\` or \`micropixel study\`.`,
    );
  }
  if (value?.format !== RESULTS_FORMAT) {
    throw new InputError(
      `${file} does not hold a study's results. Choose the results.json that \`micropixel study\` wrote.`,
    );
  }
  if (value.version !== RESULTS_VERSION) {
    throw new InputError(
      `${file} has format version ${value.version}, and this release reads ${RESULTS_VERSION}. Update Micropixel.`,
    );
  }
  const {error} = resultsSchema.safeParse(value);
  if (error)
    throw new InputError(`${file} is damaged at ${z.core.toDotPath(error.issues[0].path)}. Run the study again.`);
  return value as Results;
}
