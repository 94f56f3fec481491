import type {GreyMap} from "../../base/grey-map.js";
import type {Primitives, Trapezoid} from "../../geometry/primitives.js";
import type {Box} from "../../layout/grid.js";
import type {Shapes} from "../../layout/shapes.js";
import type {Kit, Target} from "../gl/kit.js";
import type {Parameter, Settings} from "./parameters.js";
import type {EdgeScheme} from "./shared/mask/edges.js";

/** What can be said of a method without running it. It is plain data, so results and workers can hold it. */
export interface MethodFacts {
  readonly name: string;
  readonly description?: string;
  readonly parameters: readonly Parameter[];
  /** The geometry that it can draw. Trapezoids include rectangles. */
  readonly accepts: "rectangles" | "trapezoids";
  /** Whether it counts an overlap twice, and so gets merged shapes unless told otherwise. */
  readonly disjoint: boolean;
  /** Of a user's method: the file that it came from, as the user named it. */
  readonly file?: string;
  /** Of that file and of those that it imports by a relative path. */
  readonly sha256?: string;
  /**
   * In a page, where a method is edited in place: a serial number that tells each version of its text from the last.
   */
  readonly revision?: number;
}

/** A way to turn geometry into grey pixels. Controls, flags, sweeps, tables and contract tests all derive from this. */
export interface Method extends MethodFacts {
  /** Adds each pixel's coverage, 0 to 1, into an array of zeros. Row 0 is the top row. */
  render(primitives: Primitives, settings: Settings, coverage: Float32Array): void;
  /** How one primitive shades pixel (x, y). */
  explain?(primitive: Trapezoid, x: number, y: number, settings: Settings): Partial<Explanation>;
  cost?(primitives: Primitives, settings: Settings): Partial<Cost>;
  /** GLSL that defines `float cover(Primitive primitive)`. */
  readonly shader?: string;
}

/** One of ours. It has everything that a method may have, and faster routes that are no part of the public contract. */
export interface BuiltInMethod extends Method {
  readonly description: string;
  /** Its name in the thesis, if it is there. */
  readonly thesis?: string;
  /** Whether it is there to measure others by. A study never prefers it to one that is not. */
  readonly baseline?: boolean;
  /** The notebook page that explains its errors. */
  readonly chapter: string;
  /** As `render`, but it sets every pixel, and writes grey levels if the target holds bytes. */
  paint(primitives: Primitives, settings: Settings, target: GreyMap): void;
  /** Renders the union of any shapes with no fracture. Such a method is always right under overlap. */
  direct?(shapes: Shapes, target: GreyMap): void;
  /** Gives what `paint` would, straight from shapes that need no fracture. False if these do. */
  shortcut?(shapes: Shapes, merge: boolean, target: GreyMap): boolean;
  readonly gpu: GpuRenderer;
  /**
   * For methods made of micropixels, those of a box of whole pixels. Each sub-pixel (`supersample` to a pixel's side)
   * has two words, and sub-pixels run in rows from the box's bottom. Bit 8 × row + column of the 64, low word first, is
   * the micropixel at that row and column from the lower left.
   */
  micropixels?(primitives: Primitives, settings: Settings, box: Box): Uint32Array;
  /** Of a method of micropixels that does not follow `--equalize`: the edge masks that it always uses. */
  readonly edgeScheme?: EdgeScheme;
  explain(primitive: Trapezoid, x: number, y: number, settings: Settings): Explanation;
  cost(primitives: Primitives, settings: Settings): Cost;
}

export interface GpuRenderer {
  /** The fragment shader that decides the shade. The workbench shows it, and passes an edited one to `draw`. */
  readonly fragment: string;
  /** Draws a stamp into a new "r32f" target of coverage. As always in GL, its row 0 is the bottom row. */
  draw(kit: Kit, primitives: Primitives, settings: Settings, fragment: string): Target;
  /** Draws what `BuiltInMethod.micropixels` returns into a new "rg32ui" target. */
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
  /** 8×8 micropixels, as in `BuiltInMethod.micropixels`. */
  readonly mask?: readonly [low: number, high: number];
  /** x, y of each vertex, from the pixel's lower-left corner. */
  readonly polygon?: readonly number[];
}

export interface Cost {
  readonly tableBytes: number;
  /** Runs of the shading code for a stamp: one for each sub-pixel, or micropixel, that each primitive touches. */
  readonly fragments: number;
  /** Arithmetic operations and table reads for a stamp. For our methods they are counted in the shader. */
  readonly operations?: number;
}
