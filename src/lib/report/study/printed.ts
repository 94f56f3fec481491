// What a report says of the measures in nanometres.
import type {Imaging} from "../../fidelity/printed.js";
import type {Point} from "../../fidelity/study/verdict.js";
import {formatCount} from "../../layout/limits.js";
import {describeOptics, isCorrected, type OpticalSettings} from "../../optics/settings.js";
import {PRINT_ERRORS, type PrintMeasures} from "../../optics/tally.js";
import {MEASURES} from "../measures.js";
import type {Column, Table} from "../table.js";
import {LABEL} from "./columns.js";

/** The mean that is 0 when a measure had nowhere to be taken. */
const TAKEN_ON: Partial<Record<keyof PrintMeasures, keyof PrintMeasures>> = {
  lineWidth: "lineWidth",
  nils: "lineWidth",
  maxWidthError: "lineWidth",
  maxNilsLoss: "lineWidth",
  cornerRounding: "cornerRounding",
  maxCornerError: "cornerRounding",
};

function column(key: keyof PrintMeasures, label: string, scale = 1): Column {
  const format = (value: number, row: PrintMeasures): string =>
    value === 0 && row[TAKEN_ON[key] ?? "sites"] === 0 ? "–" : (value * scale).toFixed(2);
  return {key, label, format};
}

export const PRINT_COLUMNS: readonly Column[] = [
  ...PRINT_ERRORS.map((key) => {
    const {label, unit, scale} = MEASURES[key];
    return column(key, `${label} (${unit === "nm" ? unit : "%"})`, scale);
  }),
  {key: "defects", label: "Defects", format: formatCount},
];

/** What the print is like, as opposed to how far it is from the true one. */
export const PRINT_FIGURES: readonly Column[] = [
  column("lineWidth", "Mean line width (nm)"),
  column("cornerRounding", "Mean corner rounding (nm)"),
  column("nils", "Mean NILS"),
  {key: "sites", label: "Sites", format: formatCount},
  {key: "faintSites", label: "Faint sites", format: formatCount},
];

export function printTable(points: readonly Point[], columns = PRINT_COLUMNS): Table {
  return {columns: [LABEL, ...columns], rows: points};
}

export function imagingText({optics, field}: Imaging): string {
  const where =
    field === "all"
      ? "all of each stamp"
      : `the block of up to ${field}×${field} pixels with the most edge in each stamp`;
  return `The print is simulated with ${describeOptics(optics)}, on ${where}, and judged against the print of the true geometry. Optical settings that were not given are assumptions.`;
}

export const PRINT_TERM = [
  "Edge error",
  "The distance from the edge that the method's pixels print to the one that the true geometry would, at sites along that edge. Even exact pixels have some. The added edge error is the distance from their edge, and so the method's own part. Width and log-slope (NILS) are measured across narrow lines, and corner rounding from each drawn corner to the printed edge. A defect is a site whose edge is missing, or a point that prints with no true edge near. Faint sites, where the true geometry itself barely prints, are left out.",
] as const;

/** The flags of `micropixel render` that write what was simulated, beyond those of the method. */
export function writingFlags({model, calibrate, correct, passes, ...settings}: OpticalSettings): string {
  const {wavelength, na, immersion, illumination, sigma, innerSigma, defocus, spot, threshold} = settings;
  const lens =
    model === "gaussian"
      ? `--spot ${spot}nm`
      : `--wavelength ${wavelength}nm --na ${na} --immersion ${immersion} --illumination ${illumination} --sigma ${sigma} --inner-sigma ${innerSigma} --defocus ${defocus}nm`;
  const use = calibrate ? "--calibrate" : isCorrected({correct}) && `--correct ${correct}`;
  const optics = ` ${use} ${lens}${threshold ? ` --threshold ${threshold}` : ""}`;
  return `${passes > 1 ? ` --passes ${passes}` : ""}${use ? optics : ""}`;
}
