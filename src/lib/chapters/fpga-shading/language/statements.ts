import {fault, type Position} from "../limits.js";
import {LIGHTS} from "../scene/lights.js";
import type {Context} from "./context.js";
import {expression, list} from "./expressions.js";
import type {Token} from "./tokens.js";
import {DECLARABLE, type Expression, type Type, type Variable} from "./tree.js";
import {binary, call, constant, convert, demand, read} from "./types.js";

export function statement(context: Context): void {
  const {tokens} = context;
  const at = tokens.peek();
  tokens.nested(() => {
    if (at.text === "{") block(context);
    else if (tokens.accept("if")) conditional(context, at);
    else if (tokens.accept("for", "while")) context.scoped(() => loop(context, at));
    else if (tokens.accept("illuminance")) context.scoped(() => illuminance(context, at));
    else {
      if (tokens.accept("break", "continue")) breakOut(context, at);
      else if (at.text !== ";") simple(context);
      tokens.expect(";");
    }
  });
}

export function block(context: Context): void {
  const {tokens} = context;
  const open = tokens.expect("{");
  context.scoped(() => {
    while (!tokens.accept("}")) {
      if (tokens.peek().kind === "end") throw fault(open, "this brace is never closed");
      statement(context);
    }
  });
}

function zero(at: Position, type: Type): Expression {
  return type === "string" ? {kind: "string", type, at, text: ""} : convert(constant(at, 0), type);
}

const SETTERS = ["setxcomp", "setycomp", "setzcomp", "setcomp"];

/** A declaration or an assignment. */
function simple(context: Context): void {
  const {tokens} = context;
  const detail = tokens.accept("uniform", "varying");
  context.refuseUnknownType();
  const type = tokens.accept(...DECLARABLE)?.text as Type | undefined;
  if (!type && detail) throw tokens.unexpected("a type");
  if (!type) {
    if (SETTERS.includes(tokens.peek().text)) setPart(context);
    else assignment(context);
    return;
  }
  do {
    const name = context.name();
    if (tokens.peek().text === "(") throw noFunctions(name);
    context.declare(name, name.text, tokens.accept("=") ? demand(expression(context), type) : zero(name, type));
  } while (tokens.accept(","));
}

export function noFunctions(at: Position): Error {
  return fault(at, "functions of your own are not supported. Write the function's body where it is called");
}

function writable(context: Context): Variable {
  const name = context.name();
  if (context.tokens.peek().text === "(") throw fault(name, `${name.text}(…) is not supported as a statement`);
  const variable = context.find(name);
  if (context.readOnly.has(variable)) throw fault(name, `${name.text} cannot be changed here. Use a copy of it`);
  return variable;
}

function assignment(context: Context): void {
  const {tokens} = context;
  const at = tokens.peek();
  const variable = writable(context);
  const symbol = tokens.accept("=", "+=", "-=", "*=", "/=", "++", "--");
  if (!symbol) throw tokens.unexpected('"="');
  const right = symbol.text.endsWith("=") ? expression(context) : constant(symbol, 1);
  const value =
    symbol.text === "=" ? right : {...binary(symbol, symbol.text[0], read(at, variable), right), at: right.at};
  context.assign(at, variable, demand(value, variable.type));
}

function setPart(context: Context): void {
  const {tokens} = context;
  const at = tokens.next();
  tokens.expect("(");
  const target = tokens.peek();
  const variable = writable(context);
  if (variable.type === "float") throw fault(target, `${at.text} needs a colour or a point, not a float`);
  const argument = (): Expression => tokens.expect(",") && convert(expression(context), "float");
  const index = at.text === "setcomp" ? argument() : constant(at, SETTERS.indexOf(at.text));
  context.assign(at, variable, call(at, variable.type, "setcomp", read(at, variable), index, argument()));
  tokens.expect(")");
}

const condition = (context: Context): Expression => convert(expression(context), "relation");

function conditional(context: Context, at: Token): void {
  const {tokens} = context;
  const arm = () => context.inside("if", () => context.collect(() => statement(context)));
  tokens.expect("(");
  const test = condition(context);
  tokens.expect(")");
  const yes = arm();
  const no = tokens.accept("else") ? arm() : [];
  context.body.push({kind: "if", at, test, yes, no});
}

function loop(context: Context, at: Token): void {
  const {tokens} = context;
  const counted = at.text === "for";
  const clause = (end: string): void => {
    if (tokens.peek().text !== end) simple(context);
  };
  tokens.expect("(");
  if (counted) {
    clause(";");
    tokens.expect(";");
  }
  context.inside("loop", () => {
    const test = counted && tokens.peek().text === ";" ? constant(at, 1) : condition(context);
    const step = counted && tokens.expect(";") ? context.collect(() => clause(")")) : [];
    tokens.expect(")");
    const body = context.collect(() => statement(context));
    context.body.push({kind: "loop", at, test, body, step});
  });
}

function breakOut(context: Context, at: Token): void {
  if (context.within.findLast((kind) => kind !== "if") !== "loop") {
    throw fault(at, `${at.text} must stand in a for or while loop`);
  }
  context.body.push({kind: at.text as "break" | "continue", at});
}

/** The lights are known, so the body is written out once for each. */
function illuminance(context: Context, at: Token): void {
  if (context.within.includes("illuminance")) throw fault(at, "illuminance cannot stand within another");
  const given = list(context);
  if (given.length !== 1 && given.length !== 3)
    throw fault(at, "illuminance takes a point, or a point, axis and angle");
  const [place, axis, angle] = given.map((value, i) => {
    const variable = context.hidden(["place", "axis", "angle"][i], i < 2 ? "vector" : "float");
    context.assign(at, variable, convert(value, variable.type));
    return read(at, variable);
  });
  const [L, Cl] = [context.declare(at, "L", zero(at, "vector")), context.declare(at, "Cl", zero(at, "color"))];
  const yes = context.inside("illuminance", () => context.collect(() => statement(context)));
  const unit = (value: Expression): Expression => call(at, "vector", "normalize", value);
  const test = axis
    ? binary(at, ">=", binary(at, ".", unit(read(at, L)), unit(axis)), call(at, "float", "cos", angle))
    : constant(at, 1);
  for (const {distant, from, color} of LIGHTS) {
    context.assign(at, L, distant ? constant(at, ...from) : binary(at, "-", constant(at, ...from), place));
    context.assign(at, Cl, constant(at, ...color));
    context.body.push({kind: "if", at, test, yes, no: []});
  }
}
