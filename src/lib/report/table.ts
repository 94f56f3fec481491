import {printable} from "../base/printable.js";
import {spellForLatex} from "./latex-text.js";

export type Value = string | number | boolean | null | undefined;

export interface Column {
  readonly key: string;
  readonly label: string;
  /** How a number is shown to a reader. Text and missing values are never passed to it. */
  readonly format?: (value: number, row: never) => string;
  /** What a reader sees where a row has no value. Default: nothing. */
  readonly missing?: (row: never) => string;
  /** What follows a cell's text for a reader, such as a dagger. Programs do not get it. */
  readonly mark?: (row: never) => string;
  /** What stands for it in CSV, where a reader sees more than one number or another unit. Default: its key and value. */
  readonly csv?: readonly {readonly key: string; value(row: never): Value}[];
}

export interface Table {
  readonly columns: readonly Column[];
  readonly rows: readonly object[];
  readonly caption?: string;
}

const valueIn = (row: object, {key}: Column) => (row as Record<string, Value>)[key];

/** A cell as a reader sees it. */
export function cellText(row: object, column: Column): string {
  const value = valueIn(row, column);
  if (typeof value === "number" && column.format) return column.format(value, row as never);
  if (typeof value === "boolean") return value ? "yes" : "no";
  return `${value ?? column.missing?.(row as never) ?? ""}${column.mark?.(row as never) ?? ""}`;
}

/** Columns of numbers are set flush right. */
export function isNumeric(rows: Table["rows"], column: Column): boolean {
  return rows.some((row) => typeof valueIn(row, column) === "number");
}

/**
 * For programs: keys as the header, and numbers in full. Text that a spreadsheet would run as a formula gets a leading
 * apostrophe, which is how spreadsheets mark text.
 */
export function toCsv({columns, rows}: Table): string {
  const field = (value: Value) => {
    if (typeof value !== "string") return String(value ?? "");
    const text = /^\s*[=+\-@]|^[\t\r]/.test(value) ? `'${value}` : value;
    return printable(/[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  };
  const fields = columns.flatMap(
    (column) => column.csv ?? {key: column.key, value: (row: object) => valueIn(row, column)},
  );
  const lines = [fields.map(({key}) => key), ...rows.map((row) => fields.map(({value}) => value(row as never)))];
  return lines.map((line) => `${line.map(field).join(",")}\n`).join("");
}

const oneLine = (text: string) => printable(text.replace(/[\p{Cc}\u2028\u2029]+/gu, " "));

export function escapeMarkdown(text: string): string {
  return oneLine(text).replace(/[\\`*_[\]<>|&~$]/g, "\\$&");
}

export function toMarkdown({columns, rows, caption}: Table): string {
  const line = (cells: string[]) => `| ${cells.join(" | ")} |\n`;
  return [
    line(columns.map(({label}) => escapeMarkdown(label))),
    line(columns.map((column) => (isNumeric(rows, column) ? "--:" : "---"))),
    ...rows.map((row) => line(columns.map((column) => escapeMarkdown(cellText(row, column))))),
    caption ? `\n${escapeMarkdown(caption)}\n` : "",
  ].join("");
}

export const escapeLatex = (text: string): string => spellForLatex(oneLine(text));

/** A `tabular` for the booktabs package, with the caption as a comment: the paper decides on the float around it. */
export function toLatex({columns, rows, caption}: Table): string {
  const line = (cells: string[]) => `${cells.join(" & ")} \\\\`;
  const cell = (row: object, column: Column): string => {
    const text = escapeLatex(cellText(row, column));
    if (typeof valueIn(row, column) !== "number") return text;
    return text.replace(
      /(\d)e(?:(\$-\$|-)|\+)?(\d+)/g,
      (_, digit, minus, power) => `${digit}$\\times 10^{${minus ? "-" : ""}${power}}$`,
    );
  };
  return [
    ...(caption ? [`% ${escapeLatex(caption)}`] : []),
    `\\begin{tabular}{${columns.map((column) => (isNumeric(rows, column) ? "r" : "l")).join("")}}`,
    "\\toprule",
    line(columns.map(({label}) => escapeLatex(label))),
    "\\midrule",
    ...rows.map((row) => line(columns.map((column) => cell(row, column)))),
    "\\bottomrule",
    "\\end{tabular}\n",
  ].join("\n");
}

export function escapeHtml(text: string): string {
  return printable(text).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

export function toHtml({columns, rows, caption}: Table): string {
  const classes = columns.map((column) => (isNumeric(rows, column) ? ' class="number"' : ""));
  const line = (tag: string, cells: string[]) =>
    `<tr>${cells.map((text, i) => `<${tag}${classes[i]}>${escapeHtml(text)}</${tag}>`).join("")}</tr>`;
  const labels = columns.map(({label}) => label);
  const cells = rows.map((row) => columns.map((column) => cellText(row, column)));
  return [
    `<table>${caption ? `<caption>${escapeHtml(caption)}</caption>` : ""}`,
    `<thead>${line("th", labels)}</thead>`,
    `<tbody>${cells.map((texts) => line("td", texts)).join("\n")}</tbody></table>`,
  ].join("\n");
}
