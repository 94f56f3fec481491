/** The 97.5% point of Student's t. Past the listed values, Fisher's expansion about the normal's is within 0.001. */
export function studentT(degrees: number): number {
  if (degrees <= 4) return [12.7062, 4.3027, 3.1824, 2.7764][degrees - 1];
  const z = 1.959964;
  const terms = [
    z,
    (z ** 3 + z) / 4,
    (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
    (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
    (79 * z ** 9 + 776 * z ** 7 + 1482 * z ** 5 - 1920 * z ** 3 - 945 * z) / 92160,
  ];
  return terms.reduce((sum, term, k) => sum + term / degrees ** k, 0);
}

/**
 * Half the width of the 95% interval for a mean, from n ≥ 2 values drawn without replacement. It shrinks to nothing as
 * the `fraction` of the population that was drawn nears 1.
 */
export function halfInterval(n: number, sum: number, squares: number, fraction: number): number {
  const variance = Math.max(0, squares - (sum * sum) / n) / (n - 1);
  return studentT(n - 1) * Math.sqrt((variance / n) * (1 - fraction));
}

/** With 95% confidence, at most this share of a population exceeds the largest of n draws, whatever its distribution. */
export function shareBeyondMaximum(n: number): number {
  return 1 - 0.05 ** (1 / n);
}

export interface PowerLaw {
  /** y ≈ factor · x^slope */
  readonly slope: number;
  readonly factor: number;
  /** The part of the variance of log y that the line explains. */
  readonly r2: number;
}

/** The least-squares line through points on log–log axes. It needs positive points at two or more values of x. */
export function fitPowerLaw(points: readonly (readonly [x: number, y: number])[]): PowerLaw | undefined {
  const logs = points.filter(([x, y]) => x > 0 && y > 0).map(([x, y]) => [Math.log(x), Math.log(y)]);
  if (new Set(logs.map(([x]) => x)).size < 2) return undefined;
  const mean = (term: (point: number[]) => number) => logs.reduce((sum, point) => sum + term(point), 0) / logs.length;
  const [mx, my] = [mean(([x]) => x), mean(([, y]) => y)];
  const [xx, yy] = [mean(([x]) => (x - mx) ** 2), mean(([, y]) => (y - my) ** 2)];
  const xy = mean(([x, y]) => (x - mx) * (y - my));
  const slope = xy / xx;
  return {slope, factor: Math.exp(my - slope * mx), r2: yy === 0 ? 1 : (xy * xy) / (xx * yy)};
}
