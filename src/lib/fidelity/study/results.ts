import type {Spot} from "../../base/spots.js";
import type {Box} from "../../layout/grid.js";
import type {CorrectionReport} from "../../optics/correction/report.js";
import type {PrintMeasures} from "../../optics/tally.js";
import type {StampSize} from "../../raster/engine/writer.js";
import type {Configuration} from "../configuration.js";
import type {Imaging} from "../printed.js";
import type {StampPlace} from "../sample.js";
import type {Fidelity} from "../tally.js";
import type {WorstEdge} from "../worst.js";
import type {Study} from "./schema.js";

export const RESULTS_FORMAT = "micropixel-results";
/** It rises only when a key changes its meaning. Readers ignore keys that they do not know. */
export const RESULTS_VERSION = 1;

/** One configuration on one source. Its parameters are among its keys. */
export interface Row extends Configuration, Fidelity, Partial<PrintMeasures> {
  /** The name of one of `Results.sources`. */
  readonly source: string;
  /** The configuration's name, such as "trap-mask 256×256, 2×2 SS". */
  readonly label: string;
  /** Whether only some stamps were measured. Then `maxError` is the sample's, and the whole may have a larger one. */
  readonly sampled: boolean;
  /** Absent, like `fragments`, where a user's method does not count it. */
  readonly tableBytes?: number;
  /** Operations for a µm² of the window, over all passes. Absent where they are not known, as for a recording. */
  readonly operations?: number;
  /** Bits sent to the writer for a µm² of the mask, over all passes. */
  readonly dataRate?: number;
  readonly load?: Load;
  /** What a correction says of the stamps that were measured. Its operations and tables are part of the row's. */
  readonly correction?: CorrectionReport;
  /** With optics: where the largest edge placement error lies. */
  readonly worstEdge?: WorstEdge;
  /** The worst places, in µm of the layout, if they were asked for: with errors in grey levels and, with optics, in nm. */
  readonly hotSpots?: {readonly grey: readonly Spot[]; readonly print?: readonly Spot[]};
  /** With optics: set where only a field of each stamp was imaged, so that the maxima in nm are a sample's too. */
  readonly partlyImaged?: true;
  /** Set where a sample chose it, and it was then measured in full. */
  readonly checked?: true;
  /** Set where the sample had only rectangles, and the check of every stamp met sloped edges that the method cannot draw. */
  readonly undrawable?: true;
}

/** What one pass over the window asks of the writer's data path. */
export interface Load {
  readonly pixels: number;
  /** For each pixel. */
  readonly bits: number;
  readonly passes: number;
  readonly stampPixels: number;
  /** All of the window's, empty ones included. */
  readonly stamps: number;
  /** In the busiest stamp that was measured. */
  readonly mostPrimitives: number;
  /** Only where the study gives a stamp period: the CPU model's measured time for a stamp. */
  readonly meanMilliseconds?: number;
  readonly mostMilliseconds?: number;
}

/** One layer of a layout, at one pixel size and in one window, and the stamps of it that were measured. */
export interface SourceResult {
  readonly name: string;
  /** The path as the study gives it, or pattern:NAME. */
  readonly input: string;
  /** Of the file's bytes, and of its recording's. */
  readonly sha256?: string;
  readonly recordingSha256?: string;
  readonly cell: string;
  readonly layer: string;
  readonly invert?: boolean;
  readonly mirror?: "x" | "y";
  readonly magnify?: number;
  /** In µm. */
  readonly pixel: number;
  readonly window: Box;
  readonly stamp: StampSize;
  readonly seed: number;
  readonly sampled: boolean;
  readonly stamps: readonly StampPlace[];
  /** All of the window's stamps, empty ones included. */
  readonly totalStamps: number;
  /** Present where the print was measured. */
  readonly imaging?: Imaging;
  /** Where the writer's candidates cut it in several ways: each of those. The keys above are then the first's. */
  readonly cuts?: readonly SourceCut[];
  /** Labels of the configurations that have no row, as they draw only rectangles and this source has sloped edges. */
  readonly skipped: readonly string[];
}

export type SourceCut = Pick<SourceResult, "pixel" | "window" | "stamp" | "sampled" | "stamps" | "totalStamps">;

/** What results.json holds: all that a report or a page needs. The same inputs and code give the same bytes. */
export interface Results {
  readonly format: typeof RESULTS_FORMAT;
  readonly version: typeof RESULTS_VERSION;
  /** The release of Micropixel that ran the study. */
  readonly release?: string;
  /** What drew the stamps, where that was WebGPU. */
  readonly backend?: string;
  readonly study: Study;
  /** The author's Markdown. */
  readonly notes?: string;
  readonly sources: readonly SourceResult[];
  readonly rows: readonly Row[];
}

/** The renderer's mean time for a stamp. It differs from run to run, so it is kept apart from the results. */
export interface Timing {
  readonly source: string;
  readonly label: string;
  readonly milliseconds: number;
  /** As in the results. */
  readonly backend?: string;
}
