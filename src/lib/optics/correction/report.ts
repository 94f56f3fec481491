// What a correction tells of its own work.
import type {CorrectionName} from "../settings.js";

/** Plain data that adds up over the blocks of a window. Errors are as the correction's own model of the optics has them. */
export interface CorrectionReport {
  /** Additions, multiplications, comparisons and table reads, over all passes. */
  readonly operations: number;
  /** The tables that it reads. */
  readonly tableBytes: number;
  /** Points of the printed edge that were fitted, and those of them where the fit was no better, so that none was kept. */
  readonly sites: number;
  readonly uncorrectedSites: number;
  /** The largest edge placement error at those points, in nm: without the correction, and with it. Only a print measures the filter's. */
  readonly maxEpeBefore: number;
  readonly maxEpeAfter: number;
  /** Why nothing was corrected, if the optics are to blame for that. */
  readonly declined?: string;
}

export const NO_CORRECTION: CorrectionReport = {
  operations: 0,
  tableBytes: 0,
  sites: 0,
  uncorrectedSites: 0,
  maxEpeBefore: 0,
  maxEpeAfter: 0,
};

/** What a user should be warned of, if anything: where the pixels were left as they were. */
export function correctionWarning({
  declined,
  sites,
  uncorrectedSites,
  maxEpeBefore,
  maxEpeAfter,
}: CorrectionReport): string | undefined {
  if (declined) return `nothing was corrected: ${declined}.`;
  if (maxEpeAfter > maxEpeBefore) {
    return `the filter does not suit these shapes: it raises the largest edge error from ${maxEpeBefore.toFixed(2)} nm to ${maxEpeAfter.toFixed(2)} nm. The fit checks its work.`;
  }
  if (uncorrectedSites === 0) {
    return sites > 0 && maxEpeAfter === maxEpeBefore
      ? "nothing was corrected: the plain pixels already print as true as the correction can tell."
      : undefined;
  }
  const share = Number(((100 * uncorrectedSites) / sites).toPrecision(2));
  return `the correction could not improve ${share}% of the printed edge, and left the plain pixels there.`;
}

const UNCHECKED = "The filter does not check its pixels. `micropixel print` tells whether it helps on these shapes.";
const NO_EDGE = "No edge prints in this window, so the fit had nothing to correct.";

/** What the fit expects to have gained. The filter does not image its pixels, and so cannot tell. */
export function correctionText(
  {operations, sites, maxEpeBefore, maxEpeAfter}: CorrectionReport,
  correct?: CorrectionName,
): string | undefined {
  if (operations === 0) return undefined;
  if (sites === 0) return correct === "fast" ? UNCHECKED : NO_EDGE;
  return `In the correction's own simulation, the largest edge error goes from ${maxEpeBefore.toFixed(2)} nm to ${maxEpeAfter.toFixed(2)} nm.`;
}

export function addReports(a: CorrectionReport, b: CorrectionReport): CorrectionReport {
  return {
    operations: a.operations + b.operations,
    tableBytes: Math.max(a.tableBytes, b.tableBytes),
    sites: a.sites + b.sites,
    uncorrectedSites: a.uncorrectedSites + b.uncorrectedSites,
    maxEpeBefore: Math.max(a.maxEpeBefore, b.maxEpeBefore),
    maxEpeAfter: Math.max(a.maxEpeAfter, b.maxEpeAfter),
    ...((a.declined ?? b.declined) && {declined: a.declined ?? b.declined}),
  };
}
