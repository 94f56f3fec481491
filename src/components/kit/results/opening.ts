import type {Results} from "../../../lib/fidelity/study/results.js";
import {readFragment} from "../address/fragment.js";

interface Attachment {
  json(): Promise<Results>;
}

/**
 * What a page's first figure opens on: a part of a study that is quick to compute. A link may name any row, so one that holds
 * state waits for the whole.
 */
export function openingResults(part: Attachment, whole: Attachment): Promise<Results> {
  return (readFragment(location.hash).entries.size > 0 ? whole : part).json();
}

/** The quick parts leave out the supersampled rows. */
export function lacksSupersampling(rows: readonly {readonly supersample?: number}[]): boolean {
  return rows.every(({supersample = 1}) => supersample === 1);
}

export const STILL_COMPUTING = "More rows, the supersampled ones among them, are still being computed.";
