import {InputError} from "../../base/errors.js";
import {formatCount} from "../../layout/limits.js";

export const LIMITS = {
  /** Characters of source. */
  source: 65_536,
  /** Characters of a name. */
  name: 100,
  /** Brackets, operators and statements within one another. */
  nesting: 200,
  /** Shade-ops, and the scalar operators that they become. */
  operators: 4096,
  /** Operators, loads and stores of a circuit. */
  nodes: 16_384,
  stages: 8192,
  /** Turns of all loops together, for one point. */
  turns: 1000,
  /** Operations of one run over a scene. */
  interpreterWork: 30_000_000,
  simulatorWork: 400_000_000,
} as const;

/** Both count from 1. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** The refusal of what stands at a place in the source. `cause` includes the cure. */
export function fault({line, column}: Position, cause: string): InputError {
  return new InputError(`Line ${line}, column ${column}: ${cause}.`);
}

export function tooLarge(limit: number, what: string): InputError {
  return new InputError(`The shader has more than ${formatCount(limit)} ${what}, which is the limit. Shorten it.`);
}

export function tooMuchWork(limit: number, who: string): InputError {
  return new InputError(
    `The ${who} was stopped after ${formatCount(limit)} steps, which is the limit. Shorten the shader or its loops, or take a smaller grid.`,
  );
}

export function endlessLoop(at: Position, cure = "Check its condition"): InputError {
  return fault(at, `this loop was stopped after ${formatCount(LIMITS.turns)} turns for one point. ${cure}`);
}
