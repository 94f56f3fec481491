// Where a checkerboard's squares are smaller than a pixel, the only right colour is mid-grey.
import {pixelIndex} from "../../base/grey-map.js";
import {FLOAT64, type Vector} from "./arithmetic.js";
import {type SplatImage, STEPS} from "./picture.js";
import {transform} from "./project.js";
import type {View} from "./view.js";

/** From a point of the screen to the x and z at which its ray meets the floor. NaN if it never does. */
function floorFinder({world, screen}: View): (x: number, y: number) => Vector {
  const {cross, dot} = FLOAT64;
  const floor = {centre: [0, 0, 0], u: [1, 0, 0], v: [0, 0, 1], colour: []};
  const {centre, u, v} = transform(transform(floor, world, FLOAT64), screen, FLOAT64);
  const inverse = [cross(v, centre), cross(centre, u), cross(u, v)];
  const determinant = dot(inverse[2], centre);
  return (x, y) => {
    const [across, along, scale] = inverse.map((row) => dot(row, [x, y, 1]));
    return scale * determinant > 0 ? [across / scale, along / scale] : [Number.NaN, Number.NaN];
  };
}

/** The pixels, well inside the board, across which more than a whole square passes. */
export function minifiedPixels(view: View, squares: number): number[] {
  const floorAt = floorFinder(view);
  const pixels: number[] = [];
  for (let y = 0; y < view.height; y++) {
    for (let x = 0; x < view.width; x++) {
      const near = (dx: number, dy: number): Vector => floorAt(x + 0.5 + dx, y + 0.5 + dy);
      const inside = [near(-2, -2), near(2, -2), near(-2, 2), near(2, 2)].flat().every((value) => Math.abs(value) < 1);
      const [below, above] = [near(0, -0.5), near(0, 0.5)];
      const passed = (Math.max(...above.map((value, k) => Math.abs(value - below[k]))) * squares) / 2;
      if (inside && passed > 1) pixels.push(pixelIndex(view, x, y));
    }
  }
  return pixels;
}

/** Their mean distance from mid-grey, in display steps. */
export function falseContrast({values}: SplatImage, pixels: readonly number[]): number {
  return (STEPS * pixels.reduce((sum, pixel) => sum + Math.abs(values[4 * pixel] - 0.5), 0)) / pixels.length;
}
