// From a command's argument and flags to a layout, its source and grid, and the options to render them with.
import {readFileSync} from "node:fs";
import {InputError} from "../lib/base/errors.js";
import {openSource, type Source} from "../lib/geometry/source.js";
import type {Grid} from "../lib/layout/grid.js";
import {gridBox} from "../lib/layout/grid.js";
import {chooseCell} from "../lib/layout/hierarchy.js";
import type {Layout} from "../lib/layout/model.js";
import {listOf} from "../lib/layout/names.js";
import {type Pattern, pattern} from "../lib/layout/patterns/index.js";
import {readLayout} from "../lib/layout/read.js";
import {summarize} from "../lib/layout/summary.js";
import type {RenderOptions} from "../lib/raster/engine/render.js";
import type {LayoutFlags, MethodFlags, SourceFlags} from "./flags.js";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file. Check the path",
  ENOTDIR: "there is no such file. Check the path",
  EACCES: "permission is denied. Check the file's permissions",
  EISDIR: "it is a folder. Name a file",
  ERR_FS_FILE_TOO_LARGE: "it is larger than 2 GB, which is the limit. Export only the cells and layers that you need",
};

export function readBytes(file: string): Uint8Array {
  try {
    return readFileSync(file);
  } catch (error) {
    const {code = "", message} = error as NodeJS.ErrnoException;
    throw new InputError(`Cannot read ${file}: ${CAUSES[code] ?? message}.`);
  }
}

export interface OpenLayout {
  readonly layout: Layout;
  /** Present for a file: its content as it was read. */
  readonly bytes?: Uint8Array;
  /** Present for a generated pattern, which brings its own layer and grid. */
  readonly pattern?: Pattern;
}

/** Opens a file, or "pattern:NAME". */
export function openLayout(name: string, {allowMissingCells}: LayoutFlags, onWarning = warn): OpenLayout {
  if (!name.startsWith("pattern:")) {
    const bytes = readBytes(name);
    return {layout: readLayout(bytes, {allowMissingCells, onWarning}), bytes};
  }
  const generated = pattern(name.slice("pattern:".length));
  return {layout: generated.layout, pattern: generated};
}

export function warn(message: string): void {
  console.error(`Warning: ${message}`);
}

export interface Input extends OpenLayout {
  readonly layer: string;
  readonly source: Source;
  /** The whole window. */
  readonly grid: Grid;
}

export function openInput(name: string, flags: SourceFlags, onWarning = warn): Input {
  const opened = openLayout(name, flags, onWarning);
  const {layout, pattern} = opened;
  const layer = flags.layer ?? pattern?.layer ?? onlyLayer(layout, flags.cell);
  const source = openSource(layout, {...flags, layer});
  const pixel = flags.pixel ?? pattern?.grid.pixel;
  if (pixel === undefined) throw new InputError("Give the side of a pixel with --pixel, such as --pixel 100nm.");
  return {...opened, layer, source, grid: source.grid(pixel, flags.window ?? (pattern && gridBox(pattern.grid)))};
}

function onlyLayer(layout: Layout, cell?: string): string {
  const layers = summarize(layout, chooseCell(layout, cell).name).cell?.layers.map(({key}) => key) ?? [];
  if (layers.length === 1) return layers[0];
  if (layers.length === 0) throw new InputError("The cell has no shapes on any layer. Choose another with --cell.");
  throw new InputError(`Choose a layer with --layer: ${listOf(layers, 200)}.`);
}

/** The options for `render`, with any recording read. */
export async function renderOptionsOf({recording, full, ...options}: MethodFlags, grid: Grid): Promise<RenderOptions> {
  if (recording === undefined) return options;
  const {readRecording} = await import("../lib/raster/recording/recording.js");
  return {...options, recording: readRecording(readBytes(recording), grid, full)};
}
