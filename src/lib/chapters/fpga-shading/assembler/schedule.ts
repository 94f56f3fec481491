// Puts the whole program on one line of positions, about a stage each, before it is cut into regions.
import {type Block, type Instruction, isRegister, type Program, type Register} from "../compiler/program.js";
import type {Options} from "./circuit.js";
import {cyclesOf} from "./operators.js";

export interface TimedBlock extends Block {
  /** The positions of its first instruction and of its ending. */
  readonly start: number;
  readonly end: number;
  /** Stages of point FIFO after its ending. */
  readonly wait: number;
  readonly timed: readonly (Instruction & {readonly position: number; readonly latency: number})[];
}

export interface Schedule {
  readonly blocks: readonly TimedBlock[];
  /** The position after everything. */
  readonly end: number;
  /** The registers that must pass from one region to the next, if it starts at this position. */
  liveAt(position: number): Register[];
}

/** Stages that an operator takes, if it gets the last turn at its unit. */
export function latencyOf(op: string, {format, share, cycles}: Options): number {
  const delay = cyclesOf(op, format);
  return delay === undefined ? 1 : Math.ceil((share - 1 + delay) / cycles);
}

export function schedule(program: Program, options: Options, columns: number): Schedule {
  const lives = new Map<Register, {from: number; to: number}>(
    program.inputs.map((input) => [input, {from: -1, to: 0}]),
  );
  let start = 0;
  const blocks = program.blocks.map((block): TimedBlock => {
    // Each instruction runs as late as it can, so that few results have to wait for their readers.
    const ahead = new Map<Register, number>();
    let span = 0;
    for (const {op, result, operands} of block.instructions.toReversed()) {
      const lead = (ahead.get(result) ?? 0) + latencyOf(op, options);
      ahead.set(result, lead);
      span = Math.max(span, lead);
      for (const operand of operands.filter(isRegister)) ahead.set(operand, Math.max(lead, ahead.get(operand) ?? 0));
    }
    const end = start + span;
    const timed = block.instructions.map((instruction) => ({
      ...instruction,
      position: end - (ahead.get(instruction.result) as number),
      latency: latencyOf(instruction.op, options),
    }));
    const steps = timed.map(({position, operands, result}) => ({position, operands, results: [result]}));
    for (const {position, operands, results} of [...steps, {...block.ending, position: end}]) {
      for (const result of results) if (!lives.has(result)) lives.set(result, {from: position, to: -1});
      for (const operand of operands) {
        const life = lives.get(operand as Register);
        if (life) life.to = Math.max(life.to, position);
      }
    }
    // A point of the first row needs one of the second, which comes a whole row later.
    const wait = {texture: options.fifo, neighbours: columns}[block.ending.kind as string] ?? 0;
    const result = {...block, start, end, wait, timed};
    start = end + wait + 2;
    return result;
  });
  const liveAt = (position: number): Register[] =>
    [...lives].filter(([, {from, to}]) => from < position && position <= to).map(([register]) => register);
  return {blocks, end: start, liveAt};
}
