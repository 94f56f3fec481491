// The lens against Hopkins' integrals for equal lines and spaces, which share no code with it.
import "../raster/debug-kernels.js";
import {expect, test} from "vitest";

const {aerialImage} = await import("../../src/lib/index.js");
const {stripeDose} = await import("../../src/lib/optics/edge.js");
const {lensOf} = await import("../../src/lib/optics/lens.js");

const RESOLUTION = 248 / 0.8;
const PLACES = [0, 1 / 16, 1 / 8, 3 / 16, 1 / 4, 3 / 8, 1 / 2];

/** The share of a disc source that gets two frequencies through the pupil: the overlap of three discs, chord by chord. */
function overlap(sigma, f, g) {
  if (sigma === 0) return Math.max(Math.abs(f), Math.abs(g)) < 1 ? 1 : 0;
  let area = 0;
  for (let y = sigma / 400; y < sigma; y += sigma / 200) {
    const [source, pupil] = [Math.sqrt(sigma ** 2 - y * y), Math.sqrt(1 - y * y)];
    area += Math.max(0, Math.min(source, pupil - f, pupil - g) - Math.max(-source, -pupil - f, -pupil - g));
  }
  return area / (100 * Math.PI * sigma);
}

/** The dose at shares of the pitch from a line's middle. `frequency` is in radii of the pupil. */
function hopkins(sigma, frequency, places) {
  const highest = Math.floor((1 + sigma) / frequency);
  const orders = Array.from({length: 2 * highest + 1}, (_, i) => i - highest).filter((n) => n === 0 || n % 2);
  const size = (n) => (n === 0 ? 0.5 : Math.sin((n * Math.PI) / 2) / (n * Math.PI));
  const terms = orders.flatMap((n) =>
    orders.map((m) => [n - m, size(n) * size(m) * overlap(sigma, n * frequency, m * frequency)]),
  );
  return places.map((x) => terms.reduce((sum, [beat, term]) => sum + term * Math.cos(2 * Math.PI * beat * x), 0));
}

/** All through the band, and closely where the first and the third order leave the pupil. */
function frequencies(sigma) {
  const rim = Array.from({length: 41}, (_, i) => 1 + ((i - 20.3) / 20) * Math.max(sigma, 0.001));
  const all = Array.from({length: 40}, (_, i) => 0.113 + i * 0.047);
  return [...all, ...rim, ...rim.map((f) => f / 3)].filter((f) => f > 0.1);
}

function worstError(sigma, periodic) {
  const lens = lensOf({sigma}, 0.075, periodic);
  const errors = frequencies(sigma).flatMap((frequency) => {
    const pitch = lens.resolution / frequency;
    const dose = stripeDose(lens, pitch, [[[-pitch / 4, pitch / 4, 1]]]);
    return hopkins(sigma, frequency, PLACES).map((truth, i) => Math.abs(dose(PLACES[i] * pitch, 0) - truth));
  });
  return Math.max(...errors);
}

test.each([0.04, 0.08, 0.15, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1])(
  "every pitch is within 0.01 of a clear field at σ %s",
  (sigma) => expect(worstError(sigma, false)).toBeLessThan(0.01),
);

test.each([0, 0.002, 0.02])("so it is in a periodic map at σ %s", (sigma) => {
  expect(worstError(sigma, true)).toBeLessThan(0.01);
});

test.each([
  [0.15, 346],
  [0.3, 282],
  [0.5, 288],
])("tiles of a grating keep that at σ %s and a pitch of %s nm", (sigma, pitch) => {
  // A period of 6 pixels fits no tile.
  const map = {width: 6, height: 1, values: Float32Array.of(1, 1, 1, 0, 0, 0)};
  const {values} = aerialImage(map, pitch / 6000, {sigma}, {periodic: true, oversample: 1});
  const truth = hopkins(sigma, RESOLUTION / pitch, [-1 / 6, 0, 1 / 6, 2 / 6, 3 / 6, 4 / 6]);
  expect(Math.max(...truth.map((dose, i) => Math.abs(values[i] - dose)))).toBeLessThan(0.01);
});
