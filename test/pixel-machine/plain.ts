// Textbook renderers for one processor and one frame. They share no code with the simulator, and know nothing of nodes,
// mappings, messages or pages. Each gives [red, green, blue] for every pixel, top row first, before rounding.

const LIGHT = [-3 / 7, 6 / 7, 2 / 7];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const plus = (a, b, t = 1) => a.map((value, k) => value + t * b[k]);
const scaled = (a, t) => a.map((value) => value * t);
const blend = (under, over, share) => plus(scaled(under, 1 - share), over, share);
const lambert = (normal) => 0.25 + 0.75 * Math.max(0, dot(normal, LIGHT));
const BLACK = [0, 0, 0];

export const channels = (color) => [color & 255, (color >> 8) & 255, (color >> 16) & 255];

export function everyPixel(width, height, colorAt) {
  return Array.from({length: width * height}, (_, k) => colorAt(k % width, height - 1 - Math.floor(k / width)));
}

/** The largest difference in any channel between a funnel's picture and a plain one. Rounding alone gives 0.5. */
export function furthest({pixels}, plain) {
  const clamp = (value) => Math.max(0, Math.min(255, value));
  return plain.reduce(
    (most, color, k) => Math.max(most, ...channels(pixels[k]).map((value, c) => Math.abs(value - clamp(color[c])))),
    0,
  );
}

export function rasterAt(boxes, x, y) {
  return boxes.reduce((under, [x0, y0, x1, y1, operation, color]) => {
    if (x < x0 || x > x1 || y < y0 || y > y1) return under;
    return channels(color).map((over, c) => [over, under[c] ^ over, Math.round((under[c] + over) / 2)][operation]);
  }, BLACK);
}

/** Bresenham's algorithm, one pixel at a time. */
export function linePixels(x0, y0, x1, y1) {
  if (Math.abs(y1 - y0) > Math.abs(x1 - x0)) return linePixels(y0, x0, y1, x1).map(([y, x]) => [x, y]);
  if (x0 > x1) return linePixels(x1, y1, x0, y0);
  const pixels = [];
  for (let x = x0, y = y0, error = x0 - x1; x <= x1; x++) {
    pixels.push([x, y]);
    error += 2 * Math.abs(y1 - y0);
    if (error >= 0) [y, error] = [y + Math.sign(y1 - y0), error - 2 * (x1 - x0)];
  }
  return pixels;
}

export function smoothLineAt([x0, y0, , x1, y1, , color], x, y) {
  const [at, from, to] = Math.abs(y1 - y0) > Math.abs(x1 - x0) ? [y, y0, y1] : [x, x0, x1];
  if ((at - from) * (at - to) > 0) return BLACK;
  const distance = Math.abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) / Math.hypot(x1 - x0, y1 - y0);
  return scaled(channels(color), Math.max(0, 1 - distance));
}

const nearest = (fragments) => fragments.reduce((a, b) => (b.z > a.z ? b : a), {z: 0, color: BLACK}).color;

/** By barycentric coordinates. */
export function trianglesAt(triangles, x, y) {
  return nearest(
    triangles.flatMap((message) => {
      const [a, b, c, ...normals] = [0, 3, 6, 9, 12, 15].map((k) => message.slice(k, k + 3));
      const area = (p, q) => (p[0] - x) * (q[1] - y) - (q[0] - x) * (p[1] - y);
      const areas = [area(b, c), area(c, a), area(a, b)];
      const weights = scaled(areas, 1 / dot(areas, [1, 1, 1]));
      if (weights.some((weight) => weight < 0)) return [];
      const color = scaled(channels(message[18]), dot(weights, normals.map(lambert)));
      return {z: dot(weights, [a[2], b[2], c[2]]), color};
    }),
  );
}

export function spheresAt(spheres, x, y) {
  return nearest(
    spheres.flatMap(([cx, cy, cz, radius, color]) => {
      const off = Math.hypot(x - cx, y - cy);
      if (off >= radius) return [];
      const normal = scaled([x - cx, y - cy, Math.sqrt(radius ** 2 - off ** 2)], 1 / radius);
      const mirrored = plus(scaled(normal, 2 * dot(normal, LIGHT)), LIGHT, -1);
      const white = 160 * Math.max(0, mirrored[2]) ** 16;
      return {z: cz + radius * normal[2], color: plus(scaled(channels(color), lambert(normal)), [1, 1, 1], white)};
    }),
  );
}

/** Tests every ball for every ray. `floorAt(x, z)` is the floor's colour. */
export function rayColor(scene, origin, direction, bounces) {
  const distanceTo = ({centre, radius}, from, towards) => {
    const offset = plus(from, centre, -1);
    const half = dot(offset, towards);
    const distance = -half - Math.sqrt(half ** 2 - dot(offset, offset) + radius ** 2);
    return distance > 0.01 ? distance : Infinity;
  };
  let [length, ball] = [direction[1] < 0 ? (scene.floor - origin[1]) / direction[1] : Infinity, undefined];
  for (const next of scene.balls) {
    if (distanceTo(next, origin, direction) < length) [length, ball] = [distanceTo(next, origin, direction), next];
  }
  if (length === Infinity) return channels(scene.sky);
  const point = plus(origin, direction, length);
  const normal = ball ? scaled(plus(point, ball.centre, -1), 1 / ball.radius) : [0, 1, 0];
  const shadowed = scene.balls.some((other) => distanceTo(other, point, LIGHT) < Infinity);
  const color = scaled(channels(ball?.color ?? scene.floorAt(point[0], point[2])), shadowed ? 0.25 : lambert(normal));
  if (!ball || bounces === 0) return color;
  const reflected = rayColor(scene, point, plus(direction, normal, -2 * dot(direction, normal)), bounces - 1);
  return blend(color, reflected, ball.mirror);
}

export function filteredAt({width, height, pixels}, weights, x, y) {
  const side = Math.sqrt(weights.length);
  const near = (at, step, length) => Math.max(0, Math.min(length - 1, at + step - (side - 1) / 2));
  return weights.reduce((sum, weight, k) => {
    const [column, row] = [near(x, k % side, width), near(y, Math.floor(k / side), height)];
    return plus(sum, channels(pixels[(height - 1 - row) * width + column]), weight);
  }, BLACK);
}
