import {max, sum} from "d3";
import {type Circuit, cacheBits, type Node, RAM_DEPTH, type Region} from "./circuit.js";
import {bitsOf} from "./format.js";

/** Words in the FIFO behind a node. */
export const fifoDepth = ({ready, lastUse}: Node): number => Math.max(0, lastUse - ready);

/** Besides its values, a point takes its number and a word of control or status over the bus, in each direction. */
const OVERHEAD = 2;

export function resources({regions, cycles, format, columns, inputs, outputs}: Circuit) {
  const blocks = (words: number): number => Math.ceil(words / RAM_DEPTH);
  // A neighbour cache is read twice and written once in a beat, and so is there twice.
  const exchangeRams = (region: Region): number =>
    sum(region.exchanges, ({kind, operands}) =>
      kind === "texture" ? 3 * blocks(region.length) : 2 * operands.length * blocks(2 ** cacheBits(region, columns)),
    );
  const units = (op: string): number =>
    sum(regions, (region) => region.units.filter(([user]) => user.op === op).length);
  const stages = sum(regions, ({length}) => length);
  return {
    stages,
    regions: regions.length,
    /** In a beat. */
    cycles,
    /** The most accesses that one RAM gets in a beat. */
    accesses: max(regions, ({rams}) => max(rams, ({length}) => length)) ?? 0,
    rams: sum(regions, (region) => region.rams.length * blocks(region.length) + exchangeRams(region)),
    fifoBits: bitsOf(format) * sum(regions, ({nodes}) => sum(nodes, fifoDepth)),
    multipliers: units("mul"),
    dividers: units("div"),
    roots: units("sqrt"),
    writes: inputs.length + OVERHEAD,
    reads: outputs.length + OVERHEAD,
  };
}

export type Resources = ReturnType<typeof resources>;
