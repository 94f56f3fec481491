import {InputError} from "../../../base/errors.js";
import {listOf, quote} from "../../../layout/names.js";
import {fault, type Position} from "../limits.js";
import {GLOBALS, type Scene} from "../scene/scene.js";
import {Context} from "./context.js";
import {expression} from "./expressions.js";
import {block, noFunctions} from "./statements.js";
import {type Token, Tokens} from "./tokens.js";
import {DECLARABLE, type Expression, type Shader, type Type, widthOf} from "./tree.js";
import {constant, convert, demand} from "./types.js";

/** Values for parameters in place of their defaults, as text: "0.5", "1,0,0" or a texture's name. */
export type Overrides = ReadonlyMap<string, string>;

/** What lights a displacement that comes without a surface. */
const PLAIN_SURFACE = "{ Ci = Cs * (ambient() + diffuse(normalize(N))); }";
const WRITABLE = {displacement: ["P", "N"], surface: ["Ci", "Oi", "N"]};
const START = {line: 1, column: 1};

/** Parses and checks a displacement shader, a surface shader, or one of each in that order. */
export function parseShader(source: string, scene: Scene, overrides: Overrides = new Map()): Shader {
  const context = new Context(new Tokens(source));
  const {tokens} = context;
  const globals = Object.entries(GLOBALS).map(([name, type]) => {
    const uniform = scene.uniform[name];
    return context.declare(START, name, uniform ? {...constant(START, ...uniform), type} : input(START, name, type));
  });
  const parameters: string[] = [];
  function enter(kind: keyof typeof WRITABLE): void {
    for (const variable of globals)
      context.readOnly[WRITABLE[kind].includes(variable.name) ? "delete" : "add"](variable);
  }
  function shader(kind: keyof typeof WRITABLE): string | undefined {
    if (!tokens.accept(kind)) return undefined;
    const name = context.name().text;
    enter(kind);
    context.scoped(() => {
      parameters.push(...parameterList(context, scene, overrides));
      block(context);
    });
    tokens.accept(";");
    return name;
  }
  const displacement = shader("displacement");
  const surface = shader("surface");
  const name = surface ?? displacement;
  if (name === undefined || tokens.peek().kind !== "end") throw notAShader(tokens, name !== undefined);
  if (surface === undefined) {
    context.tokens = new Tokens(PLAIN_SURFACE, START);
    enter("surface");
    block(context);
  }
  for (const key of overrides.keys()) {
    if (parameters.includes(key)) continue;
    throw new InputError(`The shader has no parameter ${quote(key)}. It has ${listOf(parameters) || "none"}.`);
  }
  const outputs = ["Ci", "Oi", ...(displacement ? ["P"] : [])].map((output) => context.global(output));
  return {name, variables: context.variables, body: context.body, outputs};
}

function input(at: Position, name: string, type: Type): Expression {
  return {kind: "input", type, at, name};
}

function notAShader(tokens: Tokens, afterOne: boolean): Error {
  const at = tokens.peek();
  if (tokens.accept("void", ...DECLARABLE) && tokens.peek(1).text === "(") return noFunctions(at);
  if (["light", "volume", "imager"].includes(at.text)) return fault(at, `${at.text} shaders are not supported`);
  if (afterOne) return fault(at, "a source holds one displacement, one surface, or both in that order, and no more");
  return fault(at, 'a shader starts with "surface" or "displacement", as in: surface red() { Ci = color(1, 0, 0); }');
}

/** Declares the parameters, and gives their names. */
function parameterList(context: Context, scene: Scene, overrides: Overrides): string[] {
  const {tokens} = context;
  const names: string[] = [];
  let [type, varying]: [Type | undefined, boolean] = [undefined, false];
  tokens.expect("(");
  for (let continues = false; !tokens.accept(")"); ) {
    tokens.accept("output");
    const detail = tokens.accept("uniform", "varying");
    context.refuseUnknownType();
    const named = tokens.accept(...DECLARABLE)?.text as Type | undefined;
    if (named) [type, varying] = [named, detail?.text === "varying"];
    if (!type || (!named && (detail || !continues))) throw tokens.unexpected("a parameter's type");
    const name = context.name();
    if (!tokens.accept("=")) throw fault(name, `the parameter ${name.text} needs a default, as in ${name.text} = 1`);
    const usual = demand(expression(context), type);
    const text = overrides.get(name.text);
    const supplied = varying && type === "float" && scene.attributes.includes(name.text);
    const value = text !== undefined ? override(name, type, text) : supplied ? input(name, name.text, type) : usual;
    context.declare(name, name.text, value);
    names.push(name.text);
    continues = tokens.accept(",") !== undefined;
    if (!continues && tokens.peek().text !== ")") tokens.expect(";");
  }
  return names;
}

function override(at: Token, type: Type, text: string): Expression {
  if (type === "string") return {kind: "string", type, at, text};
  const parts = text.split(",").map((part) => (part.trim() ? Number(part) : Number.NaN));
  if (parts.every(Number.isFinite) && [1, widthOf(type)].includes(parts.length)) {
    return convert(constant(at, ...parts), type);
  }
  const wanted = type === "float" ? "one number" : "one number, or three between commas";
  throw new InputError(`The parameter ${at.text} is a ${type}, so give it ${wanted}, not ${quote(text)}.`);
}
