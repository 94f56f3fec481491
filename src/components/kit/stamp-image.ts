// A stamp as bitmaps, made once so that panning and zooming only copy them.
import {rgb} from "d3";
import {type GreyMap, LEVELS} from "../../lib/base/grey-map.js";
import {levelScale, MINOR_ERROR} from "../../lib/fidelity/compare.js";
import {resolveColor, severity} from "./colors.js";

/** The stamp at full size, then at a half, a quarter and so on. */
export type Pyramid = OffscreenCanvas[];

/** Shades in 64ths and, if it is an error map, errors in the map's levels. Rows run from the top. */
export interface Level {
  readonly width: number;
  readonly height: number;
  readonly shades: Float32Array;
  readonly errors?: Float32Array;
}

/** Colours one level. Its pixels start as opaque white. */
export type Painter = (data: Uint8ClampedArray, level: Level) => void;

/** Coverage in grey or, given a reference, the signed error over a ghost of the geometry. */
export function paintStamp(map: GreyMap, reference?: GreyMap, paint = reference ? errorPainter() : paintGrey): Pyramid {
  const {width, height} = map;
  const shades = inLevels(reference ?? map, {});
  const truth = reference && (map.levels ? inLevels(reference, map) : shades);
  const errors = truth && inLevels(map, map).map((level, i) => level - truth[i]);
  const pyramid: Pyramid = [];
  for (let level: Level = {width, height, shades, errors}; ; level = halve(level)) {
    pyramid.push(paintLevel(level, paint));
    if (Math.max(level.width, level.height) <= 256) return pyramid;
  }
}

export function paintLevel(level: Level, paint: Painter): OffscreenCanvas {
  const image = new ImageData(level.width, level.height);
  paint(image.data.fill(255), level);
  const canvas = new OffscreenCanvas(level.width, level.height);
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

function inLevels(map: GreyMap, unit: Pick<GreyMap, "levels">): Float32Array {
  const levels = new Float32Array(map.values);
  const scale = levelScale(map, unit);
  for (let i = 0; i < levels.length; i++) levels[i] *= scale;
  return levels;
}

/** Averages the shades but keeps the worst error, so that one bad pixel shows from any distance. */
function halve(from: Level): Level {
  const [width, height] = [Math.ceil(from.width / 2), Math.ceil(from.height / 2)];
  const shades = new Float32Array(width * height);
  const errors = from.errors && new Float32Array(width * height);
  for (let y = 0, i = 0; y < from.height; y++) {
    for (let x = 0; x < from.width; x++, i++) {
      const to = (y >> 1) * width + (x >> 1);
      shades[to] += from.shades[i] / 4;
      if (errors && from.errors && Math.abs(from.errors[i]) > Math.abs(errors[to])) errors[to] = from.errors[i];
    }
  }
  return {width, height, shades, errors};
}

export function paintGrey(data: Uint8ClampedArray, {shades}: Level): void {
  for (let i = 0; i < shades.length; i++) data[i * 4] = data[i * 4 + 1] = data[i * 4 + 2] = (shades[i] * 255) / LEVELS;
}

/** How strongly an error of half a level is tinted. It stays well below the reds. */
export const TINT = 0.55;
const GHOST = 0.1;

function errorPainter(): Painter {
  const [paper, ink, under, over, minor, major] = ["paper", "ink", "under", "over", "minor-fill", "major-fill"]
    .map((name) => rgb(resolveColor(`var(--${name})`)))
    .map(({r, g, b}) => [r, g, b]);
  return (data, {shades, errors = shades}) => {
    for (let i = 0; i < shades.length; i++) {
      const kind = severity(errors[i]);
      const color = kind === "major" ? major : kind ? minor : errors[i] < 0 ? under : over;
      const strength = kind ? 1 : (TINT * Math.abs(errors[i])) / MINOR_ERROR;
      for (let c = 0; c < 3; c++) {
        const ground = paper[c] + ((ink[c] - paper[c]) * GHOST * shades[i]) / LEVELS;
        data[i * 4 + c] = ground + (color[c] - ground) * strength;
      }
    }
  };
}
