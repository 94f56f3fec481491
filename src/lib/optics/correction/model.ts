// All that the correction works out once for some optics and a pixel size.
import {thresholdOf} from "../edge.js";
import {type Lens, lensOf} from "../lens.js";
import type {Optics} from "../settings.js";
import {type IdealFilter, idealFilter} from "./ideal.js";
import {Imager} from "./imager.js";
import {kernelsOf} from "./kernels.js";

/** Lengths are in pixels. */
export interface Model {
  readonly lens: Lens;
  readonly nm: number;
  readonly resolution: number;
  readonly threshold: number;
  /** Images the writer's pixels. */
  readonly imager: Imager;
  /** Images ideal pixels, of which there are `idealScale` along a pixel's side. */
  readonly idealImager: Imager;
  readonly idealScale: number;
  readonly filter: IdealFilter;
  readonly tableBytes: number;
}

/** The shapes are drawn on a grid with at least this many pixels to λ/NA, whose own error is about a thousandth of a pixel. */
const FINE_PIXELS = 18;

const known = new Map<string, Model>();
const MOST_KNOWN = 4;

/** `pixel` is in µm. Refuses optics that the pixels cannot sample. */
export function modelOf(optics: Optics, pixel: number): Model {
  const lens = lensOf({...optics, passes: 1, correct: undefined}, pixel);
  const {settings, nm, resolution} = lens;
  const key = JSON.stringify([settings, nm]);
  const model = known.get(key);
  if (model) return model;
  // A lens passes nothing above half a cycle a pixel, or it would be refused. A spot passes 10⁻³ at this frequency.
  const band = (settings.model === "abbe" ? 1 + settings.sigma : 2.8) / resolution;
  const idealScale = Math.ceil(2 * band - 1e-6);
  const imager = new Imager(kernelsOf(settings, nm));
  const idealImager = idealScale === 1 ? imager : new Imager(kernelsOf(settings, nm / idealScale));
  const made = {
    lens,
    nm,
    resolution,
    threshold: thresholdOf(lens),
    imager,
    idealImager,
    tableBytes: [...new Set([imager, idealImager])].reduce((sum, {kernels}) => sum + kernels.table.byteLength, 0),
    idealScale,
    filter: idealFilter(Math.max(2, Math.ceil(FINE_PIXELS / resolution / idealScale)), band / idealScale),
  };
  if (known.size === MOST_KNOWN) known.delete([...known.keys()][0]);
  known.set(key, made);
  return made;
}
