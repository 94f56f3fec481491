// Gets each value to its readers: by wire, by FIFO or by RAM.
import {isRegister, type Register, type Value} from "../compiler/program.js";
import type {Position} from "../limits.js";
import type {Node, Operand, Options} from "./circuit.js";

/** A load or a store, with the position in the schedule that called for it. */
export type Access = Node & {readonly position: number};

/** A store takes a stage and a load another, so a RAM cannot serve a reader that is nearer than this. */
const THROUGH_RAM = 2;

export class Router {
  readonly nodes: Node[] = [];
  /** The accesses of each register that needs a RAM. */
  readonly buffers = new Map<Register, Access[]>();
  /** The nodes that make registers. Those that jumps copy into have none, and live in RAM alone. */
  private readonly makers = new Map<Register, Node>();
  /** The latest node of this block that has each register. Only within a block do all points keep in step. */
  private nearest = new Map<Register, Node>();
  private readers = new Map<Value, Set<number>>();

  constructor(private readonly forwarding: Options["forwarding"]) {}

  /** Starts a block, which has these registers at hand and reads values at these stages. */
  begin(atHand: readonly Register[], uses: readonly {operands: readonly Value[]; stage: number}[]): void {
    this.nearest = new Map(atHand.map((register) => [register, this.makers.get(register) as Node]));
    this.readers = new Map();
    for (const {operands, stage} of uses) {
      for (const value of operands) this.readers.set(value, (this.readers.get(value) ?? new Set<number>()).add(stage));
    }
  }

  make(result: Register, op: string, stage: number, ready: number, operands: Operand[] = [], at?: Position): Node {
    const node = this.add(op, stage, ready, operands, at);
    this.makers.set(result, node);
    this.nearest.set(result, node);
    return node;
  }

  /** Must be asked in the order of the stages. */
  // #region fetch
  fetch(value: Value, stage: number, position: number): Operand {
    if (!isRegister(value)) return value[0];
    const source = this.nearest.get(value);
    if (source) {
      const isDistant = (reader: number): boolean => reader - source.ready >= THROUGH_RAM;
      const distant = [...(this.readers.get(value) ?? [])].filter(isDistant).length;
      const inFifo = this.forwarding === "all" || (this.forwarding === "single" && distant === 1);
      if (inFifo || !isDistant(stage)) return source;
    }
    const loaded = this.load(value, stage - 1, position);
    this.nearest.set(value, loaded);
    return loaded;
  }
  // #endregion

  /** A register is stored, as soon as it is made, only if something loads it. */
  load(register: Register, stage: number, position: number): Node {
    const maker = this.makers.get(register);
    if (maker && !this.buffers.has(register)) this.store(register, maker, maker.ready, position);
    return this.record(register, this.add("load", stage, stage + 1, []), position);
  }

  store(register: Register, value: Operand, stage: number, position: number): void {
    this.record(register, this.add("store", stage, stage, [value]), position);
  }

  private add(op: string, stage: number, ready: number, operands: Operand[], at?: Position): Node {
    const node = {id: this.nodes.length, op, operands, stage, ready, lastUse: -1, at};
    this.nodes.push(node);
    return node;
  }

  private record(register: Register, node: Node, position: number): Node {
    if (!this.buffers.has(register)) this.buffers.set(register, []);
    this.buffers.get(register)?.push(Object.assign(node, {position}));
    return node;
  }
}
