// What the workbench shows of a stamp. All of it goes into a link.
import {type Configuration, configurationOf} from "../fidelity/configuration.js";
import type {Point} from "../geometry/mask-place.js";
import {STAMP_HEIGHT, STAMP_WIDTH} from "../layout/grid.js";
import type {Optics} from "../optics/settings.js";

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
  /** The writer's grey levels, to which the method is rounded and in which all values are told. */
  readonly levels?: number;
  /** Those of the print overlay. */
  readonly optics: Optics;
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
  levels: undefined,
  optics: {},
  mode: "single",
  overlays: ["grid", "verify", "values"],
  swipe: 0.5,
  range: undefined,
  panel: "pixel",
  survey: true,
};

/** The stamp that holds a point of the whole window, and the point within it. */
export function stampHolding({x, y}: Point): Point & {column: number; row: number} {
  const [column, row] = [Math.floor(x / STAMP_WIDTH), Math.floor(y / STAMP_HEIGHT)];
  return {column, row, x: x - column * STAMP_WIDTH, y: y - row * STAMP_HEIGHT};
}
