// Layer expressions, such as "68/20 + 68/16 - 68/44" or "(poly & active) ^ 5/0".
import {InputError} from "../../base/errors.js";
import {quote} from "../../layout/names.js";

export type Operator = "union" | "intersection" | "difference" | "xor";
/** A layer, or operands joined from left to right. */
export type Expression = string | {first: Expression; rest: {operator: Operator; operand: Expression}[]};

const OPERATORS = new Map<string, Operator>([
  ...["+", "|", "or"].map((sign) => [sign, "union"] as const),
  ...["&", "*", "and"].map((sign) => [sign, "intersection"] as const),
  ...["-", "−", "–", "not"].map((sign) => [sign, "difference"] as const),
  ...["^", "xor"].map((sign) => [sign, "xor"] as const),
]);
const TOKEN = /"[^"]*"|'[^']*'|\d+\s*\/\s*\d+(?![^\s()+|&*^−–-])|[^\s()+|&*^−–"'-]+|\S/g;
const MOST_TOKENS = 1000;

export function parseExpression(text: string): Expression {
  const tokens = [...text.matchAll(TOKEN)];
  let next = 0;
  const refuse = (cause: string): InputError => new InputError(`In the layer expression ${quote(text)}, ${cause}.`);
  const here = (): string => (tokens[next] ? `at character ${tokens[next].index + 1}` : "at the end");
  const operatorHere = (): Operator | undefined => OPERATORS.get(tokens[next]?.[0].toLowerCase());
  if (tokens.length > MOST_TOKENS)
    throw refuse(`there are more than ${MOST_TOKENS} terms and signs, which is the limit`);

  function operand(): Expression {
    const token = tokens[next]?.[0];
    if (token === '"' || token === "'") throw refuse(`the quote ${here()} is never closed`);
    if (token === undefined || token === ")" || operatorHere())
      throw refuse(`a layer such as 68/20 is missing ${here()}`);
    next++;
    if (token !== "(") return /^["']/.test(token) ? token.slice(1, -1) : token;
    const inner = chain();
    if (tokens[next]?.[0] !== ")") throw refuse(`a closing bracket is missing ${here()}`);
    next++;
    return inner;
  }

  function chain(): Expression {
    const first = operand();
    const rest: {operator: Operator; operand: Expression}[] = [];
    const signs = new Set<string>();
    for (let operator = operatorHere(); operator; operator = operatorHere()) {
      // Tools disagree on precedence. Only + and -, the thesis's paint and scratch, are read alike by everyone.
      signs.add(tokens[next][0] === "+" ? "difference" : operator);
      if (signs.size > 1 && [operator, ...rest.map((step) => step.operator)].some((other) => other !== "union")) {
        throw refuse(`the order of the operation ${here()} is unclear. Add brackets`);
      }
      next++;
      rest.push({operator, operand: operand()});
    }
    return rest.length > 0 ? {first, rest} : first;
  }

  const expression = chain();
  if (tokens[next]?.[0] === ")") throw refuse(`the bracket ${here()} closes nothing`);
  if (next < tokens.length) {
    throw refuse(`one of + & - ^ is missing ${here()}. Put a name that holds spaces or signs in quotes`);
  }
  return expression;
}
