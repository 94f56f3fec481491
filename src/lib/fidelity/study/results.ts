import type {Box} from "../../layout/grid.js";
import type {PrintMeasures} from "../../optics/tally.js";
import type {StampSize} from "../../raster/engine/writer.js";
import type {Configuration} from "../configuration.js";
import type {Imaging} from "../printed.js";
import type {StampPlace} from "../sample.js";
import type {Fidelity} from "../tally.js";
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
  /** Labels of the configurations that have no row, as they draw only rectangles and this source has sloped edges. */
  readonly skipped: readonly string[];
}

/** What results.json holds: all that a report or a page needs. The same inputs and code give the same bytes. */
export interface Results {
  readonly format: typeof RESULTS_FORMAT;
  readonly version: typeof RESULTS_VERSION;
  /** The release of Micropixel that ran the study. */
  readonly release?: string;
  readonly study: Study;
  /** The author's Markdown. */
  readonly notes?: string;
  readonly sources: readonly SourceResult[];
  readonly rows: readonly Row[];
}

/** The CPU renderer's mean time for a stamp. It differs from run to run, so it is kept apart from the results. */
export interface Timing {
  readonly source: string;
  readonly label: string;
  readonly milliseconds: number;
}
