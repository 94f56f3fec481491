/** One sample point for each micropixel, in the order of a mask's bits: the last steps at which it is still unlit. */
export interface Points {
  readonly x: readonly number[];
  readonly y: readonly number[];
}

export const CENTRES: Points = {
  x: Array.from({length: 64}, (_, bit) => 8 * (bit & 7) + 3.5),
  y: Array.from({length: 64}, (_, bit) => 8 * (bit >> 3) + 3.5),
};

/** Each line of micropixels lights from one end to the other. */
export const CLUMPED: Points = {
  x: Array.from({length: 64}, (_, bit) => 8 * (bit & 7) + (bit >> 3)),
  y: Array.from({length: 64}, (_, bit) => bit),
};

/** What search.ts finds with SHIPPED_SEARCH. A test holds the two together. */
// biome-ignore format: one row of micropixels a line
export const NESTED_POINTS: Points = {
  x: [
     5, 10, 16, 27, 32, 40, 49, 56,
     1, 13, 21, 24, 35, 44, 52, 62,
     3,  8, 19, 29, 37, 46, 54, 59,
     6, 15, 22, 30, 33, 41, 48, 60,
     0, 12, 17, 25, 38, 43, 51, 57,
     4,  9, 20, 26, 34, 45, 53, 63,
     7, 14, 23, 28, 39, 47, 55, 58,
     2, 11, 18, 31, 36, 42, 50, 61,
  ],
  y: [
     3,  7,  0,  4,  6,  1,  5,  2,
    11, 15,  9, 14, 12, 10, 13,  8,
    23, 18, 21, 20, 17, 19, 22, 16,
    30, 27, 25, 31, 28, 24, 29, 26,
    37, 33, 39, 35, 38, 34, 36, 32,
    47, 42, 44, 46, 41, 43, 45, 40,
    53, 50, 55, 51, 48, 52, 54, 49,
    60, 57, 63, 58, 62, 56, 61, 59,
  ],
};
