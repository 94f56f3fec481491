import {html, svg} from "htl";
import {type Column, cellText, isNumeric, type Value} from "../../lib/report/table.js";
import {keepInAddress} from "./address/state.js";
import {captionText, downloads, imageFormats, tableFormats} from "./download.js";
import {type FigureOptions, frame, onWidth} from "./figure.js";

export interface TableColumn<Row> extends Column {
  /** Dresses a cell's text, as a link or in a colour. Sorting and downloads still go by the value. */
  render?(text: string, row: Row): string | Node;
}

export interface TableOptions<Row extends object> extends FigureOptions {
  /** A function, here and for the rows, is asked again at every redraw. */
  readonly columns: readonly TableColumn<Row>[] | (() => readonly TableColumn<Row>[]);
  readonly rows: readonly Row[] | (() => readonly Row[]);
  /** Shown above the table. Any `input` event from within redraws it. */
  readonly controls?: Node;
  /** Words under the table in SVG and PNG, for what its numbers must not be shown without. */
  pictureNote?(): string;
  rowClass?(row: Row): string | undefined;
}

const collator = new Intl.Collator("en", {numeric: true});

/** A table with an anchor and downloads. A heading sorts up, then down, then restores the order given. */
export function table<Row extends object>(options: TableOptions<Row>): HTMLElement & {redraw(): void} {
  const {id, caption, controls, rowClass} = options;
  let columns: readonly TableColumn<Row>[] = [];
  const head = html`<tr></tr>`;
  let sort: {column: Column; sign: 1 | -1} | undefined;
  const rows = (): readonly Row[] => {
    const given = typeof options.rows === "function" ? options.rows() : options.rows;
    return sort ? given.toSorted(byColumn(sort.column, sort.sign)) : given;
  };
  function headingOf(column: Column): HTMLElement {
    const cycle = (): void => {
      sort = sort?.column.key !== column.key ? {column, sign: 1} : sort.sign > 0 ? {column, sign: -1} : undefined;
      sorted();
      redraw();
    };
    return html`<th scope="col"><button type="button" onclick=${cycle}>${column.label}</button></th>`;
  }
  const sorted = keepInAddress(head, {
    name: "sort",
    get: () => (sort ? `${sort.sign < 0 ? "-" : ""}${sort.column.key}` : ""),
    set(text) {
      const column = columns.find(({key}) => key === text.replace(/^-/, ""));
      sort = column && {column, sign: text.startsWith("-") ? -1 : 1};
      redraw();
    },
  });
  const body = html`<tbody></tbody>`;
  const scroller = html`<div class="table-scroll" tabindex="0" role="group" aria-label="Table">
    <table><thead>${head}</thead>${body}</table>
  </div>`;
  onWidth(scroller, () => squeeze(scroller));
  keepLastButton(body);
  function redraw(): void {
    const next = typeof options.columns === "function" ? options.columns() : options.columns;
    // Headings that stay keep the focus.
    if (labelsOf(next) !== labelsOf(columns)) head.replaceChildren(...next.map(headingOf));
    columns = next;
    const data = rows();
    const classes = columns.map((column) => (isNumeric(data, column) ? "number" : ""));
    for (const [i, heading] of [...head.children].entries()) {
      heading.className = classes[i];
      heading.ariaSort = sort?.column.key === columns[i].key ? (sort.sign > 0 ? "ascending" : "descending") : null;
    }
    const cells = (row: Row): Node[] =>
      columns.map((column, i) => {
        const text = cellText(row, column);
        return html`<td class=${classes[i]}>${column.render?.(text, row) ?? text}</td>`;
      });
    body.replaceChildren(...data.map((row) => html`<tr class=${rowClass?.(row)}>${cells(row)}</tr>`));
    squeeze(scroller);
  }
  redraw();
  controls?.addEventListener("input", redraw);
  const content = html`<div>${controls}${scroller}</div>`;
  const data = () => ({columns, rows: rows(), caption: captionText(caption)});
  const tools = downloads(id, [
    ...imageFormats(() => picture(columns, rows(), options.pictureNote?.())),
    ...tableFormats(data),
  ]);
  const element = frame(options, "table", content, tools);
  return Object.assign(element, {redraw});
}

/** A table that is a little too wide gets smaller type, and then lets its words wrap. Only if neither helps does it scroll. */
function squeeze(scroller: HTMLElement): void {
  for (const way of ["", "small", "small wrapped", "small"]) {
    scroller.dataset.squeeze = way;
    if (scroller.scrollWidth <= scroller.clientWidth) return;
  }
}

/** A button in a cell chooses its row for a closer look. */
function keepLastButton(body: HTMLElement): void {
  let last = "";
  const changed = keepInAddress(body, {
    name: "row",
    get: () => last,
    set: (text) => [...body.querySelectorAll("button")].find(({textContent}) => textContent === text)?.click(),
  });
  body.addEventListener("click", ({target}) => {
    const text = (target as Element).closest("button")?.textContent;
    if (!text) return;
    last = text;
    changed();
  });
}

const labelsOf = (columns: readonly Column[]): string => columns.map(({label}) => label).join("\n");

/** Missing values come last in both directions. */
function byColumn({key}: Column, sign: number): (a: object, b: object) => number {
  return (first, second) => {
    const [a, b] = [first, second].map((row) => (row as Record<string, Value>)[key]);
    if (a == null || b == null) return Number(a == null) - Number(b == null);
    return sign * (typeof a === "number" && typeof b === "number" ? a - b : collator.compare(String(a), String(b)));
  };
}

/** The table as plain text between three rules, for SVG and PNG. */
function picture(columns: readonly Column[], rows: readonly object[], note?: string): Element {
  const rule = (): Node => svg`<svg class="rule" height="1"><rect width="100%" height="1" fill="currentColor"/></svg>`;
  const aligns = columns.map((column) => (isNumeric(rows, column) ? "right" : "left"));
  const line = (text: (column: Column) => string, fontWeight: number): Node[] =>
    columns.map((column, i) => html`<div style=${{textAlign: aligns[i], fontWeight}}>${text(column)}</div>`);
  return html`<div class="table-picture" style=${{gridTemplateColumns: `repeat(${columns.length}, max-content)`}}>
    ${rule()}${line(({label}) => label, 700)}${rule()}
    ${rows.flatMap((row) => line((column) => cellText(row, column), 400))}${rule()}
    ${note && html`<div class="note-row">${note}</div>`}
  </div>`;
}
