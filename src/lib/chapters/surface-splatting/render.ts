// The CPU renderer. With the default format it is the float64 reference.

import {pixelIndex} from "../../base/grey-map.js";
import type {Box} from "../../layout/grid.js";
import type {Arithmetic, Vector} from "./arithmetic.js";
import {type Cloud, CUTOFF, splatCount, splatOf} from "./cloud.js";
import {conicAt, type Ellipse} from "./ellipse.js";
import {type Format, REFERENCE} from "./formats.js";
import type {SplatImage} from "./picture.js";
import {DEFAULTS, type Footprint, project, type Settings} from "./project.js";
import type {View} from "./view.js";

type Size = Pick<View, "width" | "height">;

/** The pixels of the screen whose centres lie within centre ± extent. The upper bounds are exclusive. */
export function pixelBox([x, y]: Vector, {extent}: Ellipse, {width, height}: Size): Box {
  return [
    Math.max(0, Math.ceil(x - extent[0] - 0.5)),
    Math.max(0, Math.ceil(y - extent[1] - 0.5)),
    Math.min(width, Math.floor(x + extent[0] + 0.5)),
    Math.min(height, Math.floor(y + extent[1] + 0.5)),
  ];
}

export function projectCloud(cloud: Cloud, view: View, settings: Settings, units: Arithmetic): Footprint[] {
  const footprints: Footprint[] = [];
  for (let i = 0; i < splatCount(cloud); i++) {
    const footprint = project(splatOf(cloud, i), view, settings, units);
    if (footprint) footprints.push(footprint);
  }
  return footprints;
}

export function rasterize(footprints: readonly Footprint[], size: Size, format: Format): SplatImage {
  const {width, height} = size;
  const ellipses = footprints.map(({spread}) => format.store(spread));
  function forEachFragment(visit: (splat: Footprint, pixel: number, depth: number, conic: number) => void): void {
    for (const [i, splat] of footprints.entries()) {
      const {centre, slope, reach} = splat;
      const [x0, y0, x1, y1] = pixelBox(centre, ellipses[i], size);
      for (let y = y0; y < y1; y++) {
        for (let x = x0; x < x1; x++) {
          const dx = x + 0.5 - centre[0];
          const dy = y + 0.5 - centre[1];
          const conic = conicAt(ellipses[i], dx, dy);
          if (!(conic <= 1)) continue;
          const depth = centre[2] + Math.max(-reach, Math.min(reach, slope[0] * dx + slope[1] * dy));
          visit(splat, pixelIndex(size, x, y), depth, Math.max(0, conic));
        }
      }
    }
  }
  // #region accumulate
  // First, how deep does the nearest surface go at each pixel?
  const limit = new Float64Array(width * height).fill(Number.POSITIVE_INFINITY);
  forEachFragment(({slack}, pixel, depth) => {
    limit[pixel] = Math.min(limit[pixel], depth + slack);
  });
  // Then add up the weighted colours of that surface, and the weights.
  const values = new Float64Array(4 * width * height);
  forEachFragment(({gain, colour}, pixel, depth, conic) => {
    if (depth > limit[pixel]) return;
    const weight = gain * Math.exp(-0.5 * CUTOFF ** 2 * conic);
    for (let k = 0; k < 3; k++) values[4 * pixel + k] += weight * colour[k];
    values[4 * pixel + 3] += weight;
  });
  // Last, divide the one by the other.
  for (let i = 0; i < values.length; i += 4) {
    const weight = values[i + 3];
    if (weight > 0) for (let k = 0; k < 4; k++) values[i + k] /= weight;
  }
  // #endregion
  return {width, height, values};
}

export function renderSplats(cloud: Cloud, view: View, settings = DEFAULTS, format = REFERENCE): SplatImage {
  return rasterize(projectCloud(cloud, view, settings, format.units), view, format);
}
