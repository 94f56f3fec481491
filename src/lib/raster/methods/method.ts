import type {GreyMap} from "../../base/grey-map.js";
import type {Primitives, Trapezoid} from "../../geometry/primitives.js";
import type {Box} from "../../layout/grid.js";
import type {Shapes} from "../../layout/shapes.js";
import type {Kit, Target} from "../gl/kit.js";
import type {Parameter, Settings} from "./parameters.js";

/** A way to turn geometry into grey pixels. Controls, flags, sweeps, tables and contract tests all derive from this. */
export interface Method {
  readonly name: string;
  /** Its name in the thesis, if it is there. */
  readonly thesis?: string;
  readonly description: string;
  /** The notebook page that explains its errors. */
  readonly chapter: string;
  readonly parameters: readonly Parameter[];
  /** The geometry that it can draw. A method that accepts "recording" draws none: it plays `settings.recording` back. */
  readonly accepts: "rectangles" | "trapezoids" | "recording";
  /** Whether it counts an overlap twice, and so gets merged shapes unless told otherwise. */
  readonly disjoint: boolean;
  /** Sets every pixel of the target. */
  cpu(primitives: Primitives, settings: Settings, target: GreyMap): void;
  /** Renders the union of any shapes with no fracture. Such a method is always right under overlap. */
  direct?(shapes: Shapes, target: GreyMap): void;
  /** Gives what `cpu` would, straight from shapes that need no fracture. False if these do. */
  shortcut?(shapes: Shapes, merge: boolean, target: GreyMap): boolean;
  readonly gpu: GpuRenderer;
  /**
   * For methods made of micropixels, those of a box of whole pixels. Each sub-pixel (`supersample` to a pixel's side)
   * has two words, and sub-pixels run in rows from the box's bottom. Bit 8 × row + column of the 64, low word first, is
   * the micropixel at that row and column from the lower left.
   */
  micropixels?(primitives: Primitives, settings: Settings, box: Box): Uint32Array;
  /** How one primitive shades pixel (x, y). */
  explain(primitive: Trapezoid, x: number, y: number, settings: Settings): Explanation;
  cost(primitives: Primitives, settings: Settings): Cost;
}

export interface GpuRenderer {
  /** The fragment shader that decides the shade. The workbench shows it, and passes an edited one to `draw`. */
  readonly fragment: string;
  /** Draws a stamp into a new "r32f" target of coverage. As always in GL, its row 0 is the bottom row. */
  draw(kit: Kit, primitives: Primitives, settings: Settings, fragment: string): Target;
  /** Draws what `Method.micropixels` returns into a new "rg32ui" target. */
  micropixels?(kit: Kit, primitives: Primitives, settings: Settings, box: Box): Target;
}

export interface Explanation {
  /** What the primitive gives the pixel, 0 to 1. */
  readonly coverage: number;
  /** The method's debug value, such as a sub-case or a table index. */
  readonly debug: string;
  readonly steps: readonly Step[];
}

export interface Step {
  readonly label: string;
  /** A share of the pixel, 0 to 1. */
  readonly value?: number;
  /** 8×8 micropixels, as in `Method.micropixels`. */
  readonly mask?: readonly [low: number, high: number];
  /** x, y of each vertex, from the pixel's lower-left corner. */
  readonly polygon?: readonly number[];
}

export interface Cost {
  readonly tableBytes: number;
  /** Runs of the shading code for a stamp: one for each sub-pixel, or micropixel, that each primitive touches. */
  readonly fragments: number;
}
