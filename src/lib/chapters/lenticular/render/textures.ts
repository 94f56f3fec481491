import {seededRandom} from "../../../base/random.js";

export const TEXTURE_SIZE = 256;
/** Down to 8×8 texels, so that every level starts on a cache line of up to 256 bytes. */
export const MIP_LEVELS = 6;

export interface MipLevel {
  readonly size: number;
  /** Four bytes a texel. */
  readonly texels: Uint8Array;
  /** Its first texel's place in memory, counted in texels. */
  readonly address: number;
}

type Rgb = readonly [number, number, number];

const odd = (value: number): boolean => Math.floor(value) % 2 === 1;

/** Colours at u and v from 0 to 1. */
const PATTERNS = {
  tiles: (u, v) => (odd(2 * u) === odd(2 * v) ? [222, 214, 196] : [96, 104, 116]),
  bricks: (u, v) =>
    (8 * v) % 1 < 0.12 || (4 * u + (odd(8 * v) ? 0.5 : 0)) % 1 < 0.06 ? [196, 202, 208] : [78, 112, 156],
  rings: (u, v) => (odd(9 * Math.hypot(u - 0.5, v - 0.5)) ? [250, 190, 70] : [255, 246, 224]),
  stripes: (u, v) => (odd(8 * (u + v)) ? [40, 170, 140] : [226, 244, 236]),
} satisfies Record<string, (u: number, v: number) => Rgb>;

export type Material = keyof typeof PATTERNS;

function paint(pattern: (u: number, v: number) => Rgb, random: () => number): Uint8Array {
  const texels = new Uint8Array(4 * TEXTURE_SIZE ** 2).fill(255);
  for (let i = 0; i < TEXTURE_SIZE ** 2; i++) {
    const rgb = pattern(((i % TEXTURE_SIZE) + 0.5) / TEXTURE_SIZE, (Math.floor(i / TEXTURE_SIZE) + 0.5) / TEXTURE_SIZE);
    const grain = 1 - 0.15 * random();
    for (let colour = 0; colour < 3; colour++) texels[4 * i + colour] = rgb[colour] * grain;
  }
  return texels;
}

function halve({size, texels}: MipLevel): Uint8Array {
  const row = 4 * size;
  return new Uint8Array(texels.length / 4).map((_, i) => {
    const at = 2 * row * Math.floor(i / (row / 2)) + 8 * ((i >> 2) % (size / 2)) + (i & 3);
    return (texels[at] + texels[at + 4] + texels[at + row] + texels[at + row + 4] + 2) >> 2;
  });
}

let made: Record<Material, MipLevel[]> | undefined;

/** Every material's levels, finest first. In memory they follow one another without gaps. */
export function textures(): Record<Material, MipLevel[]> {
  if (made) return made;
  const random = seededRandom(1);
  let address = 0;
  const entries = Object.entries(PATTERNS).map(([material, pattern]) => {
    const levels: MipLevel[] = [];
    for (let level = 0, size = TEXTURE_SIZE; level < MIP_LEVELS; level++, size /= 2) {
      levels.push({size, address, texels: level === 0 ? paint(pattern, random) : halve(levels[level - 1])});
      address += size * size;
    }
    return [material, levels];
  });
  made = Object.fromEntries(entries) as Record<Material, MipLevel[]>;
  return made;
}

/** The bits of a coordinate, with a zero after each. */
const SPREAD = Uint32Array.from({length: TEXTURE_SIZE}, (_, value) => Number.parseInt(value.toString(2), 4));

/** Morton order: any power of two of texels in a row is a compact block, and the lowest two bits tell a 2×2 apart. */
export function texelAddress(level: MipLevel, x: number, y: number): number {
  return level.address + SPREAD[x] + 2 * SPREAD[y];
}
