import type {Coverage} from "../../base/grey-map.js";
import {seededRandom} from "../../base/random.js";
import {compare} from "../../fidelity/compare.js";
import {fracture} from "../../geometry/fracture.js";
import {primitiveCount} from "../../geometry/primitives.js";
import {flattenDisc} from "../../layout/query/discs.js";
import {shapesOf} from "../../layout/shapes-of.js";
import {render} from "../../raster/engine/render.js";
import {toRecords} from "../../raster/methods/shared/trapezoid/records.js";
import {countFragments} from "../../raster/methods/shared/trapezoid/trap.js";
import {DISC_SHADERS, type Disc, type DiscShader, drawDisc, FITS, type Fit, polygonOf} from "./discs.js";

/** Means for one disc. A fragment is one pixel that one primitive touches. */
interface Cost {
  readonly primitives: number;
  readonly bytes: number;
  readonly fragments: number;
}

export interface DiscErrors extends Cost {
  readonly radius: number;
  /** "reader" is the polygon that a circle in a layout file becomes. */
  readonly way: DiscShader | Fit | "reader";
  readonly sides?: number;
  /** Against the exact disc, in grey levels. */
  readonly maxError: number;
}

type Drawn = Cost & {readonly map: Coverage};

function drawPolygon(points: number[], side: number): Drawn {
  const shapes = shapesOf(side, side, {polygons: [points]});
  const pieces = fracture(shapes, {merge: false});
  const cost = {primitives: primitiveCount(pieces), bytes: toRecords(pieces).numbers.byteLength};
  return {map: render(shapes, {float: true}), ...cost, fragments: countFragments(pieces)};
}

function readersPolygon({x, y, radius}: Disc, side: number): number[] {
  const points: number[] = [];
  flattenDisc([x, y, radius, 0, 0], 1, [0, 0, side, side], (...vertex) => points.push(...vertex));
  return points;
}

/** Every way to draw a disc of one radius, over some seeded places within a pixel. */
export function sweepDisc(radius: number, sideCounts: readonly number[], places: number): DiscErrors[] {
  const random = seededRandom(1);
  const middle = Math.ceil(radius * 1.1) + 1;
  const side = 2 * middle + 1;
  const discs = Array.from({length: places}, (): Disc => ({x: middle + random(), y: middle + random(), radius}));
  const truths = discs.map((disc) => drawDisc(disc, side, "exact"));
  function measure(way: DiscErrors["way"], sides: number | undefined, draw: (disc: Disc) => Drawn): DiscErrors {
    const drawn = discs.map(draw);
    const mean = (key: keyof Cost): number => drawn.reduce((sum, cost) => sum + cost[key], 0) / places;
    const maxError = Math.max(...drawn.map(({map}, i) => compare(map, truths[i]).maxError));
    return {
      radius,
      way,
      sides,
      maxError,
      primitives: mean("primitives"),
      bytes: mean("bytes"),
      fragments: mean("fragments"),
    };
  }
  const shaders = (Object.keys(DISC_SHADERS) as DiscShader[]).map((shader) =>
    measure(shader, undefined, (disc) => {
      const fragments = truths[discs.indexOf(disc)].values.filter(Boolean).length;
      return {map: drawDisc(disc, side, shader), primitives: 1, bytes: 3 * Int32Array.BYTES_PER_ELEMENT, fragments};
    }),
  );
  const polygons = FITS.flatMap((fit) =>
    sideCounts.map((sides) => measure(fit, sides, (disc) => drawPolygon(polygonOf(disc, sides, fit), side))),
  );
  const sides = readersPolygon(discs[0], side).length / 2;
  return [...shaders, ...polygons, measure("reader", sides, (disc) => drawPolygon(readersPolygon(disc, side), side))];
}
