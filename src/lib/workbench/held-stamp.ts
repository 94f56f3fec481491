import {InputError} from "../base/errors.js";
import {type Coverage, type GreyMap, storeCoverage} from "../base/grey-map.js";
import type {Configuration} from "../fidelity/configuration.js";
import {fracture} from "../geometry/fracture.js";
import {keepPrimitives, type Located, locate} from "../geometry/locate.js";
import {type Primitives, toShapes} from "../geometry/primitives.js";
import type {Shapes} from "../layout/shapes.js";
import {checkPrimitives, render} from "../raster/engine/render.js";
import {methodNamed} from "../raster/methods/index.js";
import type {Recording} from "../raster/recording/recording.js";

/** A configuration, and the shader that replaces its method's own. */
export interface Setup extends Configuration {
  readonly fragment?: string;
}

/** All that there is to draw of a stamp. The recording is of this stamp alone. */
export interface StampContent {
  readonly shapes: Shapes;
  readonly recording?: Recording;
}

/** Whether a setup asks for the true coverage itself, which the CPU works out from the shapes. */
export function isTruth({method, fragment}: Setup): boolean {
  return methodNamed(method).direct !== undefined && fragment === undefined;
}

/** A stamp that many methods will draw. It works out its exact coverage and each of its fractures once. */
export class HeldStamp {
  readonly shapes: Shapes;
  readonly recording?: Recording;
  private truth?: Coverage;
  private readonly fractures = new Map<boolean, Primitives>();
  private readonly trees = new Map<Primitives, Located>();

  constructor({shapes, recording}: StampContent) {
    this.shapes = {...shapes, left: 0, bottom: 0};
    this.recording = recording;
  }

  get exact(): Coverage {
    this.truth ??= render(this.shapes, {float: true});
    return this.truth;
  }

  primitives(merge: boolean): Primitives {
    const primitives = this.fractures.get(merge) ?? fracture(this.shapes, {merge});
    this.fractures.set(merge, primitives);
    return primitives;
  }

  located(merge: boolean): Located {
    const primitives = this.primitives(merge);
    const located = this.trees.get(primitives) ?? locate(primitives);
    this.trees.set(primitives, located);
    return located;
  }

  /** A stamp of one of this one's primitives, which every method gets as it is. */
  alone(merge: boolean, index: number): HeldStamp {
    const primitives = keepPrimitives(this.primitives(merge), [index]);
    const stamp = new HeldStamp({shapes: toShapes(primitives)});
    stamp.fractures.set(true, primitives).set(false, primitives);
    return stamp;
  }

  /** What a renderer takes to draw a setup. Throws if its method cannot draw this stamp. */
  input(setup: Setup): {primitives: Primitives; options: Setup & {recording?: Recording}} {
    const method = methodNamed(setup.method);
    if (method.accepts === "recording" && !this.recording) {
      throw new InputError("No recording shows this stamp. Drop a .npy or PNG of it, or of the whole layer.");
    }
    const primitives = this.primitives(setup.merge);
    checkPrimitives(method, primitives);
    return {primitives, options: {...setup, recording: this.recording}};
  }

  /** By the method's CPU model. */
  model(setup: Setup): Coverage {
    if (isTruth(setup)) return this.exact;
    const {primitives, options} = this.input(setup);
    return render(primitives, {...options, float: true});
  }
}

/** Coverage as a setup's output: in whole grey levels, if it asks for those. */
export function outputOf(coverage: Coverage, {rounded}: Setup): GreyMap {
  if (!rounded) return coverage;
  const levels = {...coverage, values: new Uint8Array(coverage.values.length)};
  storeCoverage(coverage.values, levels);
  return levels;
}
