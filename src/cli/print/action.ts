import {extname} from "node:path";
import {InputError} from "../../lib/base/errors.js";
import {optionsFor} from "../../lib/fidelity/configuration.js";
import {fracture} from "../../lib/geometry/fracture.js";
import {type Grid, gridBox} from "../../lib/layout/grid.js";
import {formatCount} from "../../lib/layout/limits.js";
import {tidy} from "../../lib/layout/window.js";
import {printedContours} from "../../lib/optics/contours.js";
import {type Printed, printedJson, printedSvg} from "../../lib/optics/drawing.js";
import {lensOf} from "../../lib/optics/lens.js";
import {printWindow} from "../../lib/optics/print.js";
import {describeOptics} from "../../lib/optics/settings.js";
import {encodeNpy} from "../../lib/output/npy.js";
import {widen} from "../../lib/raster/engine/engine.js";
import {PRINT_COLUMNS, PRINT_FIGURES} from "../../lib/report/study/printed.js";
import {cellText} from "../../lib/report/table.js";
import {checkPlace, explained} from "../../node/render/disk.js";
import {columns} from "../columns.js";
import {store} from "../export/action.js";
import type {SourceFlags} from "../flags.js";
import {openInput, recordingOf, warn} from "../input.js";
import type {MethodFlags} from "../method-flags.js";
import {chooseOne} from "../method-flags.js";
import {type OpticsFlags, opticsOf} from "../optics-flags.js";
import {progressLine} from "../study/progress.js";

export interface PrintFlags extends SourceFlags, MethodFlags, OpticsFlags {
  readonly out?: string;
  readonly float?: boolean;
  /** In µm. */
  readonly bias?: number;
  readonly json?: boolean;
  readonly quiet?: boolean;
}

export async function printFile(name: string, flags: PrintFlags): Promise<void> {
  const {out = "", json, quiet} = flags;
  const format = extname(out).toLowerCase();
  if (flags.out !== undefined && ![".svg", ".json", ".npy"].includes(format)) {
    throw new InputError("print writes contours as .svg or .json, and the dose as .npy. End --out in one of those.");
  }
  const {options, own, module} = await chooseOne(flags);
  const optics = opticsOf(flags) ?? {};
  try {
    if (out) checkPlace({path: out}, [name, flags.recording ?? name, module?.file ?? name]);
    const {source, grid: bounds} = openInput(name, flags);
    const lens = lensOf(optics, bounds.pixel);
    const recording = await recordingOf(flags, bounds);
    // A shape can print beyond its bounds.
    const grid = flags.window || recording ? bounds : widen(bounds, Math.ceil(lens.resolution));
    const {onProgress, clear} = progressLine(quiet);
    const {image, truth, measures} = printWindow(source, grid, {
      ...optionsFor(options, own),
      float: flags.float,
      recording,
      optics,
      stages: {bias: (flags.bias ?? 0) / grid.pixel},
      oversample: format === ".npy" ? 1 : undefined,
      onProgress: (done, total) => done < total && onProgress({done, total, cached: 0}),
    });
    clear();
    const [contours, trueContours] = [image, truth].map(printedContours);
    const printed = {grid, optics: {...lens.settings, threshold: image.threshold}, measures, contours, trueContours};
    if (measures.sites === 0) warn(nothingPrints(source.count(grid) === 0, source.bounds.join(",")));
    if (format === ".npy") await store(out, [encodeNpy(image)]);
    else if (out) {
      const text = format === ".svg" ? printedSvg(printed, fracture(source.query(grid))) : printedJson(printed);
      await store(out, [new TextEncoder().encode(text)]);
    }
    const facts = {pixel: grid.pixel, window: windowOf(grid), optics: printed.optics, contours: contours.length};
    console.log(json ? JSON.stringify({...facts, ...measures}, null, 2) : summary(printed, out));
  } catch (error) {
    throw explained(error, out);
  }
}

const windowOf = (grid: Grid): number[] => gridBox(grid).map((edge) => tidy(Math.round(edge * 1e9) / 1e9));

function nothingPrints(empty: boolean, bounds: string): string {
  if (empty) return `the window is empty. The layer lies within ${bounds} µm.`;
  return "no edge prints clearly, so nothing was measured. If the shapes are too fine for these optics, give --magnify, a shorter --wavelength or a higher --na.";
}

function summary({grid, optics, measures, contours, trueContours}: Printed, out: string): string {
  const settings = describeOptics({...optics, threshold: Number(optics.threshold?.toPrecision(4))});
  const rows = [...PRINT_COLUMNS, ...PRINT_FIGURES].map((column) => [column.label, cellText(measures, column)]);
  return [
    `${grid.width} × ${grid.height} pixels of ${grid.pixel} µm over ${windowOf(grid).join(",")} µm.`,
    `Simulated with ${settings}. Optical settings that were not given are assumptions.`,
    `Contours: ${formatCount(contours.length)} printed, and ${formatCount(trueContours.length)} by the true geometry.`,
    "",
    columns(rows, [1]),
    ...(out ? ["", `Wrote ${out}.`] : []),
  ].join("\n");
}
