// The values in a region: its RAMs, and the results that travel with each point in registers and FIFOs.
import type {Operand, Region} from "../assembler/circuit.js";
import type {Operator} from "../assembler/operators.js";

interface Step {
  /** A load or a store has none, and copies. */
  readonly operator?: Operator;
  readonly to: number;
  readonly a: number;
  readonly b: number;
  readonly c: number;
}

export class Datapath {
  /** For each slot: every node's result, then its word in every RAM, then the constants. */
  private readonly slots: Int32Array[];
  private readonly stages: Step[][];
  private readonly constants = new Map<number, number>();

  constructor(region: Region, operators: Record<string, Operator>) {
    const {length, nodes, rams} = region;
    const known = nodes.flatMap(({operands}) => operands).filter((operand) => typeof operand === "number");
    for (const word of new Set([0, ...known]))
      this.constants.set(word, nodes.length + rams.length + this.constants.size);
    const blank = Int32Array.from([...Array(nodes.length + rams.length).fill(0), ...this.constants.keys()]);
    this.slots = Array.from({length}, () => blank.slice());
    this.stages = Array.from({length}, () => []);
    for (const {id, op, stage, operands, place = 0} of nodes) {
      if (op === "input" || op === "receive") continue;
      const [a, b, c] = [0, 1, 2].map((i) => this.address(operands[i] ?? 0));
      const ram = nodes.length + place;
      this.stages[stage].push({
        operator: operators[op],
        to: op === "store" ? ram : id,
        a: op === "load" ? ram : a,
        b,
        c,
      });
    }
  }

  /** Applies a stage to the point in a slot, and says how many steps that took. */
  apply(stage: number, slot: number): number {
    const words = this.slots[slot];
    const steps = this.stages[stage];
    for (const {operator, to, a, b, c} of steps)
      words[to] = operator ? operator(words[a], words[b], words[c]) : words[a];
    return steps.length + 1;
  }

  read(slot: number, operand: Operand): number {
    return typeof operand === "number" ? operand : this.slots[slot][operand.id];
  }

  write(slot: number, nodes: readonly {id: number}[], words: readonly number[]): void {
    for (let i = 0; i < nodes.length; i++) this.slots[slot][nodes[i].id] = words[i];
  }

  private address(operand: Operand): number {
    return typeof operand === "number" ? (this.constants.get(operand) as number) : operand.id;
  }
}
