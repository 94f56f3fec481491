// Hidden-surface removal, which the paper leaves to the host: from shaded points to a picture.
import type {Shaded} from "../language/interpret.js";
import {DISTANCE, type Scene} from "./scene.js";

/** Red, green, blue and alpha. Row 0 is the top row. */
export interface ShadedImage {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8ClampedArray<ArrayBuffer>;
}

const [WIDTH, HEIGHT] = [640, 480];
/** Pixels in one unit of length at the torus's centre. */
const ZOOM = 180;
/** Pixels for all micropolygons together. One that a wild displacement stretches past its share is left out. */
const MOST_WORK = 2e8;

export function picture(scene: Scene, {Ci, P}: Shaded): ShadedImage {
  const {columns, rows} = scene;
  const [width, height] = scene.name === "stamp" ? [columns, rows] : [WIDTH, HEIGHT];
  const data = new Uint8ClampedArray(4 * width * height);
  for (let i = 3; i < data.length; i += 4) data[i] = 255;
  if (scene.name === "stamp") {
    for (let i = 0; i < columns * rows; i++) {
      const pixel = (rows - 1 - Math.floor(i / columns)) * columns + (i % columns);
      for (let part = 0; part < 3; part++) data[4 * pixel + part] = 255 * Ci[3 * i + part];
    }
    return {width, height, data};
  }

  const screen = scene.points.map((point, i) => {
    const [x, y, z] = P ? P.subarray(3 * i, 3 * i + 3) : point.P;
    return [width / 2 + (ZOOM * DISTANCE * x) / z, 0.45 * height - (ZOOM * DISTANCE * y) / z, z];
  });
  const depths = new Float32Array(width * height).fill(Number.POSITIVE_INFINITY);
  function triangle(a: number, b: number, c: number): void {
    const [[ax, ay, az], [bx, by, bz], [cx, cy, cz]] = [screen[a], screen[b], screen[c]];
    const area = (bx - ax) * (cy - ay) - (by - ay) * (cx - ax);
    if (area === 0 || Math.min(az, bz, cz) <= 0) return;
    const [x0, x1] = [Math.max(0, Math.ceil(Math.min(ax, bx, cx))), Math.min(width - 1, Math.max(ax, bx, cx))];
    const [y0, y1] = [Math.max(0, Math.ceil(Math.min(ay, by, cy))), Math.min(height - 1, Math.max(ay, by, cy))];
    if (x1 < x0 || (x1 - x0) * (y1 - y0) > MOST_WORK / (columns * rows)) return;
    for (let y = y0; y <= y1; y++) {
      for (let x = x0; x <= x1; x++) {
        const ofB = ((x - ax) * (cy - ay) - (y - ay) * (cx - ax)) / area;
        const ofC = ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / area;
        const ofA = 1 - ofB - ofC;
        const depth = ofA * az + ofB * bz + ofC * cz;
        if (Math.min(ofA, ofB, ofC) < -1e-9 || depth >= depths[y * width + x]) continue;
        depths[y * width + x] = depth;
        for (let part = 0; part < 3; part++) {
          const color = ofA * Ci[3 * a + part] + ofB * Ci[3 * b + part] + ofC * Ci[3 * c + part];
          data[4 * (y * width + x) + part] = 255 * color;
        }
      }
    }
  }
  const at = (column: number, row: number): number => (row % rows) * columns + (column % columns);
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      triangle(at(column, row), at(column + 1, row), at(column + 1, row + 1));
      triangle(at(column, row), at(column + 1, row + 1), at(column, row + 1));
    }
  }
  return {width, height, data};
}
