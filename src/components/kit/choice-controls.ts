import {InputError} from "../../lib/base/errors.js";
import {type Grid, stampCount} from "../../lib/layout/grid.js";
import type {LayoutSummary} from "../../lib/layout/summary.js";
import {parseLength} from "../../lib/layout/window.js";
import {field, select, toggle} from "./controls.js";
import {count, length} from "./format.js";
import type {Choice} from "./layout.js";

/** A list longer than this is of no use to anyone, and the name is typed instead. */
const LISTED_CELLS = 5000;
const EXPRESSION = "Expression…";

/**
 * The controls for cell, layer, pixel and, given the window, stamp. `ask` is handed a function that gives what is now
 * wanted, or throws if it cannot be understood. What that leaves out is to be suggested.
 */
export function choiceControls(
  summary: LayoutSummary,
  choice: Partial<Choice>,
  window: Grid | undefined,
  ask: (wanted: () => Partial<Choice>) => void,
): HTMLElement[] {
  const {cell = "", layer = "", pixel = 0.1, invert, mirror, magnify} = choice;
  const mask = {invert, mirror, magnify};
  const onCell = (name: string): void => ask(() => ({...mask, cell: name}));
  const onLayer = (text: string): void => ask(() => ({...mask, cell, layer: text, pixel}));

  const counts = window ? stampCount(window) : [];
  const indices = (["column", "row"] as const).slice(0, counts.length).map((key, i) => {
    const options = {label: `Stamp ${"XY"[i]}`, value: String(choice[key]), type: "number", size: 5} as const;
    const control = field(options, (text) => ask(() => ({...choice, [key]: Number(text)})));
    Object.assign(control.querySelector("input") as HTMLElement, {min: 0, max: counts[i] - 1});
    control.title = `From 0 to ${counts[i] - 1}`;
    return control;
  });

  return [
    ...layerControls(summary, choice, onCell, onLayer),
    field({label: "Pixel", value: length(pixel).replaceAll(",", ""), size: 7}, (text) =>
      ask(() => ({...mask, cell, layer, pixel: parseLength(text)})),
    ),
    ...indices,
  ];
}

export function layerControls(
  summary: LayoutSummary,
  {cell = "", layer = ""}: Partial<Choice>,
  onCell: (name: string) => void,
  onLayer: (text: string) => void,
): HTMLElement[] {
  const cells = [...new Set([...summary.topCells, ...summary.cellNames.toSorted()])];
  const layers = new Map(summary.cell?.layers.map((entry) => [entry.key, entry]));
  const describe = (key: string): string => {
    const entry = layers.get(key);
    return entry ? `${key}${entry.name ? ` ${entry.name}` : ""} (${count(entry.shapes)})` : key;
  };
  const expression = field({label: "Expression", value: layer, size: 16}, onLayer);
  expression.title = "Layers joined by | (or), & (and), - (without) and ^ (either but not both), with brackets";
  expression.hidden = layers.has(layer) || layers.size === 0;
  const value = layers.has(layer) ? layer : EXPRESSION;
  const layerList = select({label: "Layer", values: [...layers.keys(), EXPRESSION], value, format: describe}, (key) => {
    expression.hidden = key !== EXPRESSION;
    if (key !== EXPRESSION) onLayer(key);
  });

  return [
    cells.length > LISTED_CELLS
      ? field({label: "Cell", value: cell, size: 24}, onCell)
      : select({label: "Cell", values: cells, value: cell}, onCell),
    layerList,
    expression,
  ];
}

const MIRRORS = {x: "left to right", y: "top to bottom"};

/** The controls for what turns a layer into a mask: tone, mirror and magnification. */
export function maskControls(
  {column, row, ...choice}: Choice,
  ask: (wanted: () => Partial<Choice>) => void,
): HTMLElement[] {
  const mirror = select<Choice["mirror"]>(
    {label: "Mirror", values: [undefined, "x", "y"], value: choice.mirror, format: (m) => (m ? MIRRORS[m] : "none")},
    (axis) => ask(() => ({...choice, mirror: axis})),
  );
  const magnify = field({label: "Magnify", value: String(choice.magnify ?? 1), size: 5}, (text) =>
    ask(() => {
      const times = Number(text.replace(/[x×]\s*$/i, ""));
      if (times > 0) return {...choice, magnify: times};
      throw new InputError(`The magnification must be a number greater than zero, such as 4, not "${text}".`);
    }),
  );
  const invert = toggle({label: "Invert tone", value: choice.invert}, (on) =>
    ask(() => ({...choice, column, row, invert: on})),
  );
  // The picker gives the focus back by this name.
  invert.querySelector("input")?.setAttribute("aria-label", "Invert tone");
  return [mirror, magnify, invert];
}
