// The rendering engine on the CPU: rasterizer, trilinear texture unit and depth test.
import {blankPicture, type Size} from "../picture.js";
import {FAR, NEAR, project, type Rendering, type Shot, type Vertex} from "./geometry.js";
import {MIP_LEVELS, type MipLevel, TEXTURE_SIZE, texelAddress, textures} from "./textures.js";

/** A value that is linear on the screen: a x + b y + c. */
interface Linear {
  readonly a: number;
  readonly b: number;
  readonly c: number;
}

const valueAt = ({a, b, c}: Linear, x: number, y: number): number => a * x + b * y + c;

/** For each vertex, the opposite edge as a function that is positive within. On vertices of 1/16 pixel it is exact. */
function edgesOf(vertices: readonly Vertex[]): Linear[] {
  const edges = vertices.map((_, i) => {
    const [from, to] = [vertices[(i + 1) % 3], vertices[(i + 2) % 3]];
    return {a: from.y - to.y, b: to.x - from.x, c: from.x * to.y - to.x * from.y};
  });
  const sign = Math.sign(edges[0].c + edges[1].c + edges[2].c);
  return edges.map(({a, b, c}) => ({a: sign * a, b: sign * b, c: sign * c}));
}

function interpolant(edges: readonly Linear[], values: readonly number[]): Linear {
  const area = edges[0].c + edges[1].c + edges[2].c;
  const [a, b, c] = (["a", "b", "c"] as const).map((key) => edges.reduce((sum, e, i) => sum + e[key] * values[i], 0));
  return {a: a / area, b: b / area, c: c / area};
}

/** A centre that lies on an edge belongs to the triangle on its right or, if it is level, below it. */
function within(edge: Linear, x: number, y: number): boolean {
  const value = valueAt(edge, x, y);
  return value > 0 || (value === 0 && (edge.a || edge.b) > 0);
}

/** Visits the centres of a triangle's pixels, tile by tile and within a tile row by row. */
function scan(vertices: readonly Vertex[], size: Size, tile: Size, visit: (x: number, y: number) => void): void {
  const [first, second, third] = edgesOf(vertices);
  const span = (key: "x" | "y", limit: number): number[] => {
    const values = vertices.map((vertex) => vertex[key]);
    return [Math.max(0, Math.floor(Math.min(...values))), Math.min(limit, Math.ceil(Math.max(...values)))];
  };
  const [[x0, x1], [y0, y1]] = [span("x", size.width), span("y", size.height)];
  for (let top = y0 - (y0 % tile.height); top < y1; top += tile.height) {
    for (let left = x0 - (x0 % tile.width); left < x1; left += tile.width) {
      const [right, bottom] = [Math.min(left + tile.width, x1), Math.min(top + tile.height, y1)];
      for (let y = Math.max(top, y0) + 0.5; y < bottom; y++) {
        for (let x = Math.max(left, x0) + 0.5; x < right; x++) {
          if (within(first, x, y) && within(second, x, y) && within(third, x, y)) visit(x, y);
        }
      }
    }
  }
}

/** Adds a weighted 2×2 block of one level to a colour. */
function bilinear(level: MipLevel, u: number, v: number, weight: number, rgb: Float64Array, trace?: number[]): void {
  const {size, texels} = level;
  const s = u * size - 0.5;
  const t = v * size - 0.5;
  const column = Math.floor(s);
  const row = Math.floor(t);
  for (let corner = 0; corner < 4; corner++) {
    const x = (column + (corner & 1)) & (size - 1);
    const y = (row + (corner >> 1)) & (size - 1);
    const share = weight * (corner & 1 ? s - column : 1 - s + column) * (corner & 2 ? t - row : 1 - t + row);
    for (let colour = 0; colour < 3; colour++) rgb[colour] += share * texels[4 * (y * size + x) + colour];
    trace?.push(texelAddress(level, x, y));
  }
}

export interface Tracing {
  /** The rasterizer's order. Default: row by row. */
  readonly tile?: Size;
  /** Receives the addresses of each fragment's eight texels. */
  readonly trace?: number[];
}

/** As in the paper's pipeline, the depth test comes after the shader, so hidden fragments fetch texels too. */
export function renderOnCpu(shot: Shot, place: number, {tile = shot, trace}: Tracing = {}): Rendering {
  const picture = blankPicture(shot);
  const depth = new Uint8Array(shot.width * shot.height);
  const nearest = new Float64Array(depth.length);
  const rgb = new Float64Array(3);
  for (const {vertices, material, light} of project(shot, place)) {
    const levels = textures()[material];
    const overDistance = (value: (vertex: Vertex) => number): Linear =>
      interpolant(
        edgesOf(vertices),
        vertices.map((vertex) => value(vertex) / vertex.distance),
      );
    const [W, U, V] = [overDistance(() => 1), overDistance(({u}) => u), overDistance(({v}) => v)];
    scan(vertices, shot, tile, (x, y) => {
      const w = valueAt(W, x, y);
      const u = valueAt(U, x, y) / w;
      const v = valueAt(V, x, y) / w;
      // By the quotient rule, these are the squares of w times the steps in the texture from one pixel to the next.
      const across = (U.a - u * W.a) ** 2 + (V.a - v * W.a) ** 2;
      const down = (U.b - u * W.b) ** 2 + (V.b - v * W.b) ** 2;
      const texelsPerPixel = (TEXTURE_SIZE * Math.sqrt(Math.max(across, down))) / w;
      const detail = Math.min(Math.max(Math.log2(texelsPerPixel), 0), MIP_LEVELS - 1);
      const level = Math.min(Math.floor(detail), MIP_LEVELS - 2);
      rgb[0] = rgb[1] = rgb[2] = 0;
      bilinear(levels[level], u, v, 1 - (detail - level), rgb, trace);
      bilinear(levels[level + 1], u, v, detail - level, rgb, trace);
      const pixel = Math.floor(y) * shot.width + Math.floor(x);
      if (w <= nearest[pixel]) return;
      nearest[pixel] = w;
      depth[pixel] = Math.round((255 * (w - 1 / FAR)) / (1 / NEAR - 1 / FAR));
      for (let colour = 0; colour < 3; colour++) picture.data[3 * pixel + colour] = Math.round(light * rgb[colour]);
    });
  }
  return {picture, depth};
}
