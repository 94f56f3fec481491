// A chart's values for the keyboard and for a screen reader: the arrow keys step through its rows.
import {html} from "htl";
import {type Column, cellText} from "../../lib/report/table.js";
import {ARROWS} from "./handle.js";

/** Returns the line that tells the row. It is empty until the chart has the keyboard's focus. */
export function chartKeys<Row extends object>(
  host: HTMLElement,
  table: () => {rows: readonly Row[]; columns: readonly Column[]},
  onEnter?: (row: Row, index: number) => void,
): HTMLElement {
  const line = html`<div class="chart-row" role="status"></div>`;
  let index = 0;
  function tell(step: number): void {
    const {rows, columns} = table();
    if (rows.length === 0) return;
    index = (((index + step) % rows.length) + rows.length) % rows.length;
    const plain = columns.filter(({key}) => typeof (rows[index] as Record<string, unknown>)[key] !== "object");
    const cells = plain
      .map((column) => [column.label, cellText(rows[index], column)])
      .filter(([, text]) => text !== "");
    const keys = `Arrow keys step${onEnter ? ", and Enter chooses" : ""}.`;
    line.textContent = `${index + 1} of ${rows.length}. ${cells.map((cell) => cell.join(": ")).join("; ")}. ${keys}`;
  }
  host.tabIndex = 0;
  host.addEventListener("focus", () => host.matches(":focus-visible") && tell(0));
  host.addEventListener("blur", () => line.replaceChildren());
  host.addEventListener("keydown", (event) => {
    const [right, up] = ARROWS[event.key] ?? [];
    if (right !== undefined) tell((right - up) * (event.shiftKey ? 8 : 1));
    else if (event.key === "Enter" && table().rows[index]) onEnter?.(table().rows[index], index);
    else return;
    event.preventDefault();
  });
  return line;
}
