import {getNodeValue, type JSONPath, type Node, parseTree, printParseErrorCode, visit} from "jsonc-parser";
import {InputError} from "../../base/errors.js";
import {quote} from "../../layout/names.js";

export type Path = readonly PropertyKey[];

/** A path as one would write it in code, such as sources[0].layer. */
export function pathText(path: Path): string {
  return path.map((key, i) => (typeof key === "number" ? `[${key}]` : `${i > 0 ? "." : ""}${String(key)}`)).join("");
}

export function valueAt(root: unknown, path: Path): unknown {
  return path.reduce((value, key) => (value as Record<PropertyKey, unknown> | null | undefined)?.[key], root);
}

/** Comments and trailing commas are allowed. */
const WRITTEN_BY_HAND = {allowTrailingComma: true};

/** Of a text that `linesOfValues` has passed. */
export const valueOfText = (text: string): unknown => getNodeValue(parseTree(text, [], WRITTEN_BY_HAND) as Node);

const DEEPEST = 32;

/**
 * The line of every value in a JSON text, by `pathText`. JSON.parse cannot tell that, names no line for a mistake of
 * syntax, and silently keeps the last of two equal keys.
 */
export function linesOfValues(text: string, file: string): Map<string, number> {
  const lines = new Map<string, number>();
  const refuse = (line: number, cause: string) => new InputError(`${file}, line ${line + 1}: ${cause}`);
  function onValue(_offset: number, _length: number, line: number, _column: number, path: () => JSONPath): void {
    if (path().length > DEEPEST) throw refuse(line, `values are nested more than ${DEEPEST} deep, which no study is.`);
    const [key, last] = [pathText(path()), String(path().at(-1))];
    if (lines.has(key)) throw refuse(line, `${quote(last)} was already given on line ${lines.get(key)}. Keep one.`);
    lines.set(key, line + 1);
  }
  visit(
    text,
    {
      onObjectBegin: onValue,
      onArrayBegin: onValue,
      onLiteralValue: (_, ...place) => onValue(...place),
      onError(code, offset, length, line) {
        const [before, token] = [text.slice(0, offset).trimEnd(), text.slice(offset, offset + length)];
        throw refuse(line, causeOf(printParseErrorCode(code), before, token));
      },
    },
    WRITTEN_BY_HAND,
  );
  return lines;
}

function causeOf(code: string, before: string, token: string): string {
  if (token === "") return before ? "the file ends too early. Close its brackets." : "the file is empty.";
  if (token.startsWith("#")) return "a comment starts with //, not with #.";
  if (token.startsWith("/*")) return "this comment never ends. Close it with */.";
  if (/^".*\\/.test(token) && code.startsWith("Invalid"))
    return `${token} has a bad backslash. Write paths with / or with \\\\.`;
  if (/^['“”„‘’]/.test(token)) return `JSON takes straight double quotes ("), not ${token[0]}.`;
  if (/^\s/.test(token)) return "replace the no-break or other special space with a plain one.";
  if (code === "CommaExpected") return `a comma is missing before ${token}.`;
  if (code === "ColonExpected") return `a colon is missing before ${token}.`;
  return `${quote(token)} cannot stand here. A study is JSON, with keys and text in double quotes.`;
}
