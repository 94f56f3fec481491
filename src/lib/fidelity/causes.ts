// Why our figures differ from the published ones: each experiment changes one thing.

import {openSource} from "../geometry/source.js";
import {STAMP_HEIGHT, STAMP_WIDTH, stampAt} from "../layout/grid.js";
import {type PatternName, pattern} from "../layout/patterns/index.js";
import type {Shapes} from "../layout/shapes.js";
import {prepare, render} from "../raster/engine/render.js";
import type {Equalize} from "../raster/methods/parameters.js";
import {compare, exceeds, MAJOR_ERROR} from "./compare.js";
import {errorsByPiece, inFloat32, SCENE_NAMES, type Scene, sceneShapes, starErrors} from "./probes.js";
import type {Results, Row} from "./study/results.js";
import {addTallies, type Fidelity, fidelityOf, tallyOf} from "./tally.js";
import type {WorstPixel} from "./worst.js";

export interface Causes {
  /** The experiments that are studies of a pattern at other pixel sizes. */
  readonly studied: Results;
  /** `rect`, with its coordinates in float32. */
  readonly float32: Fidelity;
  /** `rect-mask` on many random cases of each scene. */
  readonly scenes: readonly {scene: Scene; cases: number; supersample: number; maxError: number}[];
  /** `trap-mask` at 4×4, in the pixel where a star's wedges meet. */
  readonly stars: readonly {wedges: number; cases: number; equalize: Equalize; rms: number; majorShare: number}[];
  /** The errors of the pieces in the worst pixel of `trap-mask` at 4×4 on `stress`. */
  readonly pieces: readonly number[];
}

function stampOf(name: PatternName, column: number, row: number): Shapes {
  const {layout, layer, grid} = pattern(name);
  return openSource(layout, {layer}).query(stampAt(grid, column, row));
}

function float32(): Causes["float32"] {
  const tallies = [0, 1].map((column) => {
    const shapes = stampOf("logic", column, 0);
    const primitives = prepare(shapes, {method: "rect"});
    const rendered = render({...primitives, rects: inFloat32(primitives.rects)}, {method: "rect", float: true});
    return tallyOf(compare(rendered, render(shapes, {float: true})), {fragments: 0, primitives: 0});
  });
  return fidelityOf(tallies.reduce((a, b) => addTallies(a, b)));
}

function scenes(side = 128): Causes["scenes"] {
  return SCENE_NAMES.flatMap((scene) => {
    const shapes = sceneShapes(scene, side);
    const exact = render(shapes, {float: true});
    return ([1, 2, 4] as const).map((supersample) => {
      const {maxError} = compare(render(shapes, {method: "rect-mask", supersample, float: true}), exact);
      return {scene, cases: side ** 2, supersample, maxError};
    });
  });
}

function stars(side = 20): Causes["stars"] {
  const schemes = ["published", "spread", "nested"] as const;
  const options = schemes.map((equalize) => ({method: "trap-mask", supersample: 4, equalize}) as const);
  return [4, 8, 16, 32, 64, 128].flatMap((wedges) =>
    starErrors(wedges, side, options).map((errors, i) => ({
      wedges,
      cases: errors.length,
      equalize: schemes[i],
      rms: Math.hypot(...errors) / Math.sqrt(errors.length),
      majorShare: errors.filter((error) => exceeds(error, MAJOR_ERROR)).length / errors.length,
    })),
  );
}

function pieces(measured: Row): number[] {
  const {column, row} = measured.worst as WorstPixel;
  const shapes = stampOf("stress", Math.floor(column / STAMP_WIDTH), Math.floor(row / STAMP_HEIGHT));
  return errorsByPiece(shapes, measured, column % STAMP_WIDTH, row % STAMP_HEIGHT);
}

/** Runs the experiments that are not studies. `apex` is a row of `stress`, measured in stamps of the usual size. */
export function findCauses(studied: Results, apex: Row): Causes {
  return {studied, float32: float32(), scenes: scenes(), stars: stars(), pieces: pieces(apex)};
}
