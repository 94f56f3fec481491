import {InputError} from "../../errors.js";
import {quote} from "../../layout/names.js";

export type Path = readonly PropertyKey[];

/** A path as one would write it in code, such as sources[0].layer. */
export function pathText(path: Path): string {
  return path.map((key, i) => (typeof key === "number" ? `[${key}]` : `${i > 0 ? "." : ""}${String(key)}`)).join("");
}

const TOKEN = /"(?:[^"\\\n]|\\.)*"|[{}[\],:]|[^ \t\r\n{}[\],:]+/g;
const DEEPEST = 32;

/**
 * The line of every value in a JSON text, by `pathText`. JSON.parse cannot tell that, names no line for a mistake of
 * syntax, and silently keeps the last of two equal keys.
 */
export function linesOfValues(text: string, file: string): Map<string, number> {
  const lines = new Map<string, number>();
  let line = 1;
  let from = 0;
  const tokens = [...text.matchAll(TOKEN)].map(({0: token, index}) => {
    line += text.slice(from, index).split("\n").length - 1;
    from = index;
    return {token, line};
  });
  let at = 0;
  const lineHere = () => tokens[at]?.line ?? line;
  const refuse = (cause: string) => new InputError(`${file}, line ${lineHere()}: ${cause}`);

  function unexpected(expected: string): InputError {
    const token = tokens[at]?.token;
    if (token === undefined) return refuse(`the file ends where it needs ${expected}.`);
    if (/^(\/[/*]|#)/.test(token))
      return refuse('JSON has no comments. Remove it, or put your text in a "notes" file.');
    if (/^[\]}]/.test(token) && tokens[at - 1]?.token === ",") return refuse(`remove the comma before ${token}.`);
    if (/^".*\\/.test(token)) return refuse(`${token} has a bad backslash. Write paths with / or with \\\\.`);
    if (/^['“”„‘’]/.test(token)) return refuse(`JSON takes straight double quotes ("), not ${token[0]}.`);
    if (/^\s/.test(token)) return refuse("replace the no-break or other special space with a plain one.");
    return refuse(`expected ${expected}, not ${quote(token)}. A study is JSON.`);
  }

  function take(token: string): boolean {
    if (tokens[at]?.token !== token) return false;
    at++;
    return true;
  }

  function scalar(expected: string): unknown {
    try {
      const value = JSON.parse(tokens[at].token);
      at++;
      return value;
    } catch {
      throw unexpected(expected);
    }
  }

  function key(path: Path): string {
    const expected = "a key in double quotes";
    if (!tokens[at]?.token.startsWith('"')) throw unexpected(expected);
    const name = scalar(expected) as string;
    const earlier = lines.get(pathText([...path, name]));
    if (earlier) throw refuse(`${quote(name)} was already given on line ${earlier}. Keep one, or make a list.`);
    if (!take(":")) throw unexpected("a colon");
    return name;
  }

  function value(path: Path): void {
    if (path.length > DEEPEST) throw refuse(`values are nested more than ${DEEPEST} deep, which no study is.`);
    lines.set(pathText(path), lineHere());
    const close = take("{") ? "}" : take("[") ? "]" : undefined;
    if (!close) scalar("a value");
    else if (!take(close)) {
      let index = 0;
      do value([...path, close === "}" ? key(path) : index++]);
      while (take(","));
      if (!take(close)) throw unexpected(`a comma or ${close}`);
    }
  }

  value([]);
  if (at < tokens.length) throw unexpected("the end of the file");
  return lines;
}
