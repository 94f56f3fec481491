import type {Spot} from "../../lib/base/spots.js";
import {checkAlignment} from "../../lib/fidelity/alignment.js";
import {optionsFor} from "../../lib/fidelity/configuration.js";
import {placeInLayout} from "../../lib/fidelity/rows.js";
import {fracture} from "../../lib/geometry/fracture.js";
import {boxInLayout} from "../../lib/geometry/mask-place.js";
import {chooseCell} from "../../lib/layout/hierarchy.js";
import {formatCount} from "../../lib/layout/limits.js";
import {layerKey} from "../../lib/layout/names.js";
import {printedContours} from "../../lib/optics/contours.js";
import {withRoomToCorrect} from "../../lib/optics/correction/corrector.js";
import {correctionWarning} from "../../lib/optics/correction/report.js";
import type {Printed} from "../../lib/optics/drawing.js";
import {distanceToDrawn} from "../../lib/optics/drawn.js";
import {lensOf} from "../../lib/optics/lens.js";
import {printWindow} from "../../lib/optics/print.js";
import {describeOptics} from "../../lib/optics/settings.js";
import {widen} from "../../lib/raster/engine/engine.js";
import {levelsWarning, pixelSource} from "../../lib/raster/engine/sources.js";
import {PRINT_COLUMNS, PRINT_FIGURES} from "../../lib/report/study/printed.js";
import {spotTable} from "../../lib/report/study/tables.js";
import type {Column} from "../../lib/report/table.js";
import {cellText} from "../../lib/report/table.js";
import {checkPlace, explained} from "../../node/render/disk.js";
import {columns} from "../columns.js";
import type {SourceFlags} from "../flags.js";
import {openInput, recordingOf, say, warn} from "../input.js";
import type {MethodFlags} from "../method-flags.js";
import {chooseOne} from "../method-flags.js";
import {type OpticsFlags, opticsOf} from "../optics-flags.js";
import type {PlaceFlags} from "../places.js";
import {spotsWanted} from "../places.js";
import {checkSideFiles, writeMarkers} from "../side-files.js";
import {progressLine} from "../study/progress.js";
import {tableText} from "../study/text.js";
import {formatOf, type OutFlags, windowOf, writePrint} from "./out.js";
import {isPicture, printPicture} from "./picture.js";

export interface PrintFlags extends SourceFlags, MethodFlags, OpticsFlags, PlaceFlags, OutFlags {
  readonly levels?: number;
  readonly float?: boolean;
  /** In µm. */
  readonly bias?: number;
  readonly json?: boolean;
  readonly quiet?: boolean;
}

export async function printFile(name: string, flags: PrintFlags): Promise<void> {
  const {out = "", json, quiet} = flags;
  const format = formatOf(flags);
  if (isPicture(name)) return printPicture(name, flags, format);
  const {options, own, module} = await chooseOne(flags);
  const optics = opticsOf(flags) ?? {};
  checkSideFiles([flags.markers], [name, flags.recording]);
  try {
    if (out) checkPlace({path: out}, [name, flags.recording ?? name, module?.file ?? name]);
    const {layout, layer, pattern, source, grid: bounds} = await openInput(name, flags);
    const lens = lensOf(optics, bounds.pixel);
    const recording = await recordingOf(flags, bounds);
    if (recording) checkAlignment(recording, source, bounds);
    const rendering = {...optionsFor(options, own), recording, float: flags.float, writer: {levels: flags.levels}};
    const few = levelsWarning(pixelSource(rendering), flags.levels);
    if (few) warn(few);
    // A shape can print beyond its bounds.
    const grid =
      flags.window || recording
        ? bounds
        : widen(pattern ? bounds : withRoomToCorrect(bounds, optics), Math.ceil(lens.resolution));
    const {onProgress, clear} = progressLine(quiet);
    const {image, truth, measures, worst, correction} = printWindow(source, grid, {
      ...rendering,
      worst: spotsWanted(flags),
      optics,
      stages: {bias: (flags.bias ?? 0) / grid.pixel},
      oversample: format === "npy" ? 1 : undefined,
      onProgress: (done, total) => done < total && onProgress({done, total, cached: 0}),
    });
    clear();
    const uncorrected = correction && correctionWarning(correction);
    if (uncorrected) warn(uncorrected);
    const [contours, trueContours] = [image, truth].map(printedContours);
    const margin = Math.ceil(4 * lens.resolution);
    const {max, mean} = distanceToDrawn(contours, fracture(source.query(widen(grid, margin))), margin) ?? {};
    const drawn = {maxDrawnError: max && max * lens.nm, meanDrawnError: mean && mean * lens.nm};
    const spots = worst.map((spot) => placeInLayout({grid, mask: flags}, spot));
    if (flags.markers) {
      const [cell, side] = [chooseCell(layout, flags.cell).name, grid.pixel / (flags.magnify ?? 1)];
      await writeMarkers(flags.markers, [{title: `The print of ${name}`, cell, side, unit: "nm", spots}]);
    }
    const printed = {grid, optics: {...lens.settings, threshold: image.threshold}, measures, contours, trueContours};
    if (measures.sites === 0)
      warn(nothingPrints(source.count(grid) === 0, boxInLayout(flags, source.bounds).join(",")));
    const drawnShapes = () => fracture(source.query(grid));
    if (format) await writePrint(out, format, {printed, image, layer: layerKey(layer) ?? "1/0", drawn: drawnShapes});
    const facts = {pixel: grid.pixel, window: windowOf(grid), optics: printed.optics, contours: contours.length};
    say(
      out,
      json
        ? JSON.stringify({...facts, ...measures, ...drawn, correction, hotSpots: {print: spots}}, null, 2)
        : summary(printed, drawn, spots.slice(0, flags.worst ?? 1), out),
    );
  } catch (error) {
    throw explained(error, out);
  }
}

function nothingPrints(empty: boolean, bounds: string): string {
  if (empty) return `the window is empty. The layer lies within ${bounds} µm.`;
  return "no edge prints clearly, so nothing was measured. If the shapes are too fine for these optics, give --magnify, a shorter --wavelength or a higher --na.";
}

function summary(
  {grid, optics, measures, contours, trueContours}: Printed,
  drawn: {maxDrawnError?: number; meanDrawnError?: number},
  spots: readonly Spot[],
  out: string,
): string {
  const settings = describeOptics({...optics, threshold: Number(optics.threshold?.toPrecision(4))});
  const rowsOf = (some: readonly Column[]) => some.map((column) => [`  ${column.label}`, cellText(measures, column)]);
  const rows = [
    ["Against the print of the true geometry", ""],
    ...rowsOf(PRINT_COLUMNS),
    ["Against the drawn shapes", ""],
    ["  Max distance (nm)", drawn.maxDrawnError?.toFixed(2) ?? "–"],
    ["  Mean distance (nm)", drawn.meanDrawnError?.toFixed(2) ?? "–"],
    ["The print itself", ""],
    ...rowsOf(PRINT_FIGURES),
  ];
  return [
    `${grid.width} × ${grid.height} pixels of ${grid.pixel} µm over ${windowOf(grid).join(",")} µm.`,
    `Simulated with ${settings}. Optical settings that were not given are assumptions.`,
    `Contours: ${formatCount(contours.length)} printed, and ${formatCount(trueContours.length)} by the true geometry.`,
    "",
    columns(rows, [1]),
    ...(spots.length > 0
      ? ["", "The worst places against the true geometry's print, in the layout:", tableText(spotTable(spots, "nm"))]
      : []),
    ...(out ? ["", `Wrote ${out}.`] : []),
  ].join("\n");
}
