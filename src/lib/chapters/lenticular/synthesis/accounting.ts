// From the counts of a run to the figures that the paper gives.
import {PUBLISHED} from "../published.js";
import type {Architecture, Costs} from "./architectures.js";
import type {Account, Contents} from "./memory.js";

const total = ({accounts}: Costs, bytes: (account: Account) => number): number =>
  accounts.reduce((sum, account) => sum + bytes(account), 0);

export const traffic = (costs: Costs): number => total(costs, ({read, written}) => read + written);
export const buffers = (costs: Costs): number => total(costs, ({buffered}) => buffered);

export interface Saving {
  readonly figure: "traffic saved" | "buffers left";
  /** How the bytes are counted. The first of each figure is as they ran. */
  readonly reading: string;
  readonly before: number;
  readonly after: number;
  readonly ours: number;
  readonly published: number;
}

/** The paper's two percentages as counted, and under other readings of what it leaves unsaid. */
export function savings(runs: readonly Costs[]): Saving[] {
  const run = (name: Architecture): Costs => runs.find(({architecture}) => architecture === name) as Costs;
  const [frames, lines, combined] = [run("whole frames"), run("line by line"), run("combined")];
  const part = (costs: Costs, name: Contents, key: "read" | "buffered"): number =>
    total(costs, (account) => (account.contents === name ? account[key] : 0));
  const saved = (reading: string, count: (costs: Costs) => number): Saving => {
    const [before, after] = [frames, lines].map(count);
    return {
      figure: "traffic saved",
      reading,
      before,
      after,
      ours: 1 - after / before,
      published: PUBLISHED.trafficSaved,
    };
  };
  const left = (reading: string, count: (costs: Costs) => number): Saving => {
    const [before, after] = [lines, combined].map(count);
    return {figure: "buffers left", reading, before, after, ours: after / before, published: PUBLISHED.buffersLeft};
  };
  // A pass reads a byte of disparity for every six bytes of the two views.
  const repeated = (costs: Costs): number => 7 * (part(costs, "disparity", "read") - part(lines, "disparity", "read"));
  const copies = (costs: Costs): number => (costs === lines ? part(costs, "left and right views", "buffered") : 0);
  return [
    saved("as counted", traffic),
    saved("disparity as wide as a pixel", (costs) => traffic(costs) + 2 * part(costs, "disparity", "read")),
    saved("all views made in one pass", (costs) => traffic(costs) - repeated(costs)),
    left("as counted", buffers),
    left("nine lines besides the sources", (costs) => buffers(costs) + copies(costs)),
    left("output lines not counted", (costs) => buffers(costs) - part(costs, "panel", "buffered")),
  ];
}

export interface Timing {
  /** Cycles of the sub-pixel units, and of the bus to external memory. */
  readonly work: number;
  readonly transfer: number;
  readonly framesPerSecond: number;
}

/** At the paper's clock. If transfers overlap the work, the slower of the two sets the pace; if not, they add. */
export function timing(costs: Costs, busBytes: number, overlap: boolean): Timing {
  const work = costs.cycles.move + costs.cycles.fill + costs.cycles.gather;
  const transfer = Math.ceil(traffic(costs) / busBytes);
  return {work, transfer, framesPerSecond: PUBLISHED.clock / (overlap ? Math.max(work, transfer) : work + transfer)};
}
