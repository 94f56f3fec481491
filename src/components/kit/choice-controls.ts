import type {LayoutSummary} from "../../lib/layout/summary.js";
import {field, select} from "./controls.js";
import {count} from "./format.js";
import type {Choice} from "./layout.js";

/** A list longer than this is of no use to anyone, and the name is typed instead. */
const LISTED_CELLS = 5000;
const EXPRESSION = "Expression…";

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
