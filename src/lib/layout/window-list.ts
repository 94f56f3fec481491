// A list of windows, as a spreadsheet or a script saves it.
import Papa from "papaparse";
import {InputError} from "../base/errors.js";
import type {Box} from "./grid.js";
import {formatCount, LIMITS} from "./limits.js";
import {quote} from "./names.js";
import {parseWindow} from "./window.js";

export interface ListedWindow {
  /** In µm. */
  readonly window: Box;
  /** Counted from 1, as a spreadsheet does. */
  readonly row: number;
}

/** The ways to name the four columns: left, bottom, right and top. */
const HEADINGS = [
  "x0 y0 x1 y1",
  "x1 y1 x2 y2",
  "xmin ymin xmax ymax",
  "minx miny maxx maxy",
  "left bottom right top",
].map((names) => names.split(" "));
const DELIMITERS = [",", ";", "\t", "|", " "];
const STARTS_AS_NUMBER = /^[+−-]?[.,]?\d/;
/** Such as 1,500 and 12.000, which may be thousands. */
const GROUPED = /^[+−-]?[1-9]\d{0,2}[.,]\d{3}(?!\d)/;

interface Column {
  readonly index: number;
  /** That which its heading names. */
  readonly unit: string;
}

interface Row {
  readonly cells: readonly string[];
  readonly row: number;
}

interface Table {
  readonly delimiter: string;
  readonly columns: readonly Column[];
  readonly rows: readonly Row[];
}

/** `name` is the file's, for messages. */
export function parseWindowList(bytes: Uint8Array, name: string): ListedWindow[] {
  if (bytes.length > LIMITS.textBytes) {
    throw new InputError(
      `${name} has more than ${formatCount(LIMITS.textBytes)} bytes, which is the limit. Split the list.`,
    );
  }
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  if (text.includes("\0")) throw new InputError(`${name} is UTF-16 or a workbook. Save it as CSV in UTF-8.`);
  const {delimiter, columns, rows} = tableIn(text, name);
  if (rows.length === 0) throw new InputError(`${name} lists no windows.`);
  const numbers = rows.map(({cells, row}) => ({row, cells: columns.map(({index}) => cells[index] ?? "")}));
  checkDecimalMarks(numbers, delimiter, name);
  return numbers.map(({cells, row}) => {
    const lengths = cells.map((cell, i) => cell.replace(",", ".") + (/m$/i.test(cell) ? "" : columns[i].unit));
    try {
      return {window: parseWindow(lengths.join()), row};
    } catch (error) {
      throw new InputError(`${name}, row ${row}: ${(error as Error).message}`);
    }
  });
}

/** The first delimiter that gives a heading for each of the four columns, or else just four numbers in every row. */
function tableIn(text: string, name: string): Table {
  const readings: {delimiter: string; rows: Row[]}[] = [];
  for (const delimiter of DELIMITERS) {
    const {data, errors} = Papa.parse<string[]>(delimiter === " " ? text.replace(/^ +| +(?= |$)/gm, "") : text, {
      delimiter,
    });
    if (errors.length > 0) continue;
    const rows = data
      .map((cells, i) => ({cells: cells.map((cell) => cell.trim()), row: i + 1}))
      .filter(({cells}) => cells.some(Boolean));
    for (const [i, {cells}] of rows.entries()) {
      // NumPy begins its headings with "# ".
      const columns = columnsIn(delimiter === " " && cells[0] === "#" ? cells.slice(1) : cells, name);
      if (!columns) continue;
      const body = rows.slice(i + 1);
      // Decimal commas without quotes would shift every cell after them.
      const long = body.find((row) => row.cells.slice(cells.length).some(Boolean));
      if (long) throw new InputError(`${name}, row ${long.row}: it has more cells than there are headings.`);
      return {delimiter, columns, rows: body.filter(({cells}) => !isComment(cells, columns))};
    }
    readings.push({delimiter, rows: rows.filter(({cells}) => !/^(#|sep=)/.test(cells[0]))});
  }
  const isFourNumbers = ({cells}: Row): boolean =>
    cells.findLastIndex(Boolean) === 3 && cells.slice(0, 4).every((cell) => STARTS_AS_NUMBER.test(cell));
  // With semicolons and decimal commas, splitting at commas can give four cells too.
  const bare = readings.findLast(
    ({rows}) => rows.every(isFourNumbers) && rows.every(({cells}) => !/[;,]$/.test(cells[0])),
  );
  if (bare) return {...bare, columns: [0, 1, 2, 3].map((index) => ({index, unit: ""}))};
  const rows = (readings.find(({rows}) => rows.some(isFourNumbers)) ?? readings[0])?.rows;
  const bad = rows?.find((row) => !isFourNumbers(row));
  throw new InputError(
    `${name}${bad ? `, row ${bad.row}: ${quote(bad.cells.join())} is not a window` : " has a quote that is never closed"}. Give four numbers a row, or columns with the headings x0, y0, x1 and y1.`,
  );
}

const isComment = (cells: readonly string[], columns: readonly Column[]): boolean =>
  cells[0].startsWith("#") && !columns.every(({index}) => STARTS_AS_NUMBER.test(cells[index] ?? ""));

/** A heading may have any case and punctuation, and end in a unit, as "X_min (nm)" does. */
function columnsIn(cells: readonly string[], name: string): Column[] | undefined {
  if (cells.length < 4 || cells.every((cell) => STARTS_AS_NUMBER.test(cell))) return undefined;
  const headings = cells.map((cell) => {
    const [, word, unit = ""] = /^(.*?)([numµμ]m)?$/.exec(cell.toLowerCase().replace(/[^\p{L}\d]/gu, "")) as string[];
    return {word, unit};
  });
  const words = headings.map(({word}) => word);
  const names = HEADINGS.find((four) => four.every((word) => words.includes(word)));
  const twice = names?.find((word) => words.indexOf(word) !== words.lastIndexOf(word));
  if (twice) throw new InputError(`${name} has two columns headed ${twice}. Remove one.`);
  return names?.map((word) => ({index: words.indexOf(word), unit: headings[words.indexOf(word)].unit}));
}

/** Refuses a list in which a comma or a point may group thousands. Semicolons go with decimal commas. */
function checkDecimalMarks(rows: readonly Row[], delimiter: string, name: string): void {
  const cellsWith = (mark: string) =>
    rows.flatMap(({cells, row}) => cells.filter((cell) => cell.includes(mark)).map((cell) => ({cell, row})));
  const [usual, other] = (delimiter === ";" ? [",", "."] : [".", ","]).map(cellsWith);
  if (other.length === 0 || (usual.length === 0 && other.some(({cell}) => !GROUPED.test(cell)))) return;
  const [{cell, row}] = other;
  throw new InputError(
    `${name}, row ${row}: the mark in ${quote(cell)} may be a decimal mark or group thousands. Save the list with commas between the cells, decimal points and no grouping.`,
  );
}
