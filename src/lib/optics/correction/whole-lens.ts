// What the short kernels get wrong, found by imaging a piece through the whole lens.
//
// Kernels that are cut short blur the pupil's rim, so they misjudge lines near the lens's limit by a few hundredths of
// what the fit mends. That hardly changes once the fit is close, so it is measured once and then added at each site.
import type {Grid} from "../../layout/grid.js";
import {coherentKernels} from "../coherent.js";
import {expose} from "../expose.js";
import {type Field, fieldOf} from "../field.js";
import {pixelSpectrum, powerOfTwo} from "../spectrum.js";
import {coverageOn, type Drawing, passesOn} from "./drawing.js";
import type {Pass} from "./errors.js";
import type {Model} from "./model.js";
import {type Plane, paste, planeOf, turnedOver} from "./plane.js";
import type {Site} from "./sites.js";

/** Pixels of plain coverage that a frame gets on each side, at least, as the lens reaches farther than the kernels. */
const SURROUND = 8;

/** Gives the edge error at each site, as in `Errors`, and the operations that it took. */
export type WholeLens = (passes: readonly Pass[]) => {edge: Float32Array; operations: number};

/** `ideal` and the sites lie on the `frame`, as the passes will. */
export function wholeLens(
  drawing: Drawing,
  model: Model,
  frame: Grid,
  ideal: Plane,
  sites: readonly Site[],
): WholeLens {
  const {lens, threshold} = model;
  const [width, height] = [frame.width, frame.height].map((side) => powerOfTwo(side + 2 * SURROUND));
  const [right, up] = [(width - frame.width) >> 1, (height - frame.height) >> 1];
  const tile = {...frame, left: frame.left - right, bottom: frame.bottom - up, width, height};
  let operations = 0;

  function imageOf(inner: Plane, surround: Plane): Field {
    paste(inner, surround, right, up);
    // Ideal pixels keep their values outside 0 to 1.
    const dose = expose(lens, [pixelSpectrum(turnedOver(surround), lens.band, [0, 0], false)]);
    // A complex transform of N samples takes about 5 N log₂ N operations, and serves two kernels.
    const samples = dose.values.length;
    operations += 2.5 * coherentKernels(lens).kernels.length * samples * Math.log2(samples);
    return fieldOf(dose);
  }

  return (passes) => {
    operations = 0;
    const truth = imageOf(ideal, planeOf(coverageOn(drawing, tile)));
    // The true edge lies a little off each site. Where there is no edge, the true dose is the aim.
    const aims = sites.map(({x, y, axis, slope}) => {
      const dose = truth(x + right, y + up);
      const shift = slope === 0 ? 0 : Math.max(-0.25, Math.min(0.25, (threshold - dose) / slope));
      const [aimX, aimY] = [x + right + (axis ? 0 : shift), y + up + (axis ? shift : 0)];
      return {x: aimX, y: aimY, dose: truth(aimX, aimY)};
    });
    const edge = new Float32Array(sites.length);
    for (const [pass, {plane: surround, offset}] of passesOn(drawing, tile).entries()) {
      const printed = imageOf(passes[pass].plane, surround);
      for (const [i, {x, y, dose}] of aims.entries()) {
        edge[i] += ((printed(x + offset[0], y + offset[1]) - dose) * sites[i].leverage) / passes.length;
      }
    }
    return {edge, operations};
  };
}
