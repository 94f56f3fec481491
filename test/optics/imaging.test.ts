import {describe, expect, test} from "vitest";
import {seededRandom} from "../../src/lib/base/random.js";
import {aerialImage, fracture, printedContours, render, shapesOf} from "../../src/lib/index.js";
import {stripeDose} from "../../src/lib/optics/edge.js";
import {geometrySpectrum} from "../../src/lib/optics/geometry.js";
import {lensOf} from "../../src/lib/optics/lens.js";
import {binOf} from "../../src/lib/optics/spectrum.js";

const mapOf = (width, height, at) => ({
  width,
  height,
  values: Float32Array.from({length: width * height}, (_, i) => at(i % width, height - 1 - Math.floor(i / width))),
});
/** The bottom row of an image, as [x in pixels, dose]. */
const rowOf = ({width, values, oversample}) =>
  Array.from(values.subarray(-width), (dose, i) => [(i + 0.5) / oversample, dose]);
const worst = (row, truth) => Math.max(...row.map(([x, dose]) => Math.abs(dose - truth(x))));

describe("closed forms", () => {
  test("coherent lines and spaces with the first orders give (1/2 + (2/π) cos)²", () => {
    const map = mapOf(8, 2, (x) => x < 2 || x >= 6);
    const row = rowOf(aerialImage(map, 0.05, {sigma: 0}, {periodic: true, oversample: 16}));
    expect(worst(row, (x) => (0.5 + (2 / Math.PI) * Math.cos((2 * Math.PI * x) / 8)) ** 2)).toBeLessThan(1e-4);
    const dose = stripeDose(lensOf({sigma: 0}, 0.05, true), 8, [[[-2, 2, 1]]]);
    expect(dose(0, 0)).toBeCloseTo(1.2919, 4);
    expect(dose(2, 0)).toBeCloseTo(0.25, 4);
    expect((4 * Math.log(dose(1.99, 0) / dose(2.01, 0))) / 0.02).toBeCloseTo(8, 2);
  });

  test("a coherent knife edge has 0.25 at the edge, and overshoots to 1.187", () => {
    const image = aerialImage(
      mapOf(32, 1, (x) => x < 16),
      0.1,
      {sigma: 0},
      {oversample: 64},
    );
    const doses = rowOf(image).map(([, dose]) => dose);
    expect((doses[1023] + doses[1024]) / 2).toBeCloseTo(0.25, 3);
    expect(Math.max(...doses)).toBeCloseTo(1.187, 3);
    expect(image.threshold).toBeCloseTo(0.25, 6);
  });

  test.each([{}, {sigma: 1, na: 0.6}, {illumination: "quadrupole", defocus: 300}, {spot: 120}])(
    "a clear field gives 1 with %o",
    (optics) => {
      const {values} = aerialImage({width: 3, height: 2, values: new Uint8Array(6).fill(64)}, 0.1, optics);
      for (const dose of values) expect(dose).toBeCloseTo(1, 5);
    },
  );

  test.each([{sigma: 0}, {sigma: 0.5}, {sigma: 0.9, illumination: "annular"}, {sigma: 0.8, illumination: "dipole-x"}])(
    "a pitch has contrast only above λ/(NA(1+σ)) with %o",
    (optics) => {
      const contrast = (share) => {
        const pixel = (share * 0.248) / (0.8 * (1 + optics.sigma)) / 8;
        const map = mapOf(8, 2, (x) => x < 4);
        const {values} = aerialImage(map, pixel, optics, {periodic: true});
        return Math.max(...values) - Math.min(...values);
      };
      expect(contrast(0.999)).toBeLessThan(1e-6);
      expect(contrast(1.1)).toBeGreaterThan(0.01);
    },
  );

  test("a Gaussian spot's edge is the integral of the Gaussian", () => {
    const deviation = 2 / Math.sqrt(8 * Math.LN2);
    const integral = (x) => {
      let sum = 0;
      for (let t = x - 8 + 0.0005; t < 8; t += 0.001) sum += Math.exp(-((t / deviation) ** 2) / 2);
      return (sum * 0.001) / (deviation * Math.sqrt(2 * Math.PI));
    };
    const map = mapOf(16, 1, (x) => x < 8);
    expect(worst(rowOf(aerialImage(map, 0.1, {spot: 200}, {oversample: 1})), integral)).toBeLessThan(1e-4);
  });
});

// The reference is a direct sum over the grating's orders, with a sharp pupil and thousands of source points. The
// limit is the one that docs/optics.md states for our few points.
test.each([
  [{}, (r) => r < 0.5],
  [{defocus: 200}, (r) => r < 0.5],
  [{illumination: "annular", sigma: 0.9, innerSigma: 0.6, defocus: -100}, (r) => r > 0.6 && r < 0.9],
])("partially coherent gratings agree with a direct sum with %o", (optics, lit) => {
  const source = [];
  for (let u = -0.99; u < 1; u += 0.02)
    for (let v = -0.99; v < 1; v += 0.02) if (lit(Math.hypot(u, v))) source.push([u, v]);
  for (const pitch of [260, 350, 520, 900]) {
    const direct = (x) => {
      let sum = 0;
      for (const [u, v] of source) {
        let [re, im] = [0, 0];
        for (let n = -6; n <= 6; n++) {
          const sine = Math.hypot((n * 248) / pitch + 0.8 * u, 0.8 * v);
          if (sine > 0.8) continue;
          const size = n === 0 ? 0.5 : Math.sin((n * Math.PI) / 2) / (n * Math.PI);
          const phase = 2 * Math.PI * ((n * (x - 4)) / 16 + ((optics.defocus ?? 0) * Math.sqrt(1 - sine ** 2)) / 248);
          [re, im] = [re + size * Math.cos(phase), im + size * Math.sin(phase)];
        }
        sum += re ** 2 + im ** 2;
      }
      return sum / source.length;
    };
    const map = mapOf(16, 2, (x) => x < 8);
    const row = rowOf(aerialImage(map, pitch / 16_000, optics, {periodic: true, oversample: 1}));
    expect(worst(row.slice(4, 12), direct)).toBeLessThan(0.01);
  }
});

test("the true geometry's spectrum is the polygon's analytic Fourier transform", () => {
  const polygon = [3.3, 0.2, 29.1, 7.7, 17.4, 9.9, 21.6, 15.8, 0.4, 11.3];
  const spectrum = geometrySpectrum(fracture(shapesOf(32, 16, {polygons: [polygon]})), lensOf({}, 0.1));
  let error = 0;
  for (let j = -spectrum.columns; j <= spectrum.columns; j++) {
    for (let k = -spectrum.rows; k <= spectrum.rows; k++) {
      const [u, v] = [(2 * Math.PI * j) / 32, (2 * Math.PI * k) / 16];
      let [re, im] = [0, 0];
      for (let i = 0; i < polygon.length; i += 2) {
        const [x0, y0, x1, y1] = [0, 1, 2, 3].map((n) => polygon[(i + n) % polygon.length]);
        const half = (u * (x1 - x0) + v * (y1 - y0)) / 2;
        const size = ((u * (y1 - y0) - v * (x1 - x0)) * (half ? Math.sin(half) / half : 1)) / (u * u + v * v);
        const phase = (u * (x0 + x1) + v * (y0 + y1)) / 2;
        re += j || k ? size * Math.sin(phase) : (x0 * y1 - x1 * y0) / 2;
        im += j || k ? size * Math.cos(phase) : 0;
      }
      const bin = binOf(spectrum, j, k);
      error = Math.max(error, Math.hypot(spectrum.re[bin] - re / 512, spectrum.im[bin] - im / 512));
    }
  }
  expect(error).toBeLessThan(1e-6);
});

test.each([
  [{}, 0.002],
  [{sigma: 0}, 0.004],
  [{spot: 150}, 1e-6],
])("the borders of tiles do not show with %o", (optics, limit) => {
  const random = seededRandom(3);
  const cells = Array.from({length: 100 * 4}, () => random() < 0.5);
  const at = (x, y) => cells[((x >> 1) % 100) * 4 + (y >> 1)];
  // Two periods of a repeating map are cut into tiles at different places.
  const {values} = aerialImage(mapOf(600, 8, at), 0.1, optics, {periodic: true, oversample: 1});
  const shifted = aerialImage(
    mapOf(200, 8, (x, y) => at(x + 90, y)),
    0.1,
    optics,
    {periodic: true, oversample: 1},
  );
  const errors = shifted.values.map((dose, i) => Math.abs(dose - values[Math.floor(i / 200) * 600 + (i % 200) + 90]));
  expect(Math.max(...errors)).toBeLessThan(limit);
});

test("contours follow a ring, close at the border, and have the printed side on their left", () => {
  const dose = (x, y) =>
    x < 1.5 ? 1 : Math.cos((Math.hypot(x - 21.3, y - 20.1) - 8) / 2) * (Math.hypot(x - 21.3, y - 20.1) < 14);
  const image = {...mapOf(80, 80, (x, y) => dose((x + 0.5) / 2, (y + 0.5) / 2)), oversample: 2, threshold: 0.5};
  const contours = printedContours(image).map((flat) => {
    const points = Array.from({length: flat.length / 2}, (_, i) => [flat[2 * i] - 21.3, flat[2 * i + 1] - 20.1]);
    const area = points.reduce((sum, [x, y], i) => sum + (points.at(i - 1)[0] * y - points.at(i - 1)[1] * x) / 2, 0);
    return {area, radii: points.map((point) => Math.hypot(...point))};
  });
  expect(contours).toHaveLength(3);
  expect(contours[0].area).toBeCloseTo(1.5 * 40, -1);
  for (const [i, side] of [1, -1].entries()) {
    const radius = 8 + (side * 2 * Math.PI) / 3;
    expect(contours[i + 1].area / (Math.PI * radius ** 2)).toBeCloseTo(side, 2);
    for (const found of contours[i + 1].radii) expect(found).toBeCloseTo(radius, 3);
  }
});

test.each([
  [0.104, {}, /104 nm cannot sample these optics.*206\.7 nm.*at most 103\.33 nm/],
  [0.1, {wavelength: 193, na: 1.35}, /cannot sample/],
  [0.1, {spot: 80}, /cannot sample.*spot of 80 nm/],
  [0.0001, {}, /spread light over.*at least 0\.78 nm/],
  [0.1, {na: 1.2, immersion: 1}, /na must be above 0 and below/],
  [0.1, {sigma: Number.NaN}, /sigma must be from 0 to 1/],
  [0.1, {innerSigma: 0.2}, /annular/],
  [0.1, {NA: 0.5}, /no optical setting "NA"/],
])("pixels of %s µm are refused with %o", (pixel, optics, message) => {
  expect(() => aerialImage(render(shapesOf(4, 4, {})), pixel, optics)).toThrow(message);
});
