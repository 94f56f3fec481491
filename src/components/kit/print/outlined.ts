import {printedContours} from "../../../lib/optics/contours.js";
import type {Print} from "../../../lib/optics/print.js";

/** What a page draws of a print. */
export function outlined({image, truth, measures}: Print) {
  return {image, measures, contours: printedContours(image), trueContours: printedContours(truth)};
}
