// The rows that every figure of the page shows: a recorded run at first, and then the reader's own.
import {html} from "htl";
import type {Part} from "../../../lib/fidelity/timing/cases.js";
import {sourcesOf, type TimingRow} from "../../../lib/fidelity/timing/rows.js";

export class Timings extends EventTarget {
  readonly recorded: readonly TimingRow[];
  rows: readonly TimingRow[];

  constructor(recorded: readonly TimingRow[]) {
    super();
    this.recorded = this.rows = recorded.map((row) => ({...row, origin: "recorded"}));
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

  /** Words that follow the rows, and a control if one is given. */
  text(write: () => string, control?: EventTarget): HTMLElement {
    const element = html`<span>${write()}</span>`;
    const rewrite = (): void => element.replaceChildren(write());
    this.addEventListener("change", rewrite);
    control?.addEventListener("input", rewrite);
    return element;
  }

  /** Says whose some rows are, and what made them when. */
  source(rows: readonly TimingRow[]): string {
    if (rows.length === 0) return "Not measured in this run.";
    const days = new Set(rows.flatMap(({date}) => date?.slice(0, "YYYY-MM-DD".length) ?? []));
    const whose = rows[0].origin === "recorded" ? "Recorded by Micropixel, not on your device" : "Measured here";
    return `${[whose, ...[...days].map((day) => `on ${day}`)].join(", ")}. ${sourcesOf(rows).join(". ")}.`;
  }
}
