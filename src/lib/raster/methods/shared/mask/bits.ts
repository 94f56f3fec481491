/** 8×8 micropixels. Bit 8 × row + column is the one at that row and column from the lower left. */
export type Mask = bigint;

export const FULL: Mask = (1n << 64n) - 1n;

/** Places for a vertical or horizontal edge across a pixel: eight to a micropixel. An edge lies at 0 to STEPS. */
export const STEPS = 64;

export function maskWhere(lit: (column: number, row: number) => boolean): Mask {
  let mask = 0n;
  for (let bit = 0; bit < 64; bit++) if (lit(bit & 7, bit >> 3)) mask |= 1n << BigInt(bit);
  return mask;
}

export function toWords(mask: Mask): [low: number, high: number] {
  return [Number(mask & 0xffffffffn), Number(mask >> 32n)];
}

export function countWord(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The number of lit micropixels, which is the pixel's grey level. */
export function countLit(mask: Mask): number {
  const [low, high] = toWords(mask);
  return countWord(low) + countWord(high);
}

/** GLSL ES 3.00 has neither 64-bit integers nor bitCount. */
export const BITS_GLSL = `
const uvec2 FULL = uvec2(0xffffffffu);

int countLit(uvec2 mask) {
  uvec2 pairs = mask - ((mask >> 1) & 0x55555555u);
  uvec2 nibbles = (pairs & 0x33333333u) + ((pairs >> 2) & 0x33333333u);
  uvec2 bytes = (nibbles + (nibbles >> 4)) & 0x0f0f0f0fu;
  return int(((bytes.x + bytes.y) * 0x01010101u) >> 24);
}
`;
