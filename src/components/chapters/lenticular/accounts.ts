// What the three architectures cost, beside the paper's figures.
import {html} from "htl";
import {PUBLISHED} from "../../../lib/chapters/lenticular/published.js";
import type {Run} from "../../../lib/chapters/lenticular/sweeps.js";
import {buffers, savings, timing, traffic} from "../../../lib/chapters/lenticular/synthesis/accounting.js";
import {controls, radios, toggle} from "../../kit/controls.js";
import {count, fixed, signed} from "../../kit/format.js";
import {table} from "../../kit/table.js";

/** The bytes a cycle that we assume of the bus. The paper does not say. */
export const BUS = 4;

const whole = (key: string, label: string) => ({key, label, format: (value: number) => count(value)});
const share = (value: number): string => `${fixed(100 * value, 1)}%`;
const asPublished = (text: string): Node => html`<span class="published">${text}</span>`;

export function accountsTable(runs: readonly Run[]): HTMLElement {
  const row = (item: string, value: (run: Run) => number, total = false) => ({
    item,
    ...Object.fromEntries(runs.map((run) => [run.architecture, value(run)])),
    ...(total && {total}),
  });
  const items = (key: "read" | "written" | "buffered", verb: string) =>
    runs[0].accounts.flatMap(({contents}, i) =>
      runs.some(({accounts}) => accounts[i][key] > 0) ? row(`${verb} ${contents}`, (run) => run.accounts[i][key]) : [],
    );
  return table({
    id: "accounts",
    caption: "Bytes, counted while each architecture made one frame of the scene.",
    rows: [
      ...items("read", "Reads of"),
      ...items("written", "Writes of"),
      row("External traffic", traffic, true),
      ...items("buffered", "Lines of"),
      row("Buffers on the chip", buffers, true),
      row("Panel bytes unlike the first's", ({differing}) => differing, true),
    ],
    rowClass: ({total}) => (total ? "account-total" : undefined),
    columns: [
      {key: "item", label: "Bytes"},
      ...runs.map(({architecture: name}) => whole(name, name[0].toUpperCase() + name.slice(1))),
    ],
  });
}

export function savingsTable(runs: readonly Run[]): HTMLElement {
  return table({
    id: "savings",
    caption: html`<span>Our savings beside the <span class="published">published</span> ones. Traffic goes from whole frames
      to lines, and buffers from lines to combined. The bold rows are what ran; the others recount the same runs.</span>`,
    rows: savings(runs).map((row) => ({
      ...row,
      name: `${row.figure[0].toUpperCase()}${row.figure.slice(1)}, ${row.reading}`,
      points: 100 * (row.ours - row.published),
    })),
    rowClass: ({reading}) => (reading === "as counted" ? "account-total" : undefined),
    columns: [
      {key: "name", label: "Figure"},
      {key: "ours", label: "Ours", format: share},
      {key: "published", label: "Published", format: share, render: asPublished},
      {key: "points", label: "Points apart", format: (points) => signed(points, 1)},
      whole("before", "Bytes before"),
      whole("after", "After"),
    ],
  });
}

export function cyclesTable(runs: readonly Run[]): HTMLElement {
  const bus = radios({label: "Bus", values: [2, 4, 8, 16], value: BUS, format: (bytes) => `${8 * bytes} bits`});
  const overlap = toggle({label: "Transfers overlap the work", value: true});
  const {clock, framesPerSecond} = PUBLISHED;
  const chip = {architecture: "the chip, published", frame: clock / framesPerSecond, framesPerSecond};
  const ours = (run: Run) => {
    const found = timing(run, bus.value, overlap.value);
    return {architecture: run.architecture, ...run.cycles, ...found, frame: clock / found.framesPerSecond};
  };
  const render = (text: string, row: object): string | Node => (row === chip ? asPublished(text) : text);
  return table({
    id: "cycles",
    caption: html`<span>Cycles for one frame, counted in our model and not timed, and the frame rate that they give at
      ${clock / 1e6} MHz. The chip's cycles are its clock over its <span class="published">published</span> rate.</span>`,
    controls: controls(bus, overlap),
    rows: () => [...runs.map(ours), chip],
    columns: [
      {key: "architecture", label: "Architecture", render},
      {key: "framesPerSecond", label: "Frames/s", format: (rate) => fixed(rate, 1), render},
      {...whole("frame", "Cycles"), render},
      whole("move", "Moves"),
      whole("fill", "Holes"),
      whole("gather", "Gathering"),
      whole("transfer", "Bus"),
    ],
  });
}
