import {fault} from "../limits.js";
import {callFunction, checkSpace} from "./calls.js";
import type {Context} from "./context.js";
import {DECLARABLE, type Expression, type Type} from "./tree.js";
import {binary, call, cast, commonType, constant, convert, read} from "./types.js";

/** Loosest first. All group from the left. */
const PRECEDENCE = [["||"], ["&&"], ["==", "!="], ["<", "<=", ">", ">="], ["+", "-"], ["^"], ["*", "/"], ["."]];

export function expression(context: Context): Expression {
  const {tokens} = context;
  const test = operators(context, 0);
  const mark = tokens.accept("?");
  if (!mark) return test;
  const yes = tokens.nested(() => expression(context));
  tokens.expect(":");
  const no = tokens.nested(() => expression(context));
  return call(mark, commonType([yes, no]), "select", convert(test, "relation"), yes, no);
}

/** Parses the operators that bind at least as tightly as those of a level. */
function operators(context: Context, loosest: number): Expression {
  const {tokens} = context;
  let left = tokens.nested(() => unary(context));
  for (;;) {
    const level = PRECEDENCE.findIndex((symbols) => symbols.includes(tokens.peek().text));
    if (level < loosest) return left;
    const symbol = tokens.next();
    left = {...binary(symbol, symbol.text, left, operators(context, level + 1)), at: left.at};
  }
}

function unary(context: Context): Expression {
  const {tokens} = context;
  const operand = (): Expression => tokens.nested(() => unary(context));
  const at = tokens.peek();
  if (tokens.accept("!")) return call(at, "relation", "not", convert(operand(), "relation"));
  if (tokens.accept("-", "+")) {
    const value = operand();
    return call(at, commonType([value]), at.text === "-" ? "neg" : "copy", value);
  }
  if (at.text !== "string" && tokens.accept(...DECLARABLE)) {
    if (tokens.peek().kind === "string") {
      const space = tokens.next();
      checkSpace(space, space.text.slice(1, -1), at.text === "color" ? ["rgb"] : undefined);
    }
    return {...cast(operand(), at.text as Type), at};
  }
  return primary(context);
}

function primary(context: Context): Expression {
  const {tokens} = context;
  const at = tokens.peek();
  if (at.kind === "number") return constant(at, Number(tokens.next().text));
  if (at.kind === "string") return {kind: "string", type: "string", at, text: tokens.next().text.slice(1, -1)};
  if (tokens.accept("PI")) return constant(at, Math.PI);
  if (at.text === "(") {
    const parts = list(context);
    if (parts.length === 1) return parts[0];
    if (parts.length !== 3) throw fault(at, `a colour or a point has three parts, not ${parts.length}`);
    return call(at, "triple", "triple", ...parts.map((part) => convert(part, "float")));
  }
  if (at.kind !== "name") throw tokens.unexpected("a value");
  const name = context.name();
  return tokens.peek().text === "(" ? callFunction(context, name, list(context)) : read(at, context.find(name));
}

/** Expressions in brackets, between commas. */
export function list(context: Context): Expression[] {
  const {tokens} = context;
  const parts: Expression[] = [];
  tokens.expect("(");
  if (tokens.accept(")")) return parts;
  do parts.push(expression(context));
  while (tokens.accept(","));
  tokens.expect(")");
  return parts;
}
