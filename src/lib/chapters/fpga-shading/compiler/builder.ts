import {REFERENCE} from "../language/reference.js";
import {type Numbers, type Variable, widthOf} from "../language/tree.js";
import {LIMITS, type Position, tooLarge} from "../limits.js";
import {type Block, type Ending, isRegister, keyOf, type Register, type Value} from "./program.js";

/** What each variable holds at one place in the program. */
export type Bindings = Map<Variable, Value>;

/** A jump whose target is not there yet. */
export interface Edge {
  readonly ending: Ending;
  readonly bindings: Bindings;
}

/** Writes a program block by block. */
export class Builder {
  readonly blocks: Block[] = [];
  bindings: Bindings = new Map();
  /** How many conditionals and loops are open. */
  depth = 0;
  private readonly known = new Map<string, {block: Block; results: Register[]}>();
  private size = 0;

  private get block(): Block {
    return this.blocks[this.blocks.length - 1];
  }

  /** Starts a block as the next target of these endings. */
  begin(name: string, ...from: Ending[]): void {
    this.grow();
    for (const {targets} of from) targets.push(this.blocks.length);
    const numbered = this.blocks.length === 0 ? name : `${name}${this.blocks.length}`;
    this.blocks.push({name: numbered, trunk: this.depth === 0, instructions: [], ending: undefined as never});
  }

  end(kind: Ending["kind"], at: Position, rest: Partial<Ending> = {}): Ending {
    this.block.ending = {kind, at, operands: [], results: [], targets: [], ...rest};
    return this.block.ending;
  }

  jump(at: Position): Edge {
    return {ending: this.end("jump", at), bindings: new Map(this.bindings)};
  }

  /** Folds constants, and finds what has been computed before. */
  emit(op: string, width: number, operands: Value[], at: Position): Value {
    if (op === "copy") return operands[0];
    if (!operands.some(isRegister)) return REFERENCE[op](...(operands as Numbers[]));
    const kept = op === "mul" ? operands.filter((value) => isRegister(value) || value.some((x) => x !== 1)) : operands;
    if (kept.length < operands.length && (kept[0] as Register).width === width) return kept[0];
    return this.once(op, operands, () => {
      this.grow();
      const result = {width};
      this.block.instructions.push({op, result, operands, at});
      return [result];
    })[0];
  }

  /** Ends the block by asking for something from outside the point, and starts the one that has the answer. */
  ask(kind: "texture" | "neighbours", operands: Value[], widths: number[], at: Position, texture?: string): Register[] {
    return this.once(`${kind} ${texture}`, operands, () => {
      const results = widths.map((width) => ({width}));
      this.begin("resume", this.end(kind, at, {operands, results, texture}));
      return results;
    });
  }

  /** Gives a register to each of these variables, for jumps to copy into. */
  rebind(variables: readonly Variable[]): Map<Variable, Register> {
    const registers = new Map(variables.map((v) => [v, {name: v.name, width: widthOf(v.type)}]));
    for (const [variable, register] of registers) this.bindings.set(variable, register);
    return registers;
  }

  copy({ending, bindings}: Edge, registers: Map<Variable, Register>): void {
    ending.results = [...registers.values()];
    ending.operands = [...registers.keys()].map((variable) => bindings.get(variable) as Value);
  }

  /** Starts the block where these jumps meet. Says whether there are any. */
  join(name: string, edges: readonly Edge[]): boolean {
    if (edges.length === 0) return false;
    this.begin(name, ...edges.map(({ending}) => ending));
    this.bindings = new Map([...edges[0].bindings].filter(([v]) => edges.every(({bindings}) => bindings.has(v))));
    const differing = [...this.bindings].filter(([v, value]) => edges.some(({bindings}) => bindings.get(v) !== value));
    const registers = this.rebind(differing.map(([variable]) => variable));
    for (const edge of edges) this.copy(edge, registers);
    return true;
  }

  /** An earlier result can be reused only if every path to here has computed it. */
  private once(op: string, operands: Value[], make: () => Register[]): Register[] {
    const key = keyOf(op, operands);
    const earlier = this.known.get(key);
    if (earlier && (earlier.block.trunk || earlier.block === this.block)) return earlier.results;
    const results = make();
    this.known.set(key, {block: this.block, results});
    return results;
  }

  private grow(): void {
    if (++this.size > LIMITS.operators) throw tooLarge(LIMITS.operators, "shade-ops");
  }
}
