// The thesis's example of a function kept as a table (section 3.5), and the ways to read it.

/** The example is tabulated from 0 to this. */
export const LAST_X = 7;

export function example(x: number): number {
  return 5 * (x / 3) ** 2;
}

// #region read
export function tabulate(entries: number): number[] {
  return Array.from({length: entries}, (_, i) => example((i * LAST_X) / (entries - 1)));
}

/** `index` need not be whole. */
export function nearest(table: readonly number[], index: number): number {
  return table[Math.round(index)];
}

export function linear(table: readonly number[], index: number): number {
  const below = Math.min(Math.floor(index), table.length - 2);
  return table[below] + (table[below + 1] - table[below]) * (index - below);
}
// #endregion

export const LOOKUPS = {nearest, linear};

export function valueAt(table: readonly number[], x: number, lookup: keyof typeof LOOKUPS): number {
  return LOOKUPS[lookup](table, (x * (table.length - 1)) / LAST_X);
}

// #region texel
/** What a texture unit does with a coordinate from 0 to 1: entry i lies at (i + ½) / n, and the ends are clamped. */
export function sampleTexture(table: readonly number[], u: number): number {
  return linear(table, Math.min(Math.max(u * table.length - 0.5, 0), table.length - 1));
}

/** The coordinate that lies a share `t` of the way from the first entry to the last. */
export function textureCoordinate(t: number, entries: number): number {
  return (0.5 + t * (entries - 1)) / entries;
}
// #endregion

export interface Stretch {
  readonly from: number;
  readonly to: number;
  /** The rounded nearest entry, less the rounded function. */
  readonly error: number;
}

/** Where the table and the function round to different integers. Both are steps, so the stretches are exact. */
export function roundingErrors(entries: number): Stretch[] {
  const table = tabulate(entries);
  const betweenEntries = table.slice(1).map((_, i) => ((i + 0.5) * LAST_X) / (entries - 1));
  const betweenIntegers = Array.from({length: Math.round(example(LAST_X))}, (_, k) => 3 * Math.sqrt((k + 0.5) / 5));
  const cuts = [0, ...betweenEntries, ...betweenIntegers, LAST_X].sort((a, b) => a - b);
  return cuts.slice(1).flatMap((to, i) => {
    const [from, middle] = [cuts[i], (cuts[i] + to) / 2];
    const error = Math.round(valueAt(table, middle, "nearest")) - Math.round(example(middle));
    return error === 0 || from === to ? [] : [{from, to, error}];
  });
}
