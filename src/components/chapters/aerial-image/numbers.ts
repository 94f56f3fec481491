import type {PrintMeasures} from "../../../lib/optics/tally.js";
import {type Readout, readout} from "../../kit/controls.js";
import {nm} from "../../kit/print/parts.js";

/** The readouts of a print. A measure that had nowhere to be taken shows as a dash. */
export function printNumbers(): {readouts: Readout[]; show(measures: PrintMeasures): void} {
  const [largest, mean] = [readout("epe", "Largest edge error", nm), readout("mean", "Mean edge error", nm)];
  const [width, rounding] = [readout("width", "Largest width error", nm), readout("rounding", "Corner rounding", nm)];
  const slope = readout("nils", "Log-slope");
  return {
    readouts: [largest, mean, width, rounding, slope],
    show({sites, maxEpe, meanEpe, lineWidth, maxWidthError, cornerRounding, nils}) {
      largest.set(sites ? maxEpe : "no clear edge");
      mean.set(sites ? meanEpe : "–");
      width.set(lineWidth ? maxWidthError : "–");
      rounding.set(cornerRounding || "–");
      slope.set(nils || "–");
    },
  };
}
