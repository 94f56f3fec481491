import {LayoutBuilder} from "../builder.js";
import type {CellBuilder} from "../cell-builder.js";
import type {Layout} from "../model.js";
import {quote} from "../names.js";
import {type ReadOptions, saneUnit, truncated} from "./reading.js";
import {textFile} from "./text.js";

const NUMBER = /^[+-]?\d{1,15}(\.\d+)?$/;
const COMMENT = /\/\*.*?(\*\/|$)/gs;

/**
 * Reads the text format of the ICCAD 2013 mask optimisation clips, one statement a line. Its layers have only names,
 * and are numbered 1/0, 2/0, … in the order in which they appear.
 */
export function readGlp(bytes: Uint8Array, options: ReadOptions): Layout {
  const {text, fault} = textFile(bytes, ".glp");
  const layers = new Map<string, string>();
  let builder: LayoutBuilder | undefined;
  let cell: CellBuilder | undefined;
  let ended = false;

  const layerOf = (name: string) => {
    if (!layers.has(name)) layers.set(name, `${layers.size + 1}/0`);
    return layers.get(name) as string;
  };

  const bare = text.replace(COMMENT, (comment) => " ".repeat(comment.length));
  for (const {0: line, index} of bare.matchAll(/\S[^\r\n]*/g)) {
    const [first, ...words] = line.trimEnd().split(/\s+/);
    const keyword = first.toUpperCase();
    const number = (word: string) => {
      if (!NUMBER.test(word)) throw fault(index, `${quote(word)} is not a number. Write one such as 80 or -12.5`);
      return Number(word);
    };
    if (ended) throw fault(index, `${quote(first)} follows ENDMSG. Keep one clip in a file`);
    if (keyword === "ENDMSG") ended = true;
    else if (keyword === "LEVEL") words.forEach(layerOf);
    else if (keyword === "EQUIV") {
      if (builder || !/^\S+ \S+ MICRONS?( \+X, ?\+Y)?$/i.test(words.join(" "))) {
        throw fault(index, "the units must be stated once, as in EQUIV 1 1000 MICRON +X,+Y");
      }
      builder = new LayoutBuilder(
        saneUnit(number(words[0]) / number(words[1]), (cause) => fault(index, cause)),
        "GLP",
      );
    } else if (keyword === "CELL") {
      if (!builder) throw fault(index, "no units precede the cell. Add EQUIV 1 1000 MICRON +X,+Y for nanometres");
      if (!words[0] || builder.has(words[0])) throw fault(index, "each CELL needs a name of its own");
      cell = builder.cell(words[0]);
    } else if (keyword === "RECT" || keyword === "PGON") {
      if (!cell) throw fault(index, `${keyword} stands outside any cell. Put a CELL line before it`);
      const values = words.slice(2).map(number);
      const [x, y, width, height] = values;
      const sound = keyword === "RECT" ? values.length === 4 : values.length >= 6 && values.length % 2 === 0;
      if (!sound || words[0].toUpperCase() !== "N") {
        const form = keyword === "RECT" ? "x y width height" : "x y x y x y …";
        throw fault(index, `the shape must be written as ${keyword} N layer ${form}`);
      }
      if (keyword === "RECT") cell.rect(layerOf(words[1]), x, y, x + width, y + height);
      else cell.polygon(layerOf(words[1]), values);
    } else if (keyword !== "BEGIN" && keyword !== "CNAME") {
      throw fault(index, `${quote(first)} is not a statement that is read. Write shapes as RECT or PGON, one a line`);
    }
  }
  if (!ended) throw truncated(".glp", bytes.length, "before its ENDMSG line");
  if (!builder) throw fault(text.length, "it has no EQUIV line and no cell");
  for (const [name, key] of layers) builder.nameLayer(name, key);
  return builder.finish(options);
}
