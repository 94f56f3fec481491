// A shader once it is parsed and its types are checked. The interpreter and the compiler both start from this.
import type {Position} from "../limits.js";

export const DECLARABLE = ["float", "color", "point", "vector", "normal", "string"] as const;

/** A "triple" is (a, b, c) without a type's name, and a "relation" is what a comparison gives. */
export type Type = (typeof DECLARABLE)[number] | "triple" | "relation";

/** One number, or three. A relation is 0 or 1. */
export type Numbers = readonly number[];

export interface Variable {
  readonly name: string;
  readonly type: Type;
  /** Its place among all the variables of the shader. */
  readonly index: number;
  /** A string's value, which never changes. */
  readonly text?: string;
}

export type Expression = {readonly type: Type; readonly at: Position; readonly depth?: number} & (
  | {readonly kind: "number"; readonly value: Numbers}
  | {readonly kind: "string"; readonly text: string}
  | {readonly kind: "variable"; readonly variable: Variable}
  /** A value that the scene gives for each point. */
  | {readonly kind: "input"; readonly name: string}
  | {readonly kind: "call"; readonly op: string; readonly operands: readonly Expression[]}
  | {readonly kind: "texture"; readonly name: string; readonly operands: readonly Expression[]}
  /** Along u (0) or v (1), of a variable that an earlier statement has set for every point and that stays as it is. */
  | {readonly kind: "derivative"; readonly axis: 0 | 1; readonly variable: Variable}
);

export type Statement = {readonly at: Position} & (
  | {readonly kind: "assign"; readonly variable: Variable; readonly value: Expression}
  | {readonly kind: "if"; readonly test: Expression; readonly yes: Body; readonly no: Body}
  | {readonly kind: "loop"; readonly test: Expression; readonly body: Body; readonly step: Body}
  | {readonly kind: "break" | "continue"}
);

export type Body = readonly Statement[];

export interface Shader {
  readonly name: string;
  readonly variables: readonly Variable[];
  readonly body: Body;
  /** Ci, then Oi, then P if there is a displacement. */
  readonly outputs: readonly Variable[];
}

export function widthOf(type: Type): 1 | 3 {
  return type === "float" || type === "relation" ? 1 : 3;
}
