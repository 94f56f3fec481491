// Three tables for the arctangent. Each holds positive slopes only, and takes its sign from the slope.

/** From a slope, which may be infinite, to an angle between −π/2 and π/2. */
export type Arctangent = (slope: number) => number;

const QUARTER = Math.PI / 2;

function odd(positive: Arctangent): Arctangent {
  return (slope) => (slope < 0 ? -positive(-slope) : positive(slope));
}

// #region inverse
/** Entry i is the slope at which step i of the angle begins. `entries` is a power of two. */
export function tangents(entries: number): Float32Array {
  return Float32Array.from({length: entries}, (_, i) => Math.tan((i * QUARTER) / entries));
}

/** The last entry that is not above the slope. Each comparison decides one bit. */
export function search(table: Float32Array, slope: number): number {
  let index = 0;
  for (let bit = table.length >> 1; bit > 0; bit >>= 1) if (table[index | bit] <= slope) index |= bit;
  return index;
}

/** `offset` says where in its step an index is taken to point: 0 at the start, or ½ in the middle. */
export function inverseTable(entries: number, offset = 0.5): Arctangent {
  const table = tangents(entries);
  return odd((slope) => ((search(table, slope) + offset) * QUARTER) / entries);
}
// #endregion

/** Cells of slopes, all `width` wide but the last, which runs on to `end`. Each holds the middle of its angles. */
function cells(entries: number, width: number, end: number): Arctangent {
  const border = (i: number): number => Math.atan(i < entries ? i * width : end);
  const table = Float32Array.from({length: entries}, (_, i) => (border(i) + border(i + 1)) / 2);
  return (slope) => table[Math.min(entries - 1, Math.floor(slope / width))];
}

/** Indexed by the slope, with the best spacing: that at which the first cell and the endless last one err alike. */
export function directTable(entries: number): Arctangent {
  return odd(cells(entries, 1 / Math.sqrt(entries - 1), Number.POSITIVE_INFINITY));
}

/** A direct table of the slopes up to 1. A steeper one is looked up with x and y swapped. */
export function foldedTable(entries: number): Arctangent {
  const shallow = cells(entries, 1 / entries, 1);
  return odd((slope) => (slope <= 1 ? shallow(slope) : QUARTER - shallow(1 / slope)));
}

export const TABLES = {direct: directTable, inverse: inverseTable, folded: foldedTable};
export type TableKind = keyof typeof TABLES;

/** The largest error in radians, over float32 slopes at evenly spaced angles between −π/2 and π/2. */
export function largestAngleError(arctangent: Arctangent, samples: number): number {
  let largest = 0;
  for (let i = 0; i < samples; i++) {
    const slope = Math.fround(Math.tan(((i + 0.5) / samples - 0.5) * Math.PI));
    largest = Math.max(largest, Math.abs(arctangent(slope) - Math.atan(slope)));
  }
  return largest;
}

export const degrees = (radians: number): number => (radians * 180) / Math.PI;
