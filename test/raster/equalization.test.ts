// Every test here is exhaustive over the places of an edge or a corner.
import {describe, expect, test} from "vitest";
import {cornerErrors, corners, quadrantMask} from "../../src/lib/fidelity/masks/corners.js";
import {cornerTradeOff, measureScheme} from "../../src/lib/fidelity/masks/schemes.js";
import {slopeErrors} from "../../src/lib/fidelity/masks/slopes.js";
import {shapesOf} from "../../src/lib/layout/shapes-of.js";
import {render} from "../../src/lib/raster/engine/render.js";
import {countLit, FULL} from "../../src/lib/raster/methods/shared/mask/bits.js";
import {edgeMasks} from "../../src/lib/raster/methods/shared/mask/edges.js";
import {CLUMPED, NESTED_POINTS} from "../../src/lib/raster/methods/shared/mask/points.js";
import {SHIPPED_SEARCH, searchPoints} from "../../src/lib/raster/methods/shared/mask/search.js";

const MEASURED = Object.fromEntries(
  ["clumped", "both-sides", "published", "nested", "corner"].map((scheme) => [scheme, measureScheme(scheme)]),
);
const STEPS = Array.from({length: 65}, (_, step) => step);

/** Renders some rectangles in each pixel of a grid, and gives each pixel's level. Pixel (i, j) holds `cell(i, j)`. */
function levels(side, options, cell) {
  const places = Array.from({length: side * side}, (_, i) => [i % side, side - 1 - Math.floor(i / side)]);
  const rects = places.flatMap(([i, j]) => cell(i, j).map((rect) => rect.map((c, k) => c + (k & 1 ? j : i))));
  const {values} = render(shapesOf(side, side, {rects}), {method: "rect-mask", ...options});
  return places.map(([i, j], at) => ({i, j, level: values[at]}));
}

const quadrant = (q, x, y) => [q & 1 ? x : 0, q & 2 ? y : 0, q & 1 ? 1 : x, q & 2 ? 1 : y];
const area = ([x0, y0, x1, y1]) => 64 * (x1 - x0) * (y1 - y0);
const most = (values) => values.reduce((a, b) => Math.max(a, b));

/** The worst rendered corner, of all four kinds, at every pair of these coordinates. */
function worstCorner(options, places) {
  const worstOf = (q) => {
    const rect = (i, j) => quadrant(q, places[i], places[j]);
    const found = levels(places.length, options, (i, j) => [rect(i, j)]);
    return most(found.map(({i, j, level}) => Math.abs(level - area(rect(i, j)))));
  };
  return most([0, 1, 2, 3].map(worstOf));
}

const GRID = STEPS.map((step) => step / 64);
/** Just to each side of where the rounding changes. */
const OFF_GRID = STEPS.slice(1).flatMap((step) => [(step - 0.5) / 64 - 2 ** -16, (step - 0.5) / 64]);
const darkest = (options, cell) => most(levels(65, options, cell).map(({level}) => 64 - level));
const transposed = (cell) => (i, j) => cell(i, j).map(([x0, y0, x1, y1]) => [y0, x0, y1, x1]);
const worstSeam = (options, cell) => Math.max(darkest(options, cell), darkest(options, transposed(cell)));
const sideBySide = (end, start) => [quadrant(0, end / 64, 1), quadrant(1, start / 64, 1)];
const tee = (below) => (i, j) =>
  [0, 1].map((q) => quadrant(below ? q : q + 2, i / 64, j / 64)).concat([quadrant(below ? 2 : 0, 1, j / 64)]);

describe.each([
  ["both-sides", {method: "rect-dither"}],
  ["published", {equalize: "published"}],
  ["nested", {equalize: "nested"}],
  ["corner", {equalize: "corner"}],
])("%s", (scheme, options) => {
  test("renders the corners and the seams that are measured from its tables", () => {
    const measured = MEASURED[scheme];
    expect(worstCorner(options, GRID)).toBe(measured.onGrid);
    expect(worstCorner(options, OFF_GRID)).toBeCloseTo(measured.anywhere, 2);
    expect(worstSeam(options, (i) => sideBySide(i, i))).toBe(measured.abutting);
    expect(worstSeam(options, (i, j) => sideBySide(Math.max(i, j), Math.min(i, j)))).toBe(measured.overlapping);
    expect(Math.max(worstSeam(options, tee(true)), worstSeam(options, tee(false)))).toBe(measured.tee);
  });

  test("lights as many micropixels as an edge has steps", () => {
    const {across, up} = edgeMasks(scheme);
    for (const span of [across, up]) {
      expect(STEPS.map((step) => countLit(span(0, step)))).toEqual(STEPS);
      expect(STEPS.map((step) => countLit(span(64 - step, 64)))).toEqual(STEPS);
    }
  });
});

// These figures came from a prototype written apart from this code.
test.each([
  ["clumped", 4.31, 0, 0],
  ["both-sides", 1.93, 4, 4],
  ["published", 1.93, 0, 3],
])("%s has a worst corner of %d, and seams of %i and %i", (scheme, anywhere, abutting, overlapping) => {
  expect(MEASURED[scheme]).toMatchObject({anywhere: expect.closeTo(anywhere, 2), abutting, overlapping});
});

test("nested masks only gain micropixels, and opposite edges are complements", () => {
  const {across, up} = edgeMasks("nested");
  for (const span of [across, up]) {
    for (const step of STEPS) {
      expect(span(0, step) ^ span(step, 64)).toBe(FULL);
      if (step > 0) expect(span(0, step - 1) & ~span(0, step)).toBe(0n);
    }
  }
});

test("nested has no corner error above 1.8 anywhere, and no seam", () => {
  const {anywhere, ...rest} = MEASURED.nested;
  expect(anywhere).toBeLessThanOrEqual(1.8);
  expect(rest).toMatchObject({abutting: 0, overlapping: 0, tee: 0, junction: 0, overlappingJunction: 0});
});

test("the search finds the points that ship, and knows their error", () => {
  const reports = [...searchPoints(SHIPPED_SEARCH)];
  expect(reports[0].error).toBe(cornerErrors(edgeMasks("clumped")).anywhere);
  expect(reports.at(-1).best).toEqual(NESTED_POINTS);
  expect(reports.at(-1).bestError).toBe(cornerErrors(edgeMasks("nested")).anywhere);
});

test("corner is within half a level on the grid, at the price of the smallest seam that there can be", () => {
  expect(MEASURED.corner).toMatchObject({onGrid: 0.5, abutting: 0, overlapping: 0, tee: 1, junction: 2});
  const [nested, corner] = ["nested", "corner"].map(edgeMasks);
  let wrong = 0;
  for (const [q, x, y] of corners()) {
    const [before, after] = [nested, corner].map((edges) => quadrantMask(edges, q, x, y));
    const mendable = Math.abs(countLit(before) - area(quadrant(q, x / 64, y / 64))) > 0.5;
    expect(countLit(before ^ after)).toBe(Number(mendable));
    if (q === 0) expect([0, 1, 2, 3].reduce((all, q) => all ^ quadrantMask(corner, q, x, y), 0n)).toBe(FULL);
    wrong += Number(mendable);
  }
  // Each place that needs mending has four wrong corners and four T-junctions, of which two at least must open.
  expect(MEASURED.corner.teeShare * 4 * 63 ** 2).toBeCloseTo(wrong / 2, 6);
});

test.each([NESTED_POINTS, CLUMPED])("corner tables have no seam only when they mend nothing", (points) => {
  const curve = [0.5, 0.75, 1, 4].map((tolerance) => ({tolerance, ...cornerTradeOff(points, tolerance)}));
  for (const [i, {tolerance, error, teeShare}] of curve.entries()) {
    expect(error).toBeLessThanOrEqual(tolerance);
    expect(teeShare).toBeGreaterThan(curve[i + 1]?.teeShare ?? -1);
  }
  expect(curve.at(-1).teeShare).toBe(0);
});

test("a sloped side that is cut between rows stays as good as an uncut one only if it is spread", () => {
  const worst = (equalize, cut) => most(slopeErrors(equalize, cut, 100).map(({maxError}) => maxError));
  // Half a level, and half of the table's step along its longest diagonal, with a little for the angle's.
  const bound = 0.75;
  expect(worst("published", "uncut")).toBeLessThan(bound);
  expect(worst("spread", "between rows")).toBeLessThan(bound);
  expect(worst("published", "between rows")).toBeGreaterThan(1.5);
});

test.each(["nested", "corner"])("trap-mask draws rectangles as rect-mask does under %s", (equalize) => {
  const cell = (i, j) => [quadrant((i + j) % 4, i / 64, j / 64)];
  expect(levels(65, {method: "trap-mask", equalize}, cell)).toEqual(levels(65, {equalize}, cell));
});

test("corner tables serve a trapezoid's vertical side", () => {
  const traps = Float64Array.from(STEPS.slice(1).flatMap((i) => [i, i + 0.37, 0.2, 3 + i / 64, 0.9, 3 + i / 64]));
  const stamp = {width: 4, height: 65, rects: new Float64Array(0), traps: traps.map((c) => Math.round(64 * c) / 64)};
  const {values} = render(stamp, {method: "trap-mask", equalize: "corner"});
  for (const i of STEPS.slice(1)) expect(Math.abs(values[4 * (64 - i) + 3] - (i * 24) / 64)).toBeLessThanOrEqual(0.5);
});
