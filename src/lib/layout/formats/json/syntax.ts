import {type Node, type ParseError, parseTree, printParseErrorCode, visit} from "jsonc-parser";
import {listOf, quote} from "../../names.js";
import type {TextFile} from "../text.js";

export type {Node};

/** The format itself goes five deep. The parser recurses, so it must be stopped. */
const DEEPEST = 32;
const OPTIONS = {allowTrailingComma: true};

/** JSON with the position of each value. Comments and trailing commas are allowed, as the files are written by hand. */
export function parseJson({text, fault}: TextFile): Node {
  let depth = 0;
  const open = (offset: number) => {
    if (++depth > DEEPEST) throw fault(offset, `lists and objects nest more than ${DEEPEST} deep. Flatten them`);
  };
  const close = () => void depth--;
  const onError = (code: ParseError["error"], offset: number, length: number) => {
    const problem = printParseErrorCode(code).replace(/\B[A-Z]/g, " $&");
    const found = offset < text.length ? quote(text.slice(offset, offset + length)) : "the end of the file";
    throw fault(offset, `it is not JSON (${problem.toLowerCase()}) at ${found}. Check its quotes, commas and brackets`);
  };
  visit(text, {onObjectBegin: open, onArrayBegin: open, onObjectEnd: close, onArrayEnd: close, onError}, OPTIONS);
  return parseTree(text, [], OPTIONS) as Node;
}

/** An object's values by key. A misspelt or repeated key would silently drop geometry, and is refused. */
export function fieldsOf({fault}: TextFile, node: Node, keys: readonly string[]): Record<string, Node | undefined> {
  const choices = listOf(keys.map(quote));
  if (node.type !== "object") throw fault(node.offset, `an object is due here. Its keys may be ${choices}`);
  const fields: Record<string, Node | undefined> = {};
  for (const property of node.children as Node[]) {
    const [{value: key, offset}, value] = property.children as Node[];
    if (!keys.includes(key)) throw fault(offset, `the key ${quote(key)} has no meaning here. Use ${choices}`);
    if (fields[key]) throw fault(offset, `the key ${quote(key)} appears twice in one object. Remove one`);
    fields[key] = value;
  }
  return fields;
}
