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
    const b = excess(x, y);
    const c = excess(x + dx, y + dy);
    let t = b / (b - c);
    if (!within(x - dx, y - dy) || !within(x + 2 * dx, y + 2 * dy)) return t;
    const before = excess(x - dx, y - dy) - 2 * b + c;
    const after = b - 2 * c + excess(x + 2 * dx, y + 2 * dy);
    const straight = t;
    const scale = 1 / (6 * (b - c));
    for (let i = 0; i < 3; i++) {
      t = Math.max(0, Math.min(1, straight + scale * t * (t - 1) * ((2 - t) * before + (1 + t) * after)));
    }
    return t;
  }

  // Every outline passes somewhere between a sample that prints and its left neighbour.
  const visited = new Uint8Array(width * height);
  let points = new Float64Array(1024);
  /** Walks along the samples that print, with (dx, dy) pointing outwards from each. */
  function follow(startX: number, startY: number): Float64Array {
    let [x, y, dx, dy, length] = [startX, startY, -1, 0, 0];
    do {
      if (dx === -1) visited[y * width + x] = 1;
      if (length === points.length) {
        const longer = new Float64Array(2 * length);
        longer.set(points);
        points = longer;
      }
      const t = crossing(x, y, dx, dy);
      points[length++] = (x + 0.5 + t * dx) / oversample;
      points[length++] = (y + 0.5 + t * dy) / oversample;
      // Ahead is a quarter turn to the left of outwards. Subtracting from 0 keeps -0, which is no integer, out of the loop.
      const ax = 0 - dy;
      const ay = dx;
      const straight = prints(x + ax, y + ay);
      if (prints(x + ax + dx, y + ay + dy) && (straight || middle(x, y, ax + dx, ay + dy) > 0)) {
        x += ax + dx;
        y += ay + dy;
        dx = 0 - ax;
        dy = 0 - ay;
      } else if (straight) {
        x += ax;
        y += ay;
      } else {
        dx = ax;
        dy = ay;
      }
    } while (x !== startX || y !== startY || dx !== -1);
    return points.slice(0, length);
  }
  const middle = (x: number, y: number, dx: number, dy: number): number =>
    excess(x, y) + excess(x + dx, y) + excess(x, y + dy) + excess(x + dx, y + dy);

  const contours: Float64Array[] = [];
  for (let y = 0; y < height; y++) {
    const row = values.subarray((height - 1 - y) * width, (height - y) * width);
    for (let x = nextStart(row, 0, threshold); x < width; x = nextStart(row, x + 1, threshold)) {
      if (!visited[y * width + x]) contours.push(follow(x, y));
    }
  }
  return contours;
}

/** The first sample from `x` on that prints while its left neighbour does not, or the row's length. */
function nextStart(row: Float32Array, x: number, threshold: number): number {
  let at = x;
  if (at > 0 && row[at - 1] > threshold) while (at < row.length && row[at] > threshold) at++;
  while (at < row.length && !(row[at] > threshold)) at++;
  return at;
}
