// Makes the corner's images away from the page, which stays free to follow the pointer.
import {cornerPrint} from "../../../lib/chapters/aerial-image/print-experiments.js";
import {printedContours} from "../../../lib/optics/contours.js";
import type {Optics} from "../../../lib/optics/settings.js";
import {serve} from "../../kit/worker.js";

export const tasks = {
  corner({levels, pixel, optics}: {levels: number; pixel: number; optics: Optics}) {
    const [{image, measures, corner, unit}, exact] = [levels, 0].map((error) => cornerPrint(error, pixel, optics));
    return {corner, unit, measures, contours: printedContours(image), exactContours: printedContours(exact.image)};
  },
};

serve(tasks);
