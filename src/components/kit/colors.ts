import {exceeds, MAJOR_ERROR, MINOR_ERROR} from "../../lib/fidelity/compare.js";

/** Each colour has one meaning. src/style/theme.css gives its value in light and dark, and a class for its words. */
export const COLOR = {
  ink: "var(--ink)",
  muted: "var(--muted)",
  rule: "var(--rule)",
  paper: "var(--paper)",
  /** Geometry: shapes, edges and outlines. */
  shape: "var(--shape)",
  /** A second shape, set against the first. */
  other: "var(--other)",
  /** The true value. */
  exact: "var(--exact)",
  /** What a method looks at or works out: samples, micropixels, table entries. */
  sample: "var(--sample)",
  /** A figure from a paper. */
  published: "var(--published)",
  minor: "var(--minor)",
  major: "var(--major)",
  /** The two signs of an error: too dark and too bright. */
  under: "var(--under)",
  over: "var(--over)",
} as const;

/** For series that have no meaning of their own. None is red. */
export const SERIES: readonly string[] = [1, 2, 3, 4, 5, 6, 7, 8].map((i) => `var(--series-${i})`);

/** Coverage as light, in both themes: empty is black and full is white. */
export function grey(coverage: number): string {
  const value = Math.round(255 * Math.max(0, Math.min(1, coverage)));
  return `rgb(${value},${value},${value})`;
}

/** The class of an error, in grey levels. It names both a colour and a CSS class. */
export function severity(error: number): "major" | "minor" | undefined {
  return exceeds(error, MAJOR_ERROR) ? "major" : exceeds(error, MINOR_ERROR) ? "minor" : undefined;
}

/** A canvas cannot read CSS variables. This gives a colour's value in the present theme, as rgb(…). */
export function resolveColor(color: string): string {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.color = color;
  const value = getComputedStyle(probe).color;
  probe.remove();
  return value;
}

/** Calls back when light turns to dark or back, printing included. */
export function onThemeChange(listener: () => void): void {
  for (const query of ["(prefers-color-scheme: dark)", "print"]) matchMedia(query).addEventListener("change", listener);
}
