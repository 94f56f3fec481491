import {quote} from "../../../layout/names.js";
import {fault, LIMITS, type Position, tooLarge} from "../limits.js";

export interface Token extends Position {
  readonly kind: "name" | "number" | "string" | "symbol" | "end";
  readonly text: string;
}

const PATTERNS = [
  ["blank", /\s+|\/\/[^\r\n]*|\/\*[\s\S]*?\*\//y],
  ["name", /[A-Za-z_]\w*/y],
  ["number", /(\d+\.?\d*|\.\d+)(e[+-]?\d+)?/iy],
  ["string", /"[^"\r\n]*"/y],
  ["symbol", /&&|\|\||\+\+|--|[-+*/<>=!]=|\/(?!\*)|[-+*.^<>=!?:,;(){}]/y],
] as const;

const STRAYS: Record<string, string> = {
  "/": "this comment is never closed. End it with */",
  '"': "this string is not closed on its line",
  "#": "there is no preprocessor. Paste in what you include, and make each #define a parameter",
  "[": "arrays are not supported. For one part of a colour or a point, use comp()",
  "%": "% is not an operator. Use mod()",
};

function strayCause(character: string): string {
  if (character === "\0" || character === "\ufffd") return "this is not UTF-8 text. Save the shader as UTF-8";
  const code = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
  return STRAYS[character] ?? `the character ${quote(character)} (U+${code}) has no meaning here. Remove or retype it`;
}

/** No character takes more than four bytes, so this much shows whether a file is past the limit. */
export const SOURCE_BYTES = 4 * (LIMITS.source + 1);

export function sourceText(bytes: Uint8Array): string {
  return new TextDecoder().decode(bytes.subarray(0, SOURCE_BYTES));
}

function tokenize(source: string): Token[] {
  if (source.length > LIMITS.source) throw tooLarge(LIMITS.source, "characters");
  const tokens: Token[] = [];
  let [index, line, lineStart] = [0, 1, 0];
  while (index < source.length) {
    const at = {line, column: index - lineStart + 1};
    const found = PATTERNS.find(([, pattern]) => Object.assign(pattern, {lastIndex: index}).test(source));
    if (!found) throw fault(at, strayCause(String.fromCodePoint(source.codePointAt(index) as number)));
    const [kind, {lastIndex}] = found;
    const text = source.slice(index, lastIndex);
    if (kind === "name" && text.length > LIMITS.name) throw fault(at, `a name has at most ${LIMITS.name} characters`);
    if (kind !== "blank") tokens.push({kind, text, ...at});
    for (const ending of text.matchAll(/\r\n?|\n/g)) {
      line++;
      lineStart = index + ending.index + ending[0].length;
    }
    index = lastIndex;
  }
  return [...tokens, {kind: "end", text: "", line, column: index - lineStart + 1}];
}

/** A cursor over a source's tokens. */
export class Tokens {
  private readonly tokens: Token[];
  private index = 0;
  private depth = 0;

  /** Source that is ours and not the user's has no place of its own, and is given one in `at`. */
  constructor(source: string, at?: Position) {
    this.tokens = tokenize(source).map((token) => ({...token, ...at}));
  }

  peek(ahead = 0): Token {
    return this.tokens[Math.min(this.index + ahead, this.tokens.length - 1)];
  }

  next(): Token {
    const token = this.peek();
    this.index++;
    return token;
  }

  /** Steps over the next token if it is one of these. */
  accept(...texts: readonly string[]): Token | undefined {
    return texts.includes(this.peek().text) ? this.next() : undefined;
  }

  expect(text: string): Token {
    if (this.peek().text === text) return this.next();
    if (text !== ";") throw this.unexpected(quote(text));
    // The next token is usually on a later line and not at fault, so the error points at the end of the previous one.
    const last = this.tokens[this.index - 1];
    throw this.unexpected('";"', {line: last.line, column: last.column + last.text.length});
  }

  unexpected(wanted: string, at: Position = this.peek()): Error {
    const {kind, text} = this.peek();
    return fault(at, `expected ${wanted}, but found ${kind === "end" ? "the end of the source" : quote(text)}`);
  }

  /** Parses a construct that can nest, and limits the depth so that the stack cannot overflow. */
  nested<Result>(parse: () => Result): Result {
    checkDepth(++this.depth, this.peek());
    const result = parse();
    this.depth--;
    return result;
  }
}

export function checkDepth(depth: number, at: Position): void {
  if (depth <= LIMITS.nesting) return;
  throw fault(at, `this is nested more than ${LIMITS.nesting} deep, which is the limit. Use more statements`);
}
