// Fits the fast correction's table to some optics, by Gauss–Newton steps on the edge errors of a test pattern.
import {sceneOf} from "../../layout/requery.js";
import {Engine, widen} from "../../raster/engine/engine.js";
import {coverageOn, idealOn} from "./drawing.js";
import {errorsAt, placementError} from "./errors.js";
import {applyFilter, FILTER_RADIUS, filtered, ringSteps, TABLE_ROWS, TERMS, termsAt} from "./filter.js";
import type {Model} from "./model.js";
import {edgeDistances, type Plane, planeOf} from "./plane.js";
import {sampleTruth} from "./samples.js";
import {sensitivitiesOf} from "./sensitivities.js";
import {findSites, type Site} from "./sites.js";
import {marginsOf} from "./solve.js";
import {testPattern} from "./test-pattern.js";

/** The table is linear between this many evenly spaced greys, and its rows there are the unknowns. */
const KNOTS = 9;
const UNKNOWNS = KNOTS * TERMS;
const MOST_STEPS = 8;
const NO_OFFSET = [0, 0] as const;

/** The test pattern's coverage, which has the filter's radius more on every side than the plane that its sites lie in. */
interface Lesson {
  readonly drawn: Plane;
  readonly sites: readonly Site[];
}

/** A table, and what it makes of the test pattern. */
interface Attempt {
  readonly knots: Float64Array;
  readonly table: Float32Array;
  readonly plane: Plane;
  /** At each site, in nm. */
  readonly errors: Float32Array;
  /** The sum of their fourth powers, which heeds the largest more than squares would. */
  readonly cost: number;
}

/** Nothing if no table prints the test pattern better than plain coverage does. */
export function trainTable(model: Model): Float32Array | undefined {
  const lesson = lessonOf(model);
  const plain = attempt(model, lesson, new Float64Array(UNKNOWNS));
  let best = plain;
  for (let count = 0; count < MOST_STEPS; count++) {
    const next = improve(model, lesson, best);
    if (!next) break;
    best = next;
  }
  const worst = ({errors}: Attempt): number => errors.reduce((most, error) => Math.max(most, Math.abs(error)), 0);
  return worst(best) < worst(plain) ? best.table : undefined;
}

function lessonOf(model: Model): Lesson {
  const {grid, query} = sceneOf(testPattern(model.resolution), model.nm / 1000);
  const drawing = {engine: new Engine(), query, bias: 0};
  const margin = marginsOf(model).lit;
  const frame = widen(grid, margin);
  const distances = edgeDistances(planeOf(coverageOn(drawing, frame)));
  const box = [margin, margin, frame.width - margin, frame.height - margin] as const;
  const sites = findSites(model, sampleTruth(model, idealOn(drawing, model, frame).ideal, distances, box));
  return {
    drawn: planeOf(coverageOn(drawing, widen(frame, FILTER_RADIUS))),
    sites: sites.filter(({slope}) => slope !== 0),
  };
}

function attempt(model: Model, {drawn, sites}: Lesson, knots: Float64Array): Attempt {
  const table = tableOf(knots);
  const {plane} = applyFilter(table, drawn);
  const found = errorsAt(model, sites, [{plane, offset: NO_OFFSET}]);
  const errors = found.edge.map((_, site) => placementError(found, site));
  return {knots, table, plane, errors, cost: errors.reduce((sum, error) => sum + error ** 4, 0)};
}

/** A step cannot foresee which pixels will reach empty or full, so where it fails a shorter one is tried. */
function improve(model: Model, lesson: Lesson, now: Attempt): Attempt | undefined {
  const step = leastSquaresStep(derivativesAt(model, lesson, now), now.errors);
  for (const share of [1, 1 / 3, 1 / 9]) {
    const next = attempt(
      model,
      lesson,
      now.knots.map((value, i) => value + share * step[i]),
    );
    if (next.cost < now.cost) return next;
  }
  return undefined;
}

/** The knot at or below a row of the table, and the share of the way to the next. */
function knotOf(row: number): [knot: number, share: number] {
  const place = (row * (KNOTS - 1)) / (TABLE_ROWS - 1);
  const knot = Math.min(KNOTS - 2, Math.floor(place));
  return [knot, place - knot];
}

function tableOf(knots: Float64Array): Float32Array {
  return Float32Array.from({length: TABLE_ROWS * TERMS}, (_, i) => {
    const [knot, share] = knotOf(Math.floor(i / TERMS));
    const at = knot * TERMS + (i % TERMS);
    return (1 - share) * knots[at] + share * knots[at + TERMS];
  });
}

/** How each site's edge moves with each unknown. A pixel that the table pushes past empty or full does not move it. */
function derivativesAt(model: Model, {drawn, sites}: Lesson, {table, plane}: Attempt): Float64Array {
  const [rings, terms] = [ringSteps(drawn.width), new Float64Array(TERMS)];
  const inDrawn = (at: number): number =>
    (Math.floor(at / plane.width) + FILTER_RADIUS) * drawn.width + (at % plane.width) + FILTER_RADIUS;
  const free: number[] = [];
  for (let at = 0; at < plane.values.length; at++) {
    if (!termsAt(drawn.values, inDrawn(at), rings, terms)) continue;
    const value = filtered(table, drawn.values[inDrawn(at)], terms);
    if (value >= 0 && value <= 1) free.push(at);
  }
  const matrix = sensitivitiesOf(model, sites, [{plane, offset: NO_OFFSET, free: Int32Array.from(free)}]);
  const derivatives = new Float64Array(sites.length * UNKNOWNS);
  const byUnknown = new Float64Array(2 * TERMS);
  for (const [pixel, at] of free.entries()) {
    termsAt(drawn.values, inDrawn(at), rings, terms);
    const [knot, share] = knotOf(Math.round(drawn.values[inDrawn(at)] * (TABLE_ROWS - 1)));
    for (let i = 0; i < 2 * TERMS; i++) byUnknown[i] = (i < TERMS ? 1 - share : share) * terms[i % TERMS];
    // Empty and full get no offset, or the faintest edge nearby would move them.
    if (knot === 0) byUnknown[0] = 0;
    if (knot === KNOTS - 2) byUnknown[TERMS] = 0;
    for (let entry = matrix.starts[pixel]; entry < matrix.starts[pixel + 1]; entry++) {
      const first = matrix.sites[entry] * UNKNOWNS + knot * TERMS;
      for (let i = 0; i < 2 * TERMS; i++) derivatives[first + i] += matrix.effects[2 * entry] * byUnknown[i];
    }
  }
  return derivatives;
}

/** The change of the unknowns that best cancels the errors, when each is weighted by its own square. */
function leastSquaresStep(derivatives: Float64Array, errors: Float32Array): Float64Array {
  const [curvature, pull] = [new Float64Array(UNKNOWNS * UNKNOWNS), new Float64Array(UNKNOWNS)];
  for (const [site, error] of errors.entries()) {
    const first = site * UNKNOWNS;
    for (let i = 0; i < UNKNOWNS; i++) {
      const weighted = error * error * derivatives[first + i];
      if (weighted === 0) continue;
      pull[i] -= weighted * error;
      for (let j = 0; j < UNKNOWNS; j++) curvature[i * UNKNOWNS + j] += weighted * derivatives[first + j];
    }
  }
  // Gauss–Seidel sweeps, with a little damping for the unknowns that the pattern hardly tests.
  const damping = (1e-4 * pull.reduce((sum, _, i) => sum + curvature[i * UNKNOWNS + i], 0)) / UNKNOWNS || 1;
  const step = new Float64Array(UNKNOWNS);
  for (let sweep = 0; sweep < 200; sweep++) {
    for (let i = 0; i < UNKNOWNS; i++) {
      let left = pull[i] - damping * step[i];
      for (let j = 0; j < UNKNOWNS; j++) left -= curvature[i * UNKNOWNS + j] * step[j];
      step[i] += left / (curvature[i * UNKNOWNS + i] + damping);
    }
  }
  return step;
}
