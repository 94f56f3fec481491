import {cellText, isNumeric, type Table} from "../../lib/report/table.js";
import {columns as align} from "../columns.js";

/** A table for a terminal. */
export function tableText({columns, rows}: Table): string {
  const cells = rows.map((row) => columns.map((column) => cellText(row, column)));
  const right = columns.flatMap((column, i) => (isNumeric(rows, column) ? i : []));
  return align([columns.map(({label}) => label), ...cells], right);
}
