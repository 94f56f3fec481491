import {fault, type Position} from "../limits.js";
import type {Token, Tokens} from "./tokens.js";
import {DECLARABLE, type Expression, type Statement, type Type, type Variable} from "./tree.js";

const KEYWORDS = new Set<string>([
  ...DECLARABLE,
  ..."surface displacement uniform varying output if else for while break continue illuminance PI".split(" "),
]);

/** Words of C and GLSL, and what to write in their place. */
const FOREIGN: readonly [words: RegExp, cure: string][] = [
  [/^(int|uint|long|short|unsigned|double|half|bool)$/, "Use float"],
  [/^(vec3|float3)$/, "Use color, point, vector or normal"],
  [/^(const|static)$/, "Leave it out"],
  [/^return$/, "Assign the result to Ci"],
];

function refuseForeign(token: Token): void {
  const cure = FOREIGN.find(([words]) => words.test(token.text))?.[1];
  if (cure) throw fault(token, `this language has no ${token.text}. ${cure}`);
}

/** What the parser knows as it goes: the names in scope, and the statements so far. */
export class Context {
  readonly variables: Variable[] = [];
  readonly readOnly = new Set<Variable>();
  /** Where statements go. */
  body: Statement[] = [];
  /** The control statements round the place being parsed, outermost first. */
  readonly within: ("if" | "loop" | "illuminance")[] = [];
  private readonly scopes = [new Map<string, Variable>()];

  constructor(public tokens: Tokens) {}

  name(): Token {
    const {kind, text} = this.tokens.peek();
    if (kind !== "name" || KEYWORDS.has(text)) throw this.tokens.unexpected("a name");
    return this.tokens.next();
  }

  /** A variable that no name in the source leads to. */
  hidden(name: string, type: Type, text?: string): Variable {
    const variable = {name, type, text, index: this.variables.length};
    this.variables.push(variable);
    return variable;
  }

  declare(at: Position, name: string, value: Expression): Variable {
    const scope = this.scopes[this.scopes.length - 1];
    if (scope.has(name)) throw fault(at, `${name} is declared twice. Rename one`);
    const variable = this.hidden(name, value.type, value.kind === "string" ? value.text : undefined);
    scope.set(name, variable);
    if (value.kind === "string") this.readOnly.add(variable);
    else this.assign(at, variable, value);
    return variable;
  }

  assign(at: Position, variable: Variable, value: Expression): void {
    this.body.push({kind: "assign", at, variable, value});
  }

  find(token: Token): Variable {
    const {text} = token;
    const variable = this.scopes.findLast((scope) => scope.has(text))?.get(text);
    if (variable) return variable;
    refuseForeign(token);
    if (text === "L" || text === "Cl") throw fault(token, `${text} exists only within illuminance`);
    const like = this.scopes.flatMap((scope) => [...scope.keys()]).find((n) => n.toLowerCase() === text.toLowerCase());
    throw fault(token, `${text} is not declared. ${like ? `Write ${like}` : "Declare it first, with its type"}`);
  }

  /** Two names in a row are meant as a declaration, unless the first is a keyword or a variable. */
  refuseUnknownType(): void {
    const [first, second] = [this.tokens.peek(), this.tokens.peek(1)];
    if (first.kind !== "name" || second.kind !== "name" || first.line !== second.line) return;
    if (KEYWORDS.has(first.text) || this.scopes.some((scope) => scope.has(first.text))) return;
    refuseForeign(first);
    throw fault(first, `there is no type ${first.text}. The types are ${DECLARABLE.join(", ")}`);
  }

  /** A global variable, even where the shader has hidden its name. */
  global(name: string): Variable {
    return this.scopes[0].get(name) as Variable;
  }

  scoped(parse: () => void): void {
    this.scopes.push(new Map());
    parse();
    this.scopes.pop();
  }

  inside<Result>(kind: Context["within"][number], parse: () => Result): Result {
    this.within.push(kind);
    const result = parse();
    this.within.pop();
    return result;
  }

  /** The statements that `parse` makes, in a scope of their own. */
  collect(parse: () => void): Statement[] {
    const [outer, inner]: Statement[][] = [this.body, []];
    this.body = inner;
    this.scoped(parse);
    this.body = outer;
    return inner;
  }
}
