// The rules of types, as functions that build checked expressions.
import {fault, type Position} from "../limits.js";
import {checkDepth} from "./tokens.js";
import {type Expression, type Type, type Variable, widthOf} from "./tree.js";

export function constant(at: Position, ...value: number[]): Expression {
  return {kind: "number", type: value.length === 1 ? "float" : "triple", at, value};
}

export function read(at: Position, variable: Variable): Expression {
  const {type, text} = variable;
  return text === undefined ? {kind: "variable", type, at, variable} : {kind: "string", type, at, text};
}

export function depthOver(at: Position, operands: readonly Expression[]): number {
  const depth = 1 + Math.max(0, ...operands.map((operand) => operand.depth ?? 0));
  checkDepth(depth, at);
  return depth;
}

export function call(at: Position, type: Type, op: string, ...operands: Expression[]): Expression {
  return {kind: "call", type, at, op, operands, depth: depthOver(at, operands)};
}

const isSpatial = (type: Type): boolean => type === "point" || type === "vector" || type === "normal";

/** Whether a value needs no cast to stand where `to` is wanted. */
export function fits(from: Type, to: Type): boolean {
  if (from === to) return true;
  if (from === "string" || from === "relation" || to === "string" || widthOf(to) === 1) return false;
  return from === "float" || from === "triple" || to === "triple" || (isSpatial(from) && isSpatial(to));
}

function cure(from: Type, to: Type): string {
  if (to === "relation") return ". Compare it with something, as in x != 0";
  if (from === "relation") return ". Choose with ?:, as in x < y ? 1 : 0";
  if (from === "string" || to === "string") return "";
  return to === "float" ? ". Take one part of it with comp()" : `. Convert it with ${to}(…)`;
}

export function convert(value: Expression, to: Type): Expression {
  const {type, at} = value;
  if (!fits(type, to)) throw fault(at, `this is a ${type}, where a ${to} is needed${cure(type, to)}`);
  return type === "float" && to !== "float" ? call(at, to, "spread", value) : {...value, type: to};
}

/** As `convert`, for the whole of what is assigned or cast. There, the type wanted decides what some functions give. */
export function demand(value: Expression, to: Type): Expression {
  const {at} = value;
  if (value.kind === "texture" && to === "float") return call(at, to, "comp", value, constant(at, 0));
  if (value.kind === "call" && /^(cell)?noise$/.test(value.op) && to !== "float" && fits("float", to)) {
    return call(at, to, `${value.op}3`, ...value.operands);
  }
  return convert(value, to);
}

export function cast(value: Expression, to: Type): Expression {
  if (fits(value.type, "triple") && value.type !== "float" && widthOf(to) === 3) return {...value, type: to};
  const result = demand(value, to);
  // The copy hides a noise from `demand`: once cast to a float, it stays one.
  return to === "float" ? call(value.at, to, "copy", result) : result;
}

/** The type in which these values can be combined, part by part. */
export function commonType(values: readonly Expression[]): Type {
  const type = values.find(({type}) => type === "color" || isSpatial(type))?.type;
  const common = type ?? (values.some(({type}) => type === "triple") ? "triple" : "float");
  for (const value of values) convert(value, common);
  return common;
}

const ARITHMETIC: Record<string, string> = {"+": "add", "-": "sub", "*": "mul", "/": "div"};

export function binary(at: Position, symbol: string, left: Expression, right: Expression): Expression {
  const both = (type: Type): Expression[] => [convert(left, type), convert(right, type)];
  switch (symbol) {
    case ".":
      return call(at, "float", "dot", ...both("vector"));
    case "^":
      if (left.type === "float" && right.type === "float") throw fault(at, "^ is the cross product. Use pow()");
      return call(at, "vector", "cross", ...both("vector"));
    case "<":
    case "<=":
      return call(at, "relation", symbol === "<" ? "lt" : "le", ...both("float"));
    case ">":
    case ">=":
      return binary(at, symbol.replace(">", "<"), right, left);
    case "==":
      if (left.kind === "string" && right.kind === "string") {
        return {...constant(at, Number(left.text === right.text)), type: "relation"};
      }
      return call(at, "relation", "eq", ...both(commonType([left, right])));
    case "!=":
      return call(at, "relation", "not", binary(at, "==", left, right));
    case "&&":
    case "||":
      return call(at, "relation", symbol === "&&" ? "min" : "max", ...both("relation"));
    default:
      return call(at, commonType([left, right]), ARITHMETIC[symbol], left, right);
  }
}
