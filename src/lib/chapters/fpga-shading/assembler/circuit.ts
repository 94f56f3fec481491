// What the assembler makes: the one description that both the simulator and the Verilog follow.
import type {Position} from "../limits.js";
import type {Format} from "./format.js";

export const FORWARDING = ["none", "single", "all"] as const;

export interface Options {
  readonly format: Format;
  /** The fewest clock cycles in a beat, which is the time that a point spends in one stage. */
  readonly cycles: number;
  /** Which values go to a later stage through a FIFO, not a RAM: none, those with one distant reader, or all. */
  readonly forwarding: (typeof FORWARDING)[number];
  /** Whether to start a new region at each loop, and wherever a RAM would be too deep or too busy. */
  readonly split: boolean;
  /** How many stages take turns at one multiplier, divider or root. */
  readonly share: number;
  /** Stages of the point FIFO in which a point waits for a texture. */
  readonly fifo: number;
}

export const DEFAULTS: Options = {
  format: {integer: 12, fraction: 20},
  cycles: 4,
  forwarding: "single",
  split: true,
  share: 4,
  fifo: 16,
};

/** What lies outside the circuit. */
export interface Host {
  /** Cycles that a word takes on the bus. At 0 the bus is left out. */
  readonly bus: number;
  /** The most beats that a texture takes to answer. */
  readonly latency: number;
}

export const HOST: Host = {bus: 0, latency: 12};

/** The paper's clock, in Hz. */
export const CLOCK = 33e6;
/** A block RAM holds 512 words, and each of its two ports serves one access a cycle. */
export const [RAM_DEPTH, RAM_PORTS] = [512, 2];

/** A node's result, or a constant word. */
export type Operand = Node | number;

export interface Node {
  /** Its index among the nodes of its region. */
  readonly id: number;
  /** A scalar operator, or "input", "load", "store" or "receive". */
  readonly op: string;
  readonly operands: readonly Operand[];
  /** Where it takes its operands. */
  readonly stage: number;
  /** The stage that sees its result. Stages after that see it through a FIFO. */
  ready: number;
  /** The last stage that reads its result. */
  lastUse: number;
  /** For a load or a store: the index of its RAM. For a shared operator: that of its unit. */
  place?: number;
  /** Which of its RAM's accesses it is, or in which cycle of the beat it has its unit. */
  turn?: number;
  readonly at?: Position;
}

/** A stage that sets the label to something other than the next stage's number. */
export interface Control {
  readonly kind: "jump" | "branch";
  readonly stage: number;
  readonly test?: Operand;
  /** Labels: for a test that holds, and for one that does not. */
  readonly targets: readonly number[];
  readonly at: Position;
}

/** Where a point asks for something from outside itself. Between the two stages lies the point FIFO. */
export interface Exchange {
  readonly kind: "texture" | "neighbours";
  readonly texture?: string;
  readonly asks: number;
  readonly operands: readonly Operand[];
  /** Here the label moves on only if the answer has come. */
  readonly awaits: number;
  readonly results: readonly Node[];
  readonly at: Position;
}

/** A ring of stages, and RAMs with one slot for each stage. A point keeps its slot while the stages take turns at it. */
export interface Region {
  readonly length: number;
  /** In an order in which each can be computed. */
  readonly nodes: readonly Node[];
  readonly inputs: readonly Node[];
  /** Read in the last stage, which a point leaves once that is its label. */
  readonly outputs: readonly Operand[];
  readonly controls: readonly Control[];
  readonly exchanges: readonly Exchange[];
  /** The loads and stores of each RAM. */
  readonly rams: readonly Node[][];
  /** The users of each shared operator. */
  readonly units: readonly Node[][];
  /** The assembly's blocks, and the stages that they take. */
  readonly blocks: readonly {readonly name: string; readonly start: number; readonly end: number}[];
  /** Whether points leave in the order of their numbers. */
  readonly ordered: boolean;
}

export interface Circuit {
  readonly name: string;
  readonly format: Format;
  /** Clock cycles in a beat. */
  readonly cycles: number;
  readonly columns: number;
  /** The names of the words that go in and come out, such as "N_x". */
  readonly inputs: readonly string[];
  readonly outputs: readonly string[];
  readonly regions: readonly Region[];
}

/** Address bits of a neighbour cache. It spans all that the region holds, and a row to either side. */
export function cacheBits(region: Region, columns: number): number {
  return Math.ceil(Math.log2(region.length + 2 * columns + 1));
}
