// Brings a reader's three images to the size of a view.
import type {DecodedImage} from "../../../raster/recording/samples.js";
import {blankPicture, checkSameSize, type RgbImage, type Size, VIEW} from "../picture.js";

export interface FittedPair {
  readonly left: RgbImage;
  readonly right: RgbImage;
  /** For each pixel, still in the units of the file. */
  readonly values: Float32Array;
  /** The pixels of a view for one of the file's. */
  readonly zoom: number;
}

/** Where the edge of a view's column or row lies in an image that is centred in it. */
function placement(image: Size, key: keyof Size, zoom: number): (edge: number) => number {
  const margin = Math.floor((VIEW[key] - image[key] * zoom) / 2 + 1e-9);
  return (edge) => (edge - margin) / zoom;
}

/** Each pixel is the mean of the area that it covers. Beyond the image is black. */
function resample(image: RgbImage, zoom: number): RgbImage {
  const view = blankPicture(VIEW);
  const [columnAt, rowAt] = [placement(image, "width", zoom), placement(image, "height", zoom)];
  const sum = new Float64Array(3);
  for (let i = 0; i < VIEW.width * VIEW.height; i++) {
    const [x, y] = [i % VIEW.width, Math.floor(i / VIEW.width)];
    const [x0, x1, y0, y1] = [columnAt(x), columnAt(x + 1), rowAt(y), rowAt(y + 1)];
    sum.fill(0);
    for (let row = Math.max(0, Math.floor(y0)); row < Math.min(y1, image.height); row++) {
      const tall = Math.min(row + 1, y1) - Math.max(row, y0);
      for (let column = Math.max(0, Math.floor(x0)); column < Math.min(x1, image.width); column++) {
        const area = tall * (Math.min(column + 1, x1) - Math.max(column, x0));
        const at = 3 * (row * image.width + column);
        for (let colour = 0; colour < 3; colour++) sum[colour] += area * image.data[at + colour];
      }
    }
    for (let colour = 0; colour < 3; colour++) view.data[3 * i + colour] = Math.round(sum[colour] * zoom * zoom);
  }
  return view;
}

/** Scales all three alike, keeping their shape. Disparities are picked, never averaged: a mean of two depths is neither. */
export function fitPair(left: RgbImage, right: RgbImage, map: DecodedImage): FittedPair {
  checkSameSize(left, right, map);
  const zoom = Math.min(VIEW.width / left.width, VIEW.height / left.height);
  const [columns, rows] = (["width", "height"] as const).map((key) => {
    const at = placement(map, key, zoom);
    return Array.from({length: VIEW[key]}, (_, i) => Math.max(0, Math.min(map[key] - 1, Math.floor(at(i + 0.5)))));
  });
  const values = Float32Array.from(rows.flatMap((row) => columns.map((x) => map.values[row * map.width + x])));
  return {left: resample(left, zoom), right: resample(right, zoom), values, zoom};
}
