import {flagOf, InputError, respell} from "../lib/base/errors.js";
import {type DoseOptions, openDoses} from "../lib/geometry/doses.js";
import {openSource, type Source} from "../lib/geometry/source.js";
import {choicesOf, type LayerChoice} from "../lib/layout/formats/reading.js";
import type {Grid} from "../lib/layout/grid.js";
import {gridBox} from "../lib/layout/grid.js";
import {childrenFirst, chooseCell} from "../lib/layout/hierarchy.js";
import {layersOf, listLayers} from "../lib/layout/layers.js";
import type {Layout} from "../lib/layout/model.js";
import {type Pattern, pattern} from "../lib/layout/patterns/index.js";
import {loadLayout} from "../lib/layout/read.js";
import type {Recording} from "../lib/raster/recording/recording.js";
import {readBytes, STANDARD} from "../node/read.js";
import type {RecordingOptions} from "../node/recordings/read.js";
import type {LayoutFlags, SourceFlags} from "./flags.js";

export interface OpenLayout {
  readonly layout: Layout;
  /** Present for a file: its content as it was read. */
  readonly bytes?: Uint8Array;
  /** Present for a generated pattern, which brings its own layer and grid. */
  readonly pattern?: Pattern;
}

/** Opens a file, or "pattern:NAME". */
export async function openLayout(
  name: string,
  flags: LayoutFlags & LayerChoice,
  onWarning = warn,
): Promise<OpenLayout> {
  if (!name.startsWith("pattern:")) {
    const bytes = readBytes(name);
    const options = {...choicesOf(flags), layerNumbers: flags.layerNumbers, onWarning};
    return {layout: await loadLayout(bytes, options), bytes};
  }
  const generated = pattern(name.slice("pattern:".length));
  return {layout: generated.layout, pattern: generated};
}

/** Prints a result. It goes to stderr where the file `out` takes stdout. */
export function say(out: string | undefined, text: string): void {
  if (out === STANDARD) console.error(text);
  else console.log(text);
}

export function warn(message: string): void {
  console.error(`Warning: ${respell(message, flagOf)}`);
}

/** Its `layout` has the shapes only of the layers that the source draws. */
export interface Input extends OpenLayout {
  readonly layer: string;
  readonly source: Source;
  /** The whole window. */
  readonly grid: Grid;
}

export async function openInput(
  name: string,
  flags: SourceFlags & {doses?: DoseOptions},
  onWarning = warn,
): Promise<Input> {
  // Whatever the expression says, the numbers of its layers are among the numbers in it.
  const numbers = flags.doses ? undefined : flags.layer?.match(/\d+/g);
  const layerNumbers = numbers ? new Set(numbers.map(Number)) : undefined;
  const opened = await openLayout(name, {...flags, layerNumbers}, onWarning);
  const {layout, pattern} = opened;
  const open = (layer: string) => ({layer, source: openSource(layout, {...flags, layer})});
  const {layer, source} = flags.doses
    ? openDoses(layout, flags, flags.doses)
    : open(flags.layer ?? pattern?.layer ?? onlyLayer(layout, flags.cell));
  const pixel = flags.pixel ?? pattern?.grid.pixel;
  if (pixel === undefined) throw new InputError("Give the side of a pixel with --pixel, such as --pixel 100nm.");
  return {...opened, layer, source, grid: source.grid(pixel, flags.window ?? (pattern && gridBox(pattern.grid)))};
}

function onlyLayer(layout: Layout, cell?: string): string {
  const layers = layersOf(childrenFirst(layout.cells, [chooseCell(layout, cell)]));
  if (layers.length === 1) return layers[0];
  if (layers.length === 0) throw new InputError("The cell has no shapes on any layer. Choose another with --cell.");
  throw new InputError(`Choose a layer with --layer: ${listLayers(layout, layers)}.`);
}

/** The recording that the flags name, if any. */
export async function recordingOf(
  {recording, ...options}: RecordingOptions & {recording?: string},
  grid: Grid,
): Promise<Recording | undefined> {
  if (recording === undefined) return undefined;
  return (await (await import("../node/recordings/read.js")).readRecordingAt(recording, grid, options)).recording;
}
