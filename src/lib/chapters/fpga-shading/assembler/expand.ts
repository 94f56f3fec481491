// From shade-ops to scalar operators. In the result every register has one part, and every constant is a word.
import {
  type Block,
  type Ending,
  type Instruction,
  isRegister,
  keyOf,
  type Program,
  prune,
  type Register,
  type Value,
} from "../compiler/program.js";
import {fault, LIMITS, type Position, tooLarge} from "../limits.js";
import type {Scene} from "../scene/scene.js";
import type {Scalar, Wiring} from "./elementary.js";
import {cureForRange, encoder, type Format, formatName} from "./format.js";
import {modulesFor} from "./modules.js";
import {type Operator, type OperatorName, operatorsFor} from "./operators.js";

const partName = (name: string, width: number, i: number): string =>
  width === 1 ? name : `${name}_${(/^[CO]i$/.test(name) ? "rgb" : "xyz")[i]}`;

/** An operator's result where a constant operand makes the operator needless. */
function shortcut(op: OperatorName, [a, b, c]: Scalar[]): Scalar | undefined {
  if (op === "select") return typeof a === "number" ? (a === 0 ? c : b) : b === c ? b : undefined;
  if (op === "mul") return a === 0 || b === 0 ? 0 : a === 1 ? b : b === 1 ? a : undefined;
  if (op === "add" && a === 0) return b;
  return (op === "add" || op === "sub") && b === 0 ? a : undefined;
}

export function expand(program: Program, format: Format, grid: Pick<Scene, "columns" | "rows">): Program {
  const operators: Record<string, Operator> = operatorsFor(format);
  const [encode, one] = [encoder(format), 2 ** format.fraction];
  const parts = new Map<Register, readonly Scalar[]>();
  const known = new Map<string, Register>();
  let instructions: Instruction[] = [];
  let at: Position;
  let size = 0;

  function toValue(scalar: Scalar): Value {
    if (typeof scalar !== "number") return scalar;
    if (Math.abs(encode(scalar) / one - scalar) <= 1 / one) return [encode(scalar)];
    const range = `the number format ${formatName(format)}, which ends at ±${2 ** (format.integer - 1)}`;
    throw fault(at, `the constant ${Number(scalar.toPrecision(6))} is outside ${range}. ${cureForRange(scalar)}`);
  }

  function emit(op: OperatorName, scalars: Scalar[]): Scalar {
    const divisor = op === "div" && typeof scalars[1] === "number" ? Math.log2(Math.abs(scalars[1])) : 0.5;
    if (Number.isInteger(divisor) && divisor >= 0 && divisor <= format.fraction) {
      return emit("mul", [scalars[0], 1 / (scalars[1] as number)]);
    }
    const simpler = shortcut(op, scalars);
    if (simpler !== undefined) return simpler;
    const operands = scalars.map(toValue);
    if (!operands.some(isRegister)) return operators[op](...(operands.flat() as [number, number, number])) / one;
    const key = keyOf(op, operands);
    if (!known.has(key)) {
      if (++size > LIMITS.operators) throw tooLarge(LIMITS.operators, "operators in its circuit");
      const result = {width: 1};
      instructions.push({op, result, operands, at});
      known.set(key, result);
    }
    return known.get(key) as Register;
  }
  const names = Object.keys(operators) as OperatorName[];
  const wiring = Object.fromEntries(names.map((op) => [op, (...scalars: Scalar[]) => emit(op, scalars)])) as Wiring;
  const modules = modulesFor(wiring, format);

  /** A register that no instruction sets gets a register for each of its parts. */
  function partsOf(value: Value): readonly Scalar[] {
    if (!isRegister(value)) return value;
    const {name, width} = value;
    if (!parts.has(value)) {
      parts.set(
        value,
        Array.from({length: width}, (_, i) => ({name: name && partName(name, width, i), width: 1})),
      );
    }
    return parts.get(value) as Scalar[];
  }

  /** The neighbours answer with a flag for each axis, set if they lie ahead, and then with their values. */
  function differences({operands: [value], results}: Ending, [aheadU, aheadV, ...theirs]: Register[]): void {
    const {select, mul, sub} = wiring;
    const own = partsOf(value);
    for (const [axis, steps] of [grid.columns, grid.rows].entries()) {
      const scale = select(axis ? aheadV : aheadU, -steps, steps);
      parts.set(
        results[axis],
        own.map((part, i) => mul(sub(part, theirs[axis * own.length + i]), scale)),
      );
    }
  }

  const inputs = program.inputs.flatMap(partsOf) as Register[];
  const blocks: Block[] = [];
  for (const [index, block] of program.blocks.entries()) {
    instructions = [];
    known.clear();
    const before = program.blocks[index - 1]?.ending;
    if (before?.kind === "neighbours") differences(before, blocks[index - 1].ending.results);
    for (const instruction of block.instructions) {
      at = instruction.at;
      parts.set(instruction.result, modules[instruction.op](...instruction.operands.map(partsOf)));
    }
    at = block.ending.at;
    const operands = block.ending.operands.flatMap(partsOf).map(toValue);
    const results =
      block.ending.kind === "neighbours"
        ? Array.from({length: 2 + 2 * operands.length}, () => ({width: 1}))
        : (block.ending.results.flatMap(partsOf) as Register[]);
    blocks.push({...block, instructions, ending: {...block.ending, operands, results}});
  }
  const outputs = program.outputs.flatMap((name) => [0, 1, 2].map((i) => partName(name, 3, i)));
  return prune({name: program.name, inputs, outputs, blocks});
}
