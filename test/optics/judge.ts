// How pixels print against shapes, by Abbe's sum over points of the source, in float64 and with no fast transform.
// It imports nothing from src, so that it can judge the correction. The mask repeats with the side of one square tile.

/** Lengths are in nm. A `spot` takes the place of the lens. */
export interface Setup {
  pixel?: number;
  wavelength?: number;
  na?: number;
  sigma?: number;
  innerSigma?: number;
  defocus?: number;
  spot?: number;
}

/** Coverage from 0 to 1, top row first, on a grid that lies `offset` pixels to the left of and below the tile. */
export interface Exposed {
  values: ArrayLike<number>;
  offset?: readonly [number, number];
}

/** Complex numbers in rows. A series has the frequencies from −most to most along each side. */
interface Grid {
  size: number;
  re: Float64Array;
  im: Float64Array;
}

const gridOf = (size: number): Grid => ({size, re: new Float64Array(size ** 2), im: new Float64Array(size ** 2)});
const sinc = (x: number): number => (x === 0 ? 1 : Math.sin(Math.PI * x) / (Math.PI * x));
const range = (count: number, first = 0): number[] => Array.from({length: count}, (_, i) => first + i);

/** exp(2πi · to · from / period) for each pair, in a row for each `to`. */
function waves(to: readonly number[], from: readonly number[], period: number) {
  const angles = to.flatMap((a) => from.map((b) => (2 * Math.PI * a * b) / period));
  return {count: to.length, cos: Float64Array.from(angles, Math.cos), sin: Float64Array.from(angles, Math.sin)};
}

/** A plain Fourier sum along the rows, and then along the columns. Each half also turns the grid on its side. */
function fourierSum({size, ...given}: Grid, across: ReturnType<typeof waves>, up = across): Grid {
  let {re, im} = given;
  for (const {count, cos, sin} of [across, up]) {
    const lines = re.length / size;
    const [nextRe, nextIm] = [new Float64Array(count * lines), new Float64Array(count * lines)];
    for (let line = 0; line < lines; line++) {
      for (let to = 0; to < count; to++) {
        let real = 0;
        let imaginary = 0;
        for (let at = line * size, wave = to * size; wave < (to + 1) * size; at++, wave++) {
          real += re[at] * cos[wave] - im[at] * sin[wave];
          imaginary += re[at] * sin[wave] + im[at] * cos[wave];
        }
        nextRe[to * lines + line] = real;
        nextIm[to * lines + line] = imaginary;
      }
    }
    [re, im] = [nextRe, nextIm];
  }
  return {size: across.count, re, im};
}

function pixelSeries({values, offset = [0, 0]}: Exposed, side: number, orders: readonly number[]): Grid {
  const pixels = gridOf(side);
  for (let i = 0; i < side * side; i++) pixels.re[i] = values[(side - 1 - Math.floor(i / side)) * side + (i % side)];
  const [across, up] = offset.map((shift) => waves(orders, range(side, 0.5 - shift), -side));
  const series = fourierSum(pixels, across, up);
  const gain = (i: number) =>
    (sinc(orders[i % orders.length] / side) * sinc(orders[Math.floor(i / orders.length)] / side)) / side ** 2;
  return {
    ...series,
    re: series.re.map((value, i) => value * gain(i)),
    im: series.im.map((value, i) => value * gain(i)),
  };
}

/** Of polygons that do not overlap and run anticlockwise, each as x, y, x, y, …. Green's theorem gives a term for each edge. */
function polygonSeries(polygons: readonly (readonly number[])[], side: number, orders: readonly number[]): Grid {
  const series = gridOf(orders.length);
  for (const ring of polygons) {
    for (let at = 0; at < ring.length; at += 2) {
      const [x0, y0, x1, y1] = [0, 1, 2, 3].map((i) => ring[(at + i) % ring.length] / side);
      for (let i = 0; i < series.re.length; i++) {
        const j = orders[i % orders.length];
        const k = orders[Math.floor(i / orders.length)];
        if (j === 0 && k === 0) {
          series.re[i] += (x0 * y1 - x1 * y0) / 2;
          continue;
        }
        const size =
          ((j * (y1 - y0) - k * (x1 - x0)) * sinc(j * (x1 - x0) + k * (y1 - y0))) / (2 * Math.PI * (j * j + k * k));
        const angle = Math.PI * (j * (x0 + x1) + k * (y0 + y1));
        series.re[i] += size * Math.sin(angle);
        series.im[i] += size * Math.cos(angle);
      }
    }
  }
  return series;
}

/** Points on a sunflower's spiral, each with the same share of the source. */
function sourcePoints(count: number, inner: number, outer: number): number[][] {
  return range(outer === 0 ? 1 : count).map((i) => {
    const radius = Math.sqrt(inner ** 2 + ((outer ** 2 - inner ** 2) * (i + 0.5)) / count);
    return [Math.cos, Math.sin].map((part) => radius * part(i * Math.PI * (3 - Math.sqrt(5))));
  });
}

export class Judge {
  readonly #side: number;
  readonly #setup: Required<Omit<Setup, "spot">> & Setup;
  readonly #source: number[][];
  /** The pupil's radius, in cycles a tile. */
  readonly #pupil: number;
  readonly #orders: number[];

  /** `side` is the tile's, in pixels. */
  constructor(side: number, setup: Setup = {}, sourceCount = 60) {
    this.#side = side;
    this.#setup = {pixel: 100, wavelength: 248, na: 0.8, sigma: 0.5, innerSigma: 0, defocus: 0, ...setup};
    const {pixel, wavelength, na, sigma, innerSigma, spot} = this.#setup;
    this.#source = sourcePoints(sourceCount, innerSigma, sigma);
    this.#pupil = (side * pixel * na) / wavelength;
    const most = Math.ceil(spot ? (1.7 * side * pixel) / spot : (1 + sigma) * this.#pupil);
    this.#orders = range(2 * most + 1, -most);
  }

  shapes(polygons: readonly (readonly number[])[]): Dose {
    return this.#expose([polygonSeries(polygons, this.#side, this.#orders)]);
  }

  pixels(passes: readonly Exposed[]): Dose {
    return this.#expose(passes.map((pass) => pixelSeries(pass, this.#side, this.#orders)));
  }

  #expose(masks: readonly Grid[]): Dose {
    const {pixel, spot} = this.#setup;
    return new Dose(this.#side, pixel, spot ? this.#underSpot(masks, spot / pixel) : this.#throughLens(masks));
  }

  #underSpot(masks: readonly Grid[], width: number): Grid {
    const orders = this.#orders;
    const dose = gridOf(orders.length);
    for (let i = 0; i < dose.re.length; i++) {
      const frequency = Math.hypot(orders[i % orders.length], orders[Math.floor(i / orders.length)]) / this.#side;
      const gain = Math.exp(-((Math.PI * width * frequency) ** 2) / (4 * Math.LN2)) / masks.length;
      for (const {re, im} of masks) [dose.re[i], dose.im[i]] = [dose.re[i] + gain * re[i], dose.im[i] + gain * im[i]];
    }
    return dose;
  }

  /** Only the frequencies in the pupil are summed. They are moved to its middle, which changes no intensity. */
  #throughLens(masks: readonly Grid[]): Grid {
    const {wavelength, na, defocus} = this.#setup;
    const most = Math.ceil(this.#pupil + 0.5);
    const [passed, highest] = [range(2 * most + 1, -most), Math.ceil(2 * this.#pupil)];
    const places = range(2 * highest + 1);
    const toPlaces = waves(places, passed, places.length);
    const intensity = gridOf(places.length);
    const share = 1 / (masks.length * this.#source.length * places.length ** 2);
    for (const mask of masks) {
      for (const [sourceX, sourceY] of this.#source) {
        const field = gridOf(passed.length);
        for (let i = 0; i < field.re.length; i++) {
          const j = passed[i % passed.length] - Math.round(sourceX * this.#pupil);
          const k = passed[Math.floor(i / passed.length)] - Math.round(sourceY * this.#pupil);
          const squared = (j / this.#pupil + sourceX) ** 2 + (k / this.#pupil + sourceY) ** 2;
          if (squared > 1) continue;
          const phase = ((2 * Math.PI * defocus) / wavelength) * Math.sqrt(1 - na * na * squared);
          const from = (k - this.#orders[0]) * mask.size + j - this.#orders[0];
          field.re[i] = mask.re[from] * Math.cos(phase) - mask.im[from] * Math.sin(phase);
          field.im[i] = mask.re[from] * Math.sin(phase) + mask.im[from] * Math.cos(phase);
        }
        const {re, im} = fourierSum(field, toPlaces);
        for (let i = 0; i < re.length; i++) intensity.re[i] += share * (re[i] * re[i] + im[i] * im[i]);
      }
    }
    return fourierSum(intensity, waves(range(places.length, -highest), places, -places.length));
  }
}

/** Samples of a dose along a pixel's side, between which it is read by cubics. */
const FINE = 6;

/** The weights of the cubic through four samples, at `t` of the way from the second to the third. */
const cubic = (t: number): number[] => [
  (-t * (t - 1) * (t - 2)) / 6,
  ((t + 1) * (t - 1) * (t - 2)) / 2,
  (-(t + 1) * t * (t - 2)) / 2,
  ((t + 1) * t * (t - 1)) / 6,
];

export class Dose {
  readonly side: number;
  readonly pixel: number;
  readonly #samples: Grid;

  constructor(side: number, pixel: number, series: Grid) {
    [this.side, this.pixel] = [side, pixel];
    this.#samples = fourierSum(
      series,
      waves(range(FINE * side), range(series.size, (1 - series.size) / 2), FINE * side),
    );
  }

  /** In pixels from the tile's lower-left corner, and at least a pixel inside it. */
  at(x: number, y: number): number {
    const {size, re} = this.#samples;
    const across = cubic((x * FINE) % 1);
    const up = cubic((y * FINE) % 1);
    const first = (Math.floor(y * FINE) - 1) * size + Math.floor(x * FINE) - 1;
    let sum = 0;
    for (let i = 0; i < 16; i++) sum += up[i >> 2] * across[i & 3] * re[first + (i >> 2) * size + (i & 3)];
    return sum;
  }

  gradient(x: number, y: number): [number, number] {
    const step = 0.01;
    return [
      (this.at(x + step, y) - this.at(x - step, y)) / (2 * step),
      (this.at(x, y + step) - this.at(x, y - step)) / (2 * step),
    ];
  }

  /** How far from a point the threshold is crossed in a direction, within half a pixel either way. Otherwise NaN. */
  crossing(threshold: number, x: number, y: number, dx: number, dy: number): number {
    const prints = (t: number): boolean => this.at(x + t * dx, y + t * dy) > threshold;
    let [low, high] = [-0.5, 0.5];
    const first = prints(low);
    if (first === prints(high)) return Number.NaN;
    while (high - low > 1e-4) {
      const middle = (low + high) / 2;
      if (prints(middle) === first) low = middle;
      else high = middle;
    }
    return (low + high) / 2;
  }
}

export interface Verdict {
  /** Each point of the true edge that was measured, with the size of its error in nm. */
  sites: {x: number; y: number; error: number}[];
  maxError: number;
  /** The largest share of the true slope that is lost. */
  slopeLoss: number;
  /** Sites with no printed edge near, and points well away from the true edge that print wrongly. */
  defects: number;
}

/** Compares two doses, leaving out `border` pixels on each side of the tile. */
export function compareDoses(printed: Dose, truth: Dose, threshold: number, border = 2): Verdict {
  const verdict: Verdict = {sites: [], maxError: 0, slopeLoss: 0, defects: 0};
  const SPACING = 0.4;
  for (let y = border; y < truth.side - border; y += SPACING) {
    for (let x = border; x < truth.side - border; x += SPACING) {
      const excess = truth.at(x, y) - threshold;
      const [gx, gy] = truth.gradient(x, y);
      const steepness = Math.hypot(gx, gy);
      const isFar = Math.abs(excess) > Math.max(0.1, steepness / 2);
      if (isFar && excess * (printed.at(x, y) - threshold) < 0) verdict.defects++;
      if (Math.abs(excess) > (steepness * SPACING) / 2) continue;
      const [dx, dy] = [gx / steepness, gy / steepness];
      const toEdge = truth.crossing(threshold, x, y, dx, dy);
      const [siteX, siteY] = [x + toEdge * dx, y + toEdge * dy];
      const shift = printed.crossing(threshold, siteX, siteY, dx, dy);
      if (Number.isNaN(shift)) {
        verdict.defects++;
        continue;
      }
      const slope = Math.hypot(...printed.gradient(siteX + shift * dx, siteY + shift * dy));
      verdict.sites.push({x: siteX, y: siteY, error: Math.abs(shift) * truth.pixel});
      verdict.maxError = Math.max(verdict.maxError, Math.abs(shift) * truth.pixel);
      verdict.slopeLoss = Math.max(verdict.slopeLoss, 1 - slope / Math.hypot(...truth.gradient(siteX, siteY)));
    }
  }
  return verdict;
}
