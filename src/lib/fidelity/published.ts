/**
 * PUBLISHED FIGURES, not ours: the three tables of section 6.1.5 of the thesis "Rendering for microlithography on GPU
 * hardware", measured on a GeForce 8800 GTX with its own private patterns. Nothing here feeds a computation.
 */
import type {PatternName} from "../layout/patterns/index.js";
import type {Settings} from "../raster/methods/parameters.js";

type Supersample = Settings["supersample"];

export interface PublishedRow {
  /** The thesis's pattern #1, #2 or #3, and the pattern of ours that stands in for it. */
  readonly number: number;
  readonly pattern: PatternName;
  /** The row's name in the thesis. */
  readonly label: string;
  readonly method: string;
  readonly table?: number;
  readonly supersample?: Supersample;
  readonly maxError: number;
  readonly meanError: number;
  /** Fractions. The thesis prints percentages. */
  readonly majorShare: number;
  readonly minorShare: number;
  readonly misprint?: string;
}

type Figures = [max: number, mean: number, majorPercent: number, minorPercent: number, misprint?: string];
type Row = Omit<PublishedRow, "number" | "pattern">;

function row(name: string, settings: Pick<Row, "method" | "table" | "supersample">, figures: Figures): Row {
  const {table, supersample = 1} = settings;
  const details = [table && `${table}×${table}`, supersample > 1 && `${supersample}×${supersample} SS`].filter(Boolean);
  const [maxError, meanError, major, minor, misprint] = figures;
  const [majorShare, minorShare] = [major, minor].map((percent) => Number(`${percent}e-2`));
  const label = details.length > 0 ? `${name} (${details.join(", ")})` : name;
  return {label, ...settings, maxError, meanError, majorShare, minorShare, misprint};
}

// The tables shorten the names. Sections 6 and 6.1.3 say that the dithering rows are the LogicOp methods.
const rectMask = (supersample: Supersample, ...figures: Figures) =>
  row("ImplicitRectDither", {method: "rect-mask", supersample}, figures);
const trapTable = (table: number, ...figures: Figures) =>
  row("ImplicitTrapTexture", {method: "trap-table", table}, figures);
const trapMask = (table: number, supersample: Supersample, ...figures: Figures) =>
  row("ImplicitTrapTextureDither", {method: "trap-mask", table, supersample}, figures);

const MAJOR_UNDER_ONE =
  "Major errors are above 1, so a maximum of 0.823 allows none. The share is probably that of minor errors.";
const PERCENT_ON_MEAN = "The mean is printed as 0.0102%. It is a number of grey levels, like the means around it.";

const tables: [PatternName, Row[]][] = [
  [
    "logic",
    [
      row("ImplicitRect", {method: "rect"}, [0.0163, 0.0007, 0, 0]),
      rectMask(1, 2.9601, 0.0938, 0.6139, 2.4928),
      rectMask(2, 0.6703, 0.0392, 0, 0.0102),
      rectMask(4, 0.2709, 0.0185, 0, 0),
      trapTable(64, 0.823, 0.0098, 0.0039, 0, MAJOR_UNDER_ONE),
      trapTable(256, 0.1998, 0.0021, 0, 0),
      trapTable(1024, 0.0625, 0.0009, 0, 0),
    ],
  ],
  [
    "stress",
    [
      trapTable(64, 0.6409, 0.003, 0, 0),
      trapTable(256, 0.1195, 0.0004, 0, 0),
      trapTable(1024, 0.0479, 0.0001, 0, 0),
      trapMask(64, 1, 3.9242, 0.0048, 0.0307, 0.2343),
      trapMask(256, 1, 3.4985, 0.0036, 0.0018, 0.0658),
      trapMask(1024, 1, 3.4985, 0.0035, 0.0017, 0.034),
      trapMask(64, 2, 1.4982, 0.0019, 0, 0.0088),
      trapMask(256, 2, 1.4376, 0.0015, 0, 0.0004),
      trapMask(1024, 2, 1.4982, 0.0015, 0, 0.0004),
      trapMask(64, 4, 0.547, 0.0009, 0, 0),
      trapMask(256, 4, 0.547, 0.0007, 0, 0),
      trapMask(1024, 4, 0.547, 0.0007, 0, 0),
    ],
  ],
  [
    "mixed",
    [
      trapTable(64, 0.4842, 0.0071, 0, 0),
      trapTable(256, 0.1144, 0.0011, 0, 0),
      trapTable(1024, 0.0445, 0.0006, 0, 0),
      trapMask(64, 1, 3.4596, 0.0694, 0.9385, 3.1128),
      trapMask(256, 1, 3.6681, 0.066, 0.8914, 2.8672),
      trapMask(1024, 1, 3.6681, 0.0653, 0.8508, 2.6141),
      trapMask(64, 2, 1.7218, 0.0262, 0.0709, 0.2022),
      trapMask(256, 2, 1.7218, 0.0256, 0.0709, 0.1433),
      trapMask(1024, 2, 1.7218, 0.0252, 0.0709, 0.1508),
      trapMask(64, 4, 0.3419, 0.0105, 0, 0),
      trapMask(256, 4, 0.3, 0.0102, 0, 0, PERCENT_ON_MEAN),
      trapMask(1024, 4, 0.3, 0.0099, 0, 0),
    ],
  ],
];

export const PUBLISHED: readonly PublishedRow[] = tables.flatMap(([pattern, rows], i) =>
  rows.map((rest) => ({number: i + 1, pattern, ...rest})),
);
