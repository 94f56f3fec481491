// From bytes to a drawing's header, blocks and entities, by dxf-parser.
import dxfParser from "dxf-parser";
import {LIMITS, layoutTooLarge} from "../../limits.js";
import type {Vector} from "../../model.js";
import {quote} from "../../names.js";
import {damaged, invalid, truncated} from "../reading.js";
import {Code, type Entity, Groups} from "./groups.js";

/** The package's types describe an ES module, but what Node and bundlers load is its class itself. */
const DxfParser = dxfParser as unknown as typeof dxfParser.default;

export interface Block {
  readonly name: string;
  /** The point of the block that an INSERT puts at its position. */
  readonly base: Vector;
  readonly entities: readonly Entity[];
}

export interface Drawing {
  /** The value of $INSUNITS. */
  readonly unitCode: number | undefined;
  readonly entities: readonly Entity[];
  /** By name in capitals, as DXF ignores case. Those that only refer to another file are not here. */
  readonly blocks: ReadonlyMap<string, Block>;
}

const EXTERNAL_BLOCK = 4;

export function parseDrawing(bytes: Uint8Array): Drawing {
  if (bytes.length > LIMITS.dxfBytes) throw layoutTooLarge(LIMITS.dxfBytes, "bytes of DXF");
  const {text, types} = checked(new TextDecoder(encodingOf(bytes)).decode(bytes), bytes.length);
  const {header, entities, blocks = {}} = parsed(text, types);
  const own = Object.values(blocks).filter(({type, entities}) => !(type & EXTERNAL_BLOCK) || entities);
  return {
    unitCode: header?.$INSUNITS as number | undefined,
    entities: withVertices(entities),
    blocks: new Map(
      own.map(({name, position, entities}) => [
        nameKey(name),
        {name: unescaped(name), base: [position?.x ?? 0, position?.y ?? 0], entities: withVertices(entities)},
      ]),
    ),
  };
}

/** Older files spell characters outside their code page as \U+00B5. */
export function unescaped(name: string): string {
  return name.replace(/\\U\+([\da-f]{4})/gi, (_, digits) => String.fromCharCode(Number.parseInt(digits, 16)));
}

/** Only ASCII letters lose their case, as "µ" has no capital of its own. */
export const nameKey = (name: string): string => unescaped(name).replace(/[a-z]+/g, (letters) => letters.toUpperCase());

const ASIAN_CODE_PAGES: Record<string, string> = {932: "shift_jis", 936: "gbk", 949: "euc-kr", 950: "big5"};
/** AutoCAD 2007, from which on DXF is UTF-8. */
const FIRST_UNICODE_VERSION = 1021;

/** The encoding that the header states. */
function encodingOf(bytes: Uint8Array): string {
  const head = new TextDecoder("utf-8", {ignoreBOM: true}).decode(bytes.subarray(0, 4096));
  const version = Number(/\$ACADVER\s+1\s+AC(\d+)/.exec(head)?.[1]);
  const page = /\$DWGCODEPAGE\s+3\s+ANSI_(125[0-8]|874|93[26]|949|950)\s/i.exec(head)?.[1];
  if (!page || version >= FIRST_UNICODE_VERSION || head.startsWith("\ufeff")) return "utf-8";
  return ASIAN_CODE_PAGES[page] ?? `windows-${page}`;
}

const GROUP = /[ \t]*(\d{1,4})[ \t]*(?:\r\n?|\n)([^\r\n]*)(?:\r\n?|\n|$)/y;
const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const SECTIONS = ["HEADER", "BLOCKS", "ENTITIES"];
const isNumeric = (code: number): boolean => (code >= 10 && code <= 99) || (code >= 210 && code <= 239);

/**
 * The groups that bear on geometry, and the types of entity among them. The parser takes "1,5" for 1 and lets a second
 * section or block replace the first, so all that is checked here, where the line is known.
 */
function checked(source: string, length: number): {text: string; types: Set<string>} {
  const kept: string[] = [];
  const [types, defined] = [new Set<string>(), new Set<string>()];
  let at = source.search(/\S/);
  let line = source.slice(0, at).split(/\r\n?|\n/).length;
  let [type, section, inBlock, keptFrom] = ["", "", false, -1];
  const define = (what: string): void => {
    if (defined.has(what)) throw invalid("DXF", `line ${line + 1}`, `it has a second ${what}`);
    defined.add(what);
  };
  for (; type !== "EOF"; at = GROUP.lastIndex, line += 2) {
    GROUP.lastIndex = at;
    const match = GROUP.exec(source);
    if (!match) {
      const rest = source.slice(at).trim();
      if (rest === "" && type === "ENDSEC" && defined.has("ENTITIES section")) break;
      if (/^\d*$/.test(rest)) throw truncated("DXF", length, "before its EOF line");
      throw damaged(
        "DXF",
        `line ${line}`,
        `a group code is due, not ${quote(/^.*/.exec(source.slice(at))?.[0] ?? "")}`,
      );
    }
    const [code, value] = [Number(match[1]), match[2].trim()];
    if (code === Code.TYPE) {
      type = value;
      if (section ? type === "EOF" || type === "SECTION" : type !== "EOF" && type !== "SECTION") {
        if (GROUP.lastIndex === source.length && !section) throw truncated("DXF", length, "before its EOF line");
        throw damaged(
          "DXF",
          `line ${line + 1}`,
          `${quote(type)} stands ${section ? "inside a" : "outside any"} section`,
        );
      }
      if (inBlock ? type === "BLOCK" || type === "ENDSEC" : type === "ENDBLK") {
        throw damaged("DXF", `line ${line + 1}`, "BLOCK and ENDBLK do not come in pairs");
      }
      if (type === "BLOCK" || type === "ENDBLK") inBlock = type === "BLOCK";
      types.add(type);
    } else if (code === Code.NAME && type === "SECTION" && !section) {
      section = value;
      if (SECTIONS.includes(section)) {
        define(`${section} section`);
        kept.push("0\nSECTION\n");
      }
    } else if (code === Code.NAME && type === "BLOCK") define(`block named ${quote(nameKey(value))}`);

    const isKept = SECTIONS.includes(section) && (code < 10 || isNumeric(code));
    const isExact = NUMBER.test(value) && Number.isFinite(Number(value));
    if (isKept && isNumeric(code) && !isExact && GROUP.lastIndex < source.length) {
      throw invalid("DXF", `line ${line + 1}`, `${quote(value)} is not a number such as 12.5`);
    }
    if (isKept && keptFrom < 0) keptFrom = at;
    if (!isKept && keptFrom >= 0) {
      kept.push(source.slice(keptFrom, at));
      keptFrom = -1;
    }
    if (type === "ENDSEC") section = "";
  }
  if (keptFrom >= 0) kept.push(source.slice(keptFrom, at).trimEnd(), "\n");
  return {text: `${kept.join("")}0\nEOF\n`, types};
}

/**
 * The parser's own readers of entities know no hatches, and leave out weights, widths and extrusions. So each type gets
 * one that keeps every group, and no entity is passed over.
 */
function parsed(text: string, types: ReadonlySet<string>) {
  const parser = new DxfParser();
  for (const type of types) {
    class KeepGroups {
      readonly ForEntityName = type;
      parseEntity(scanner: {next(): {code: number; value: unknown}}): Entity {
        const items: unknown[] = [];
        for (let group = scanner.next(); group.code !== Code.TYPE; group = scanner.next()) {
          items.push(group.code, group.value);
        }
        return {type, groups: new Groups(items), vertices: []};
      }
    }
    parser.registerEntityHandler(KeepGroups as never);
  }
  try {
    return parser.parseSync(text) as NonNullable<ReturnType<typeof parser.parseSync>>;
  } catch (error) {
    throw damaged("DXF", "its header or the head of a block", (error as Error).message.replace(/\.$/, ""));
  }
}

/** Gives each POLYLINE its vertices. */
function withVertices(entities: readonly unknown[] = []): Entity[] {
  const result: Entity[] = [];
  for (const entity of entities as Entity[]) {
    const last = result.at(-1);
    if (entity.type === "VERTEX" && last?.type === "POLYLINE") last.vertices.push(entity.groups);
    else if (entity.type !== "SEQEND") result.push(entity);
  }
  return result;
}
