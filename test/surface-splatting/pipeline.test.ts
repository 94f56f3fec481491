import {describe, expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {falseContrast, minifiedPixels} from "../../src/lib/chapters/surface-splatting/aliasing.js";
import {FLOAT64} from "../../src/lib/chapters/surface-splatting/arithmetic.js";
import {conicAt, isClosed, spreadOf} from "../../src/lib/chapters/surface-splatting/ellipse.js";
import {
  angleOfBits,
  axesFormat,
  CHIP,
  conicFormat,
  REFERENCE,
  SINGLE,
} from "../../src/lib/chapters/surface-splatting/formats.js";
import {ball, checkerboard, knot} from "../../src/lib/chapters/surface-splatting/models.js";
import {pictureError} from "../../src/lib/chapters/surface-splatting/picture.js";
import {DEFAULTS, project} from "../../src/lib/chapters/surface-splatting/project.js";
import {pixelBox, projectCloud, renderSplats} from "../../src/lib/chapters/surface-splatting/render.js";
import {orbit} from "../../src/lib/chapters/surface-splatting/view.js";
import {BARELY_VISIBLE, COLOUR, cloudOf, INVISIBLE, plainFloor} from "./scenes.js";

const FORMATS = Object.entries({
  REFERENCE,
  SINGLE,
  CHIP,
  coarse: axesFormat(1, angleOfBits(3)),
  conic: conicFormat(13),
});
const front = orbit({width: 32, height: 32, yaw: 0, pitch: 0, ambient: 1});
const pixelAt = ({values, width, height}, x, y) => [...values.slice(4 * ((height - 1 - y) * width + x)).slice(0, 4)];

function onScreen(view, point) {
  const apply = (matrix, [x, y, z]) => matrix.map(([a, b, c, d]) => a * x + b * y + c * z + d);
  const [x, y, depth] = apply(view.screen, apply(view.world, point));
  return [x / depth, y / depth];
}

test("a small splat's rim lands on its ellipse, under a matrix that stretches and shears", () => {
  const world = [
    [2, 0.7, 0, 0.1],
    [0, 0.5, 0.3, -0.2],
    [0.4, 0, 1.5, 0.3],
  ];
  const view = {...orbit({width: 4000, height: 3000, yaw: 0, pitch: 0}), world};
  const splat = {centre: [0.3, 0.4, -0.2], u: [2e-5, 1e-5, 1e-5], v: [-1e-5, 3e-5, 5e-6], colour: COLOUR};
  const {centre, spread} = project(splat, view, {...DEFAULTS, filter: 0}, FLOAT64);
  for (let angle = 0; angle < 7; angle++) {
    const rim = splat.centre.map((c, k) => c + 2 * (splat.u[k] * Math.cos(angle) + splat.v[k] * Math.sin(angle)));
    const [x, y] = onScreen(view, rim);
    expect(conicAt(REFERENCE.store(spread), x - centre[0], y - centre[1])).toBeCloseTo(1, 3);
  }
});

test("light follows Lambert's law, and a back face is culled unless both sides are drawn", () => {
  const view = {...front, ambient: 0.25, light: [0.8, 0, 0.6]};
  const back = {centre: [0, 0, 0], u: [0, 0.1, 0], v: [0.2, 0, 0], colour: [1, 1, 1]};
  expect(project({...back, u: back.v, v: back.u}, view, DEFAULTS, FLOAT64).colour[0]).toBeCloseTo(0.7, 12);
  expect(project(back, view, DEFAULTS, FLOAT64)).toBeUndefined();
  expect(project(back, view, {...DEFAULTS, cull: false}, FLOAT64).colour[0]).toBeCloseTo(0.7, 12);
});

test("culling keeps what lies before a sphere's horizon", () => {
  const seen = projectCloud(ball(), orbit({width: 9, height: 9, yaw: 10, pitch: 20}), DEFAULTS, FLOAT64);
  const all = projectCloud(
    ball(),
    orbit({width: 9, height: 9, yaw: 10, pitch: 20}),
    {...DEFAULTS, cull: false},
    FLOAT64,
  );
  // The horizon lies at the depth d − 1/d.
  expect(seen.length).toBe(all.filter(({centre}) => centre[2] < 3.2 - 1 / 3.2).length);
  expect(seen.length).toBeGreaterThan(500);
});

test.each(FORMATS)("%s: every pixel inside an ellipse lies inside its box", (_, format) => {
  const random = seededRandom(3);
  const size = {width: 64, height: 64};
  let [inside, outside] = [0, 0];
  for (let i = 0; i < 400; i++) {
    const tangent = (length) => [length * (random() - 0.5), length * (random() - 0.5)];
    const [u, v] = [tangent(40 * random() ** 3), tangent(40 * random() ** 3)];
    const ellipse = format.store(spreadOf(u, v, i % 2 ? 0.25 : 0, format.units));
    if (!isClosed(ellipse)) continue;
    const centre = [80 * random() - 8, 80 * random() - 8];
    const [x0, y0, x1, y1] = pixelBox(centre, ellipse, size);
    for (let y = 0; y < 64; y++) {
      for (let x = 0; x < 64; x++) {
        if (conicAt(ellipse, x + 0.5 - centre[0], y + 0.5 - centre[1]) > 1) continue;
        if (x >= x0 && x < x1 && y >= y0 && y < y1) inside++;
        else outside++;
      }
    }
  }
  expect(outside).toBe(0);
  expect(inside).toBeGreaterThan(10_000);
});

describe.each(FORMATS.filter(([name]) => name !== "coarse"))("%s", (_, format) => {
  test.each([
    [90, 0.7, 0.25],
    [35, 3, 0.25],
    [35, 3, 0],
    [6, 1, 0.25],
    [50, 0.1, 0.25],
  ])("a floor of one colour has that colour and no holes: pitch %i°, zoom %d, filter %d", (pitch, zoom, filter) => {
    const view = orbit({width: 64, height: 64, yaw: 17, pitch, zoom, ambient: 1});
    const {values} = renderSplats(plainFloor(), view, {...DEFAULTS, filter}, format);
    const corners = [-0.98, -0.98, -0.98, 0.98, 0.98, 0.98, 0.98, -0.98];
    const outline = [0, 2, 4, 6].map((i) => onScreen(view, [corners[i], 0, corners[i + 1]]));
    const isInside = (x, y) =>
      outline.every(
        ([ax, ay], i) => (outline[(i + 1) % 4][0] - ax) * (y - ay) > (outline[(i + 1) % 4][1] - ay) * (x - ax),
      );
    let [inside, worst] = [0, 0];
    for (let pixel = 0; pixel < 64 * 64; pixel++) {
      const onFloor = isInside((pixel % 64) + 0.5, 63.5 - Math.floor(pixel / 64));
      if (onFloor) inside++;
      if (!onFloor && values[4 * pixel + 3] === 0) continue;
      worst = Math.max(worst, ...[...COLOUR, 1].map((value, k) => Math.abs(values[4 * pixel + k] - value)));
    }
    expect(inside).toBeGreaterThan(15);
    expect(worst).toBeLessThan(1e-12);
  });

  test("splats that are edge-on, of no size or behind the camera give no NaN", () => {
    for (const settings of [DEFAULTS, {filter: 0, tolerance: 0, cull: false}]) {
      for (const [name, splat] of Object.entries(INVISIBLE)) {
        expect(projectCloud(cloudOf(splat), front, settings, format.units), name).toEqual([]);
      }
      for (const [name, splat] of Object.entries(BARELY_VISIBLE)) {
        const cloud = cloudOf(splat, ...Object.values(INVISIBLE));
        const {values} = renderSplats(cloud, front, {...settings, cull: false}, format);
        expect(values.every(Number.isFinite), name).toBe(true);
        if (settings.filter > 0) expect(values.includes(1), name).toBe(true);
      }
    }
  });
});

test("splats within the tolerance blend by their Gaussians, and one behind it is hidden, in either order", () => {
  const disc = (x, z, red) => ({centre: [x, 0, z], u: [0.25, 0, 0], v: [0, 0.25, 0], colour: [red, 0, 0]});
  const redOf = (...splats) => pixelAt(renderSplats(cloudOf(...splats), front, {...DEFAULTS, filter: 0}), 16, 16)[0];
  const x = 0.5 / (onScreen(front, [1, 0, 0])[0] - 16);
  const [own, other] = [x, x - 0.25].map((offset) => Math.exp(-0.5 * (offset / 0.25) ** 2));
  expect(redOf(disc(0, 0, 1), disc(0.25, 0, 0))).toBeCloseTo(own / (own + other), 6);
  // A radius is 0.5.
  expect(redOf(disc(0, 0, 1), disc(0, -0.49, 0))).toBeLessThan(0.51);
  expect(redOf(disc(0, 0, 1), disc(0, -0.51, 0))).toBe(1);
  expect(redOf(disc(0, -0.51, 0), disc(0, 0, 1))).toBe(1);
});

test("the prefilter turns squares smaller than a pixel to grey", () => {
  const view = orbit({width: 82, height: 54, yaw: 12, pitch: 19, distance: 1.45, zoom: 0.9, ambient: 1});
  const pixels = minifiedPixels(view, 40);
  const contrast = (filter) => falseContrast(renderSplats(checkerboard(40), view, {...DEFAULTS, filter}), pixels);
  expect(pixels.length).toBeGreaterThan(300);
  expect(contrast(0)).toBeGreaterThan(50);
  // A Gaussian of variance f passes exp(−2π² f ν²) of a frequency ν, and here ν is above half a cycle a pixel.
  expect(contrast(0.25) / contrast(0)).toBeLessThan(Math.exp(-2 * Math.PI ** 2 * 0.25 * 0.5 ** 2));
});

test("float32 changes next to nothing, and the chip's format less than half a step on average", () => {
  const view = orbit({width: 96, height: 96, yaw: 40, pitch: 10});
  const [reference, single, chip] = [REFERENCE, SINGLE, CHIP].map((f) => renderSplats(knot(10), view, DEFAULTS, f));
  expect(pictureError([single, reference]).meanError).toBeLessThan(0.001);
  expect(pictureError([chip, reference]).meanError).toBeGreaterThan(0.01);
  expect(pictureError([chip, reference]).meanError).toBeLessThan(0.5);
});
