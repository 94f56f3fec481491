// What a stamp's pixels come from: a method with its settings, or a recording. Nothing else need tell the two apart.
import type {GreyMap} from "../../base/grey-map.js";
import type {Primitives, Trapezoid} from "../../geometry/primitives.js";
import type {Box, Grid} from "../../layout/grid.js";
import type {Shapes} from "../../layout/shapes.js";
import type {Kit, Target} from "../gl/kit.js";
import type {MethodDefinition} from "../methods/define.js";
import type {Cost, Explanation, Method, MethodFacts} from "../methods/method.js";
import type {ParameterValue, Settings} from "../methods/parameters.js";
import type {Recording} from "../recording/recording.js";
import type {Stamp} from "./stamp.js";

/** A method and its parameters. Those that the method does not have are ignored. */
export interface RenderOptions extends Partial<Settings> {
  /** The name of one of ours, or a method of your own. Default: "exact". */
  readonly method?: string | Method | MethodDefinition;
  /** Whether to remove overlap first. Default: only for methods that would count it twice. `exact` always does. */
  readonly merge?: boolean;
  /** What the method "recorded" plays back. */
  readonly recording?: Recording;
  /** Float32 coverage 0..1 rather than grey levels 0..64. */
  readonly float?: boolean;
  /** Rounds to this many grey levels, empty and full included. With `float`, coverage is rounded to them. */
  readonly levels?: number;
}

/** What a source lacks is absent, and never stands as zero. */
export interface PixelSource {
  readonly facts: MethodFacts & {readonly thesis?: string; readonly chapter?: string};
  /** The value of each of its parameters. */
  readonly settings: Readonly<Record<string, ParameterValue>>;
  /** Whether it gets merged shapes. */
  readonly merge: boolean;
  /** Whether its pixels are made from the shapes. If not, a stamp with no shapes may still hold some. */
  readonly fromShapes: boolean;
  /** Whether it is the true union, which needs no fracture and gives the same pixels however a window is cut. */
  readonly isExact: boolean;
  /** The part of the window that a recording covers. Absent for a method. */
  readonly extent?: Box;
  /** Of a recording of several passes: the source of each. */
  readonly passes?: readonly PixelSource[];
  /** How many values a pixel can take, where that is few. */
  readonly distinctValues?: number;
  /** Why it cannot draw a stamp, if it cannot. */
  refusal(stamp: Stamp): string | undefined;
  /** Sets every pixel, on the CPU. The target's array decides between grey levels and coverage. */
  paint(stamp: Stamp, target: GreyMap): void;
  readonly shader?: SourceShader;
  /** As `BuiltInMethod.micropixels`. */
  micropixels?(primitives: Primitives, box: Box): Uint32Array;
  explain?(primitive: Trapezoid, x: number, y: number): Explanation;
  cost(primitives: Primitives): Partial<Cost>;
}

/** As a method's `GpuRenderer`, with the settings filled in. */
export interface SourceShader {
  /** Whether the user wrote it, and so is the one to hear that it does not compile. */
  readonly isOwn?: boolean;
  readonly fragment: string;
  draw(kit: Kit, stamp: Stamp, fragment: string): Target;
  micropixels?(kit: Kit, stamp: Stamp, box: Box): Target;
}

/** The shapes that touch a block of pixels, as from `Source.query`. */
export interface Query {
  (grid: Grid): Shapes;
  /** Their exact coverage, as from `Source.cover`. Where it is given, `exact` on the CPU takes that and no shapes. */
  readonly cover?: (grid: Grid, target: GreyMap) => void;
  /** How many they are, as from `Source.count`, which may stop once it is past `most`. */
  readonly count?: (grid: Grid, most: number) => number;
}
