// The print of a mask that is given as a picture. It has no shapes, so there is nothing to measure the print against.

import {flagOf, InputError} from "../../lib/base/errors.js";
import {fracture} from "../../lib/geometry/fracture.js";
import type {Grid} from "../../lib/layout/grid.js";
import {formatCount} from "../../lib/layout/limits.js";
import {shapesOf} from "../../lib/layout/shapes-of.js";
import {gridOver} from "../../lib/layout/window.js";
import {printedContours} from "../../lib/optics/contours.js";
import {lensOf} from "../../lib/optics/lens.js";
import {printWindow} from "../../lib/optics/print.js";
import {describeOptics} from "../../lib/optics/settings.js";
import {fitRecording} from "../../lib/raster/recording/recording.js";
import {readBytes, STANDARD} from "../../node/read.js";
import {explained} from "../../node/render/disk.js";
import {say, warn} from "../input.js";
import {opticsOf} from "../optics-flags.js";
import {checkSideFiles} from "../side-files.js";
import type {PrintFlags} from "./action.js";
import {windowOf, writePrint} from "./out.js";

const NEED_SHAPES = [
  "layer",
  "cell",
  "invert",
  "mirror",
  "magnify",
  "recording",
  "markers",
  "worst",
  "correct",
  "passes",
] as const;

/** A file is known by its name, and standard input by its first bytes. */
export function isPicture(name: string): boolean {
  if (name !== STANDARD) return /\.(npy|png|tiff?|btf|bmp)$/i.test(name);
  return /^(.NUMPY|.PNG|II[*+]\0|MM\0[*+]|BM)/.test(String.fromCharCode(...readBytes(name).subarray(0, 8)));
}

export async function printPicture(name: string, flags: PrintFlags, format: string | undefined): Promise<void> {
  const {pixel, out, levels} = flags;
  const stray =
    NEED_SHAPES.find((flag) => flags[flag] !== undefined) ?? (`${flags.method ?? "exact"}` !== "exact" && "method");
  if (stray) {
    throw new InputError(
      `${flagOf(stray)} needs a layout. To measure a picture against its layout, print the layout with --method recorded --recording.`,
    );
  }
  if (pixel === undefined)
    throw new InputError("Give the side of the picture's pixels with --pixel, such as --pixel 100nm.");
  checkSideFiles([out], [name]);
  const picture = await (await import("../../node/recordings/read.js")).fromFile(name);
  const {width, height} = picture;
  const grid = flags.window ? gridOver(flags.window, pixel) : {x: 0, y: 0, pixel, left: 0, bottom: 0, width, height};
  const optics = opticsOf(flags) ?? {};
  const nothing = (block: Grid) => ({
    ...shapesOf(block.width, block.height, {}),
    left: block.left,
    bottom: block.bottom,
  });
  const {image, measures} = printWindow({query: nothing}, grid, {
    ...{method: "recorded", recording: fitRecording(picture, grid, flags.full), float: !levels, writer: {levels}},
    optics,
    stages: {bias: (flags.bias ?? 0) / pixel},
    oversample: format === "npy" ? 1 : undefined,
  });
  const contours = printedContours(image);
  if (contours.length === 0) warn("nothing prints. Check --pixel, --full and the optics.");
  const settings = {...lensOf(optics, pixel).settings, threshold: image.threshold};
  const printed = {grid, optics: settings, measures, contours, trueContours: []};
  if (out && format) {
    const file = {printed, image, layer: "1/0", drawn: () => fracture(nothing(grid))};
    await writePrint(out, format, file).catch((error) => Promise.reject(explained(error, out)));
  }
  const summary = [
    `${grid.width} × ${grid.height} pixels of ${pixel} µm over ${windowOf(grid).join(",")} µm.`,
    `Simulated with ${describeOptics({...settings, threshold: Number(image.threshold.toPrecision(4))})}. Optical settings that were not given are assumptions.`,
    `Contours: ${formatCount(contours.length)} printed.`,
    ...(out ? [`Wrote ${out}.`] : []),
  ];
  const facts = {pixel, window: windowOf(grid), optics: settings, contours: contours.length};
  say(out, flags.json ? JSON.stringify(facts, null, 2) : summary.join("\n"));
}
