// A layout that is open in a worker. Its bytes never leave this machine.

import {InputError} from "../../lib/base/errors.js";
import type {Coverage} from "../../lib/base/grey-map.js";
import type {Primitives} from "../../lib/geometry/primitives.js";
import {choicesOf, type FileChoices} from "../../lib/layout/formats/reading.js";
import type {Grid} from "../../lib/layout/grid.js";
import type {PatternName} from "../../lib/layout/patterns/index.js";
import type {Shapes} from "../../lib/layout/shapes.js";
import type {LayoutSummary} from "../../lib/layout/summary.js";
import type {RenderOptions} from "../../lib/raster/engine/pixel-source.js";
import type {tasks} from "./layout-worker.js";
import type {Job} from "./notice.js";
import {connect} from "./worker.js";

export type Source = File | PatternName;

export interface LayerChoice {
  readonly cell?: string;
  /** A layer, or an expression such as "68/20 - 68/44". */
  readonly layer: string;
  /** In µm. */
  readonly pixel: number;
  readonly invert?: boolean;
  readonly mirror?: "x" | "y";
  readonly magnify?: number;
}

/** One stamp, counted from the lower left. */
export interface Choice extends LayerChoice {
  readonly column: number;
  readonly row: number;
}

export interface PreparedStamp {
  /** The grid over the whole layer, and this stamp's part of it. */
  readonly window: Grid;
  readonly grid: Grid;
  readonly shapes: Shapes;
  /** Prepared for the method that was named. */
  readonly primitives: Primitives;
  readonly exact: Coverage;
}

export interface OpenLayout {
  readonly name: string;
  readonly source: Source;
  readonly choices: FileChoices;
  readonly summary: LayoutSummary;
  readonly warnings: readonly string[];
  summarize(cell: string | undefined, job?: Job): Promise<LayoutSummary>;
  /** Fills in what is not given with a cell, layer, pixel and stamp that are worth a look. */
  suggest(given?: Partial<LayerChoice>, job?: Job): Promise<Choice>;
  window(choice: LayerChoice, job?: Job): Promise<Grid>;
  /** The shapes of any block of pixels. */
  shapes(choice: LayerChoice, grid: Grid, job?: Job): Promise<Shapes>;
  /** A stamp's shapes, with no work done on them. */
  shapesAt(choice: Choice, job?: Job): Promise<Pick<PreparedStamp, "window" | "grid" | "shapes">>;
  stamp(choice: Choice, options?: RenderOptions, job?: Job): Promise<PreparedStamp>;
  /** By the method's CPU model. */
  render(choice: Choice, options?: RenderOptions, job?: Job): Promise<Coverage>;
  close(): void;
}

/** Each layout has a worker of its own, so one that fails to open disturbs no other. */
export async function openLayout(source: Source, options: Job & FileChoices = {}): Promise<OpenLayout> {
  const input = {source, choices: choicesOf(options)};
  const {call, close} = connect<typeof tasks>(import.meta.resolve("./layout-worker.js"), {name: "open", input});
  const name = sourceName(source);
  try {
    return {
      ...input,
      ...(await call("open", input, options)),
      name,
      summarize: (cell, job) => call("summarize", cell, job),
      suggest: (given = {}, job) => call("suggest", given, job),
      window: (choice, job) => call("window", choice, job),
      shapes: (choice, grid, job) => call("shapes", {choice, grid}, job),
      shapesAt: (choice, job) => call("shapesAt", choice, job),
      stamp: (choice, options, job) => call("stamp", {choice, options}, job),
      render: (choice, options, job) => call("render", {choice, options}, job),
      close,
    };
  } catch (error) {
    close();
    throw error instanceof InputError ? new InputError(`${name}: ${error.message}`) : error;
  }
}

export function sourceName(source: Source): string {
  return typeof source === "string" ? `pattern:${source}` : source.name;
}

/** The name of the file given to `micropixel notebook FILE`, if any. The server puts it in a header of every page. */
export function servedName(): string | undefined {
  const [page] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  const name = page?.serverTiming?.find(({name}) => name === "layout")?.description;
  return name && decodeURIComponent(name);
}

export async function servedFile(name: string, {signal}: Job = {}): Promise<File> {
  const response = await fetch("/_layout", {signal});
  if (!response.ok) throw new InputError(await response.text());
  return new File([await response.blob()], name);
}
