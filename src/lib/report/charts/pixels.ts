// Where one configuration's errors lie: their histogram, and the surroundings of the worst pixel.
import * as Plot from "@observablehq/plot";
import {topLevel} from "../../base/grey-map.js";
import {exceeds, HISTOGRAM_BINS, MAJOR_ERROR, MINOR_ERROR} from "../../fidelity/compare.js";
import type {WorstPixel} from "../../fidelity/worst.js";
import {borderText, brief} from "../measures.js";
import {type ChartOptions, MAJOR_COLOUR, MINOR_COLOUR, WIDTH, withLegend} from "./parts.js";

type Pixel = {x: number; y: number};

const WITHIN_COLOUR = "#8d93a1";
const colourOf = (error: number) =>
  exceeds(error, MAJOR_ERROR) ? MAJOR_COLOUR : exceeds(error, MINOR_ERROR) ? MINOR_COLOUR : WITHIN_COLOUR;

/** Pixels by signed error, on a logarithmic scale so that a single one shows. Lines mark the minor and major limits. */
export function histogramChart(histogram: readonly number[], {width = WIDTH, tip}: ChartOptions = {}) {
  const middle = (HISTOGRAM_BINS.length - 1) / 2;
  const bins = HISTOGRAM_BINS.map((bin, i) => ({...bin, at: i - middle, pixels: histogram[i]}));
  const filled = bins.filter(({pixels}) => pixels > 0);
  const placeOf = (border: number) => (bins.find(({to}) => to === border)?.at as number) + 0.5;
  const reach = Math.max(placeOf(2 * MAJOR_ERROR), ...filled.map(({at}) => Math.abs(at) + 0.5));
  const borders = width < 480 ? [1 / 64, 1] : [1 / 256, 1 / 32, 1 / 4, 1, 4, 32];
  const ticks = new Map(borders.flatMap((size) => [-size, size]).map((size) => [placeOf(size), borderText(size)]));
  const decades = Math.ceil(Math.log10(Math.max(10, ...histogram)));
  const legend = [
    {text: "up to 0.5", colour: WITHIN_COLOUR, symbol: "square"},
    {text: "minor: up to 1", colour: MINOR_COLOUR, symbol: "square"},
    {text: "major: above 1", colour: MAJOR_COLOUR, symbol: "square"},
  ] as const;
  return withLegend(legend, {
    width,
    height: 210,
    x: {
      domain: [-reach, reach],
      ticks: [0, ...ticks.keys()].filter((at) => Math.abs(at) <= reach),
      tickFormat: (at: number) => ticks.get(at) ?? "0",
      label: "Rendered minus exact (grey levels)",
    },
    y: {
      type: "log",
      domain: [0.5, 10 ** decades],
      ticks: Array.from({length: decades + 1}, (_, i) => 10 ** i),
      tickFormat: "~s",
      grid: true,
      label: "Pixels",
      labelArrow: "none",
    },
    marks: [
      Plot.rect(filled, {
        x1: ({at}) => at - 0.46,
        x2: ({at}) => at + 0.46,
        y1: 0.5,
        y2: "pixels",
        fill: ({from, to}) => colourOf((from + to) / 2),
        ...(tip && {
          tip,
          title: ({from, to, pixels}) => `${borderText(from)} to ${borderText(to)}: ${brief(pixels)} pixels`,
        }),
      }),
      Plot.ruleX([-MAJOR_ERROR, -MINOR_ERROR, MINOR_ERROR, MAJOR_ERROR].map(placeOf), {
        strokeDasharray: "2 3",
        strokeOpacity: 0.6,
      }),
    ],
  });
}

/**
 * Exact coverage in grey, the primitives in blue and the worst pixel in a heavy frame. Errors of at least a fifth of
 * the worst are written in their pixels. A minor one is a dark red disc, and a major one a bright red square.
 */
export function cropChart({column, row, error: largest, crop}: WorstPixel, {width = 216}: ChartOptions = {}) {
  const {left, bottom, width: columns, height: rows} = crop;
  const side = (width - 2) / Math.max(columns, rows);
  const pixels = crop.errors.map((error, i) => {
    return {x: i % columns, y: rows - 1 - Math.floor(i / columns), error, exact: crop.exact[i]};
  });
  const square = (inset = 0) => ({x1: "x", y1: "y", x2: (p: Pixel) => p.x + 1, y2: (p: Pixel) => p.y + 1, inset});
  const having = (colour: string) => pixels.filter(({error}) => colourOf(error) === colour);
  const written = pixels.filter(
    ({error}) => Math.abs(error) >= Math.min(MINOR_ERROR, Math.max(0.005, Math.abs(largest) / 5)),
  );
  const number = (error: number) => error.toFixed(Math.abs(error) < 1 ? 2 : Math.abs(error) < 10 ? 1 : 0);
  // The picture's own border cuts the outlines off.
  const vertices = crop.outlines.flatMap((points, z) => [0, 2, 4, 6].map((i) => ({x: points[i], y: points[i + 1], z})));
  return {
    width: side * columns + 2,
    height: side * rows + 2,
    marginTop: 1,
    marginRight: 1,
    marginBottom: 1,
    marginLeft: 1,
    x: {domain: [0, columns], axis: null},
    y: {domain: [0, rows], axis: null},
    color: {type: "identity"},
    marks: [
      Plot.rect(pixels, {
        ...square(),
        fill: ({exact}) => grey(exact / topLevel(crop)),
        stroke: "#8884",
        strokeWidth: 0.5,
      }),
      Plot.rect(having(MINOR_COLOUR), {...square(0.5), fill: MINOR_COLOUR, rx: side / 2}),
      Plot.rect(having(MAJOR_COLOUR), {...square(0.5), fill: MAJOR_COLOUR}),
      Plot.line(vertices, {
        x: "x",
        y: "y",
        z: "z",
        curve: "linear-closed",
        stroke: "#2f6fde",
        strokeWidth: 0.8,
        strokeOpacity: 0.7,
      }),
      Plot.rect([{x: column - left, y: row - bottom}], {...square(), stroke: "black", strokeWidth: 2}),
      Plot.text(written, {
        x: ({x}) => x + 0.5,
        y: ({y}) => y + 0.5,
        text: ({error}) => number(error).replace(/\b0\./, ".").replace("-", "−"),
        fill: ({error}) => (exceeds(error, MINOR_ERROR) ? "white" : "black"),
        fontSize: side * 0.38,
      }),
    ],
  } satisfies Plot.PlotOptions;
}

/** Light enough at full coverage for black text. */
function grey(coverage: number): string {
  const value = Math.round(255 - 75 * coverage);
  return `rgb(${value},${value},${value})`;
}
