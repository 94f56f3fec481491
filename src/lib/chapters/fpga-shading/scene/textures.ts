// The images that `texture` can read. They lie outside the circuit, with whoever answers its requests.
import {quote} from "../../../layout/names.js";
import {fault, type Position} from "../limits.js";

/** Gives a colour, interpolated between the four nearest texels. The image repeats outside 0 to 1. */
export type Texture = (s: number, t: number) => number[];

const SIDE = 64;

const TEXELS = new Map<string, (x: number, y: number) => readonly number[]>([
  ["checker", (x, y) => ((x ^ y) & 8 ? [0.95, 0.92, 0.85] : [0.15, 0.35, 0.6])],
  ["bricks", (x, y) => (y % 16 < 2 || (x + (y & 16)) % 32 < 2 ? [0.9, 0.88, 0.8] : [0.7, 0.4, 0.2])],
]);

export function textureNamed(name: string, at: Position): Texture {
  const texel = TEXELS.get(name);
  if (!texel) throw fault(at, `there is no texture ${quote(name)}. Use ${[...TEXELS.keys()].map(quote).join(" or ")}`);
  return (s, t) => {
    const [x, y] = [s * SIDE - 0.5, t * SIDE - 0.5];
    const [left, top] = [Math.floor(x), Math.floor(y)];
    const color = [0, 0, 0];
    for (let corner = 0; corner < 4; corner++) {
      const [i, j] = [left + (corner & 1), top + (corner >> 1)];
      const weight = (1 - Math.abs(x - i)) * (1 - Math.abs(y - j));
      const parts = texel(i & (SIDE - 1), j & (SIDE - 1));
      for (let part = 0; part < 3; part++) color[part] += weight * parts[part];
    }
    return color;
  };
}
