// What follows the # of a page's address: `#ANCHOR?alone&FIGURE.CONTROL=VALUE&…`. A browser sends it to no server.

export interface Fragment {
  readonly anchor: string;
  /** Whether the figure of that anchor is shown with nothing around it. */
  readonly alone: boolean;
  /** What the reader has set, in the order of setting. */
  readonly entries: ReadonlyMap<string, string>;
}

const ALONE = "alone";

export function readFragment(hash: string): Fragment {
  const [, anchor, query = ""] = /^#?([^?]*)(?:\?(.*))?$/s.exec(hash) as RegExpExecArray;
  const entries = new Map(new URLSearchParams(query));
  return {anchor, alone: entries.delete(ALONE), entries};
}

export function writeFragment({anchor, alone, entries}: Fragment): string {
  const pairs = `${new URLSearchParams([...entries])}`.replace(/%2[CF]|%3A/g, decodeURIComponent);
  const query = [alone && ALONE, pairs].filter(Boolean).join("&");
  return `#${anchor}${query && `?${query}`}`;
}

/** So many numbers with commas between them, or nothing. */
export function numbersIn(text: string, count: number): number[] | undefined {
  const numbers = text.split(",").map(Number.parseFloat);
  return numbers.length === count && numbers.every(Number.isFinite) ? numbers : undefined;
}
