// The assembly: blocks of shade-ops, in which each register has one meaning. The assembler uses the same form for the
// scalar operators that the shade-ops become.
import type {Numbers} from "../language/tree.js";
import type {Position} from "../limits.js";

export interface Register {
  /** Where it has none, the listing numbers it. */
  name?: string;
  readonly width: number;
}

export type Value = Register | Numbers;

export interface Instruction {
  readonly op: string;
  readonly result: Register;
  readonly operands: readonly Value[];
  readonly at: Position;
}

/**
 * How a block ends.
 * - `jump` copies its operands into its results, all at once.
 * - `branch` goes to its first target if its operand is not zero, and else to its second.
 * - `texture` and `neighbours` hand out their operands, wait, and have their results as the target starts.
 * - `exit` gives the program's outputs.
 */
export interface Ending {
  readonly kind: "jump" | "branch" | "texture" | "neighbours" | "exit";
  operands: Value[];
  results: Register[];
  /** Indices of blocks. */
  readonly targets: number[];
  readonly texture?: string;
  readonly at: Position;
}

export interface Block {
  readonly name: string;
  /** Whether every point passes it exactly once. */
  readonly trunk: boolean;
  instructions: Instruction[];
  ending: Ending;
}

export interface Program {
  readonly name: string;
  readonly inputs: readonly Register[];
  /** The names of the last ending's operands. */
  readonly outputs: readonly string[];
  readonly blocks: readonly Block[];
}

export function isRegister(value: Value): value is Register {
  return !Array.isArray(value);
}

const identities = new WeakMap<Register, number>();
let registers = 0;

/** Equal for operations that must give the same result. */
export function keyOf(op: string, operands: readonly Value[]): string {
  const identity = (register: Register) => {
    if (!identities.has(register)) identities.set(register, registers++);
    return `r${identities.get(register)}`;
  };
  return `${op} ${operands.map((value) => (isRegister(value) ? identity(value) : value.join())).join(" ")}`;
}

/** Drops the instructions, copies and inputs that nothing needs. An input that goes is a word less on the bus. */
export function prune(program: Program): Program {
  const sources = new Map<Register, Value[]>();
  const wanted: Value[] = [];
  for (const {instructions, ending} of program.blocks) {
    for (const {result, operands} of instructions) sources.set(result, [...operands]);
    if (ending.kind !== "jump") wanted.push(...ending.operands);
    else
      for (const [i, to] of ending.results.entries()) sources.set(to, [...(sources.get(to) ?? []), ending.operands[i]]);
  }
  const needed = new Set(wanted);
  for (const value of needed) for (const source of sources.get(value as Register) ?? []) needed.add(source);
  for (const block of program.blocks) {
    const {ending} = block;
    block.instructions = block.instructions.filter(({result}) => needed.has(result));
    if (ending.kind !== "jump") continue;
    const kept = ending.results.map((to, i) => needed.has(to) && ending.operands[i] !== to);
    ending.operands = ending.operands.filter((_, i) => kept[i]);
    ending.results = ending.results.filter((_, i) => kept[i]);
  }
  return {...program, inputs: program.inputs.filter((input) => needed.has(input))};
}
