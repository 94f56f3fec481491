// The file that `print` writes.
import {extname} from "node:path";
import {InputError} from "../../lib/base/errors.js";
import type {Primitives} from "../../lib/geometry/primitives.js";
import {writeFlatGds} from "../../lib/layout/export/gds.js";
import {keyholed} from "../../lib/layout/export/keyholes.js";
import {type Grid, gridBox} from "../../lib/layout/grid.js";
import {shapesOf} from "../../lib/layout/shapes-of.js";
import {tidy} from "../../lib/layout/window.js";
import {type Printed, printedJson, printedSvg} from "../../lib/optics/drawing.js";
import type {AerialImage} from "../../lib/optics/image.js";
import {encodeNpy} from "../../lib/output/npy.js";
import {STANDARD} from "../../node/read.js";
import {store} from "../export/action.js";

const PRINT_FORMATS = ["svg", "json", "gds", "npy"];

export interface OutFlags {
  readonly out?: string;
  readonly format?: string;
}

/** Undefined if nothing is to be written. */
export function formatOf({out, format}: OutFlags): string | undefined {
  if (format && out !== STANDARD) throw new InputError("--format is for --out -. A file's name says its format.");
  if (out === undefined) return undefined;
  const chosen = out === STANDARD ? (format ?? "npy") : extname(out).slice(1).toLowerCase();
  if (PRINT_FORMATS.includes(chosen)) return chosen;
  throw new InputError(
    "print writes contours as .svg, .json or .gds, and the dose as .npy. End --out in one of those.",
  );
}

export interface PrintFile {
  readonly printed: Printed;
  readonly image: AerialImage;
  /** For GDSII, such as "1/0". */
  readonly layer: string;
  drawn(): Primitives;
}

export async function writePrint(
  out: string,
  format: string,
  {printed, image, layer, drawn}: PrintFile,
): Promise<void> {
  const {grid, contours} = printed;
  if (format === "npy") await store(out, [encodeNpy(image)]);
  else if (format === "gds") {
    const shapes = shapesOf(grid.width, grid.height, {polygons: keyholed(contours)});
    await store(out, writeFlatGds(grid, [{...shapes, left: grid.left, bottom: grid.bottom}], layer));
  } else
    await store(out, [
      new TextEncoder().encode(format === "svg" ? printedSvg(printed, drawn()) : printedJson(printed)),
    ]);
}

export const windowOf = (grid: Grid): number[] => gridBox(grid).map((edge) => tidy(Math.round(edge * 1e9) / 1e9));
