// What the workbench shows of a stamp. All of it goes into a link.
import {type Configuration, configurationOf} from "../fidelity/configuration.js";

/** In a stamp's pixels, y up. */
export interface Point {
  readonly x: number;
  readonly y: number;
}

/** A primitive, as a point in it and its rank among those that hold the point. That outlasts a change of fracture. */
export interface Selection extends Point {
  readonly depth: number;
}

export const MODES = ["single", "side", "swipe", "error"] as const;
export const PANELS = ["pixel", "primitive", "shader", "own", "keys", "none"] as const;

/** What belongs to one stamp, and is left behind with it. */
export interface Spot {
  /** The middle of the view, and the CSS pixels in one of the stamp's. Undefined shows the whole stamp. */
  readonly camera?: Point & {readonly scale: number};
  /** The pixel that is explained. */
  readonly pin?: Point;
  readonly selection?: Selection;
  /** Whether only the selected primitive is drawn. */
  readonly hide: boolean;
}

export interface View extends Spot {
  readonly method: Configuration;
  readonly reference: Configuration;
  readonly mode: (typeof MODES)[number];
  readonly overlays: readonly string[];
  /** Where the swipe's divider stands, 0 to 1. */
  readonly swipe: number;
  /** The error at which the error map's colours are full. Undefined follows the largest error. */
  readonly range?: number;
  readonly panel: (typeof PANELS)[number];
  /** Whether the overview is being filled in. */
  readonly survey: boolean;
}

export const NO_SPOT: Spot = {camera: undefined, pin: undefined, selection: undefined, hide: false};

export const FIRST_VIEW: View = {
  ...NO_SPOT,
  method: configurationOf({method: "trap-mask"}),
  reference: configurationOf({method: "exact"}),
  mode: "single",
  overlays: ["grid", "verify", "values"],
  swipe: 0.5,
  range: undefined,
  panel: "pixel",
  survey: true,
};
