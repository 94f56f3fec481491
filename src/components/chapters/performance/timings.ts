// The rows that every figure of the page shows: a recorded run at first, and then the reader's own.
import {html} from "htl";
import type {Part} from "../../../lib/fidelity/timing/cases.js";
import {sourcesOf, type TimingRow} from "../../../lib/fidelity/timing/rows.js";

export class Timings extends EventTarget {
  readonly recorded: readonly TimingRow[];
  rows: readonly TimingRow[];

  constructor(recorded: readonly TimingRow[]) {
    super();
    this.recorded = this.rows = recorded;
  }

  show(rows: readonly TimingRow[]): void {
    this.rows = rows;
    this.dispatchEvent(new Event("change"));
  }

  of(...parts: Part[]): TimingRow[] {
    return this.rows.filter((row) => parts.includes(row.part));
  }

  /** Redraws a chart or a table whenever the rows change. */
  follow<Figure extends {redraw(): void}>(figure: Figure): Figure {
    this.addEventListener("change", () => figure.redraw());
    return figure;
  }

  /** Words that follow the rows. */
  text(write: () => string): HTMLElement {
    const element = html`<span>${write()}</span>`;
    this.addEventListener("change", () => element.replaceChildren(write()));
    return element;
  }

  /** Names what made some rows. */
  source(rows: readonly TimingRow[]): string {
    if (rows.length === 0) return "Not measured in this run.";
    return `${this.rows === this.recorded ? "Recorded earlier" : "Measured here"}. ${sourcesOf(rows).join(". ")}.`;
  }
}
