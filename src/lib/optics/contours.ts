// Where the resist's threshold cuts an image: marching squares, with each crossing placed on a cubic.
import type {AerialImage} from "./image.js";

/**
 * The outlines of what prints, each as x, y, x, y, … in pixels with y up. Each closes by itself and has the printed side
 * on its left, so holes run clockwise. Shapes that leave the image are cut off at its border.
 */
export function printedContours(image: AerialImage): Float64Array[] {
  const {width, height, values, oversample, threshold} = image;
  const within = (x: number, y: number): boolean => x >= 0 && y >= 0 && x < width && y < height;
  const excess = (x: number, y: number): number => values[(height - 1 - y) * width + x] - threshold;
  const prints = (x: number, y: number): boolean => within(x, y) && excess(x, y) > 0;

  /** The share of the way from a sample that prints to a neighbour that does not. */
  function crossing(x: number, y: number, dx: number, dy: number): number {
    if (!within(x + dx, y + dy)) return 0.5;
    const [b, c] = [excess(x, y), excess(x + dx, y + dy)];
    let t = b / (b - c);
    if (!within(x - dx, y - dy) || !within(x + 2 * dx, y + 2 * dy)) return t;
    const [before, after] = [excess(x - dx, y - dy) - 2 * b + c, b - 2 * c + excess(x + 2 * dx, y + 2 * dy)];
    for (let i = 0; i < 3; i++) {
      const bow = (t * (t - 1) * ((2 - t) * before + (1 + t) * after)) / 6;
      t = Math.max(0, Math.min(1, (b + bow) / (b - c)));
    }
    return t;
  }

  // Every outline passes somewhere between a sample that prints and its left neighbour.
  const visited = new Uint8Array(width * height);
  function follow(startX: number, startY: number): Float64Array {
    const points: number[] = [];
    let [x, y, dx, dy] = [startX, startY, -1, 0];
    do {
      if (dx === -1) visited[y * width + x] = 1;
      const t = crossing(x, y, dx, dy);
      points.push((x + 0.5 + t * dx) / oversample, (y + 0.5 + t * dy) / oversample);
      // Ahead is a quarter turn to the left of outwards.
      const [ax, ay] = [-dy, dx];
      const [straight, diagonal] = [prints(x + ax, y + ay), prints(x + ax + dx, y + ay + dy)];
      const middle = () =>
        excess(x, y) + excess(x + dx, y + dy) + excess(x + ax, y + ay) + excess(x + ax + dx, y + ay + dy);
      if (diagonal && (straight || middle() > 0)) [x, y, dx, dy] = [x + ax + dx, y + ay + dy, -ax, -ay];
      else if (straight) [x, y] = [x + ax, y + ay];
      else [dx, dy] = [ax, ay];
    } while (x !== startX || y !== startY || dx !== -1);
    return Float64Array.from(points);
  }

  const contours: Float64Array[] = [];
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (prints(x, y) && !prints(x - 1, y) && !visited[y * width + x]) contours.push(follow(x, y));
    }
  }
  return contours;
}
