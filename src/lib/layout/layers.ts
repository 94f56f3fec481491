import {InputError} from "../base/errors.js";
import type {Cell, Layout} from "./model.js";
import {compareLayers, layerKey, listOf, quote} from "./names.js";

/** The layers on which any of the cells has a shape, in order. */
export function layersOf(cells: Iterable<Cell>): string[] {
  const keys = new Set<string>();
  for (const cell of cells) for (const key of cell.layers.keys()) keys.add(key);
  return [...keys].sort(compareLayers);
}

/** A name for each layer that has any: of several, the one that stands for the fewest layers. */
export function namesByLayer({layerNames}: Layout): Map<string, string> {
  const names = new Map<string, string>();
  for (const [name, keys] of [...layerNames].sort((a, b) => a[1].length - b[1].length)) {
    for (const key of keys) if (!names.has(key)) names.set(key, name);
  }
  return names;
}

/** Layers for a message, each with its name if it has one. */
export function listLayers(layout: Layout, keys: readonly string[]): string {
  const names = namesByLayer(layout);
  return listOf(
    keys.map((key) => (names.has(key) ? `${key} (${quote(names.get(key) as string)})` : key)),
    200,
  );
}

/** The layers among `present` that a user means by "68/20", by a layer name, or by "68" if that has one datatype. */
export function chooseLayers(layout: Layout, cell: Cell, present: readonly string[], layer: string): string[] {
  const key = layerKey(layer);
  const text = layer.trim();
  const meant = key && present.includes(key) ? [key] : (layout.layerNames.get(layer) ?? layout.layerNames.get(text));
  // A drawing's layers are often named by numbers, which have nothing to do with the numbers that they get here.
  const isNumber = /^\d+$/.test(text) && layout.format !== "DXF";
  const found = present.filter((k) => (meant ? meant.includes(k) : isNumber && k.startsWith(`${Number(text)}/`)));
  if (found.length === 1 || (meant && found.length > 1)) return found;
  const list = (keys: readonly string[]) => listLayers(layout, keys);
  if (found.length > 1) throw new InputError(`Layer ${text} has several datatypes. Choose one of ${list(found)}.`);
  const cure = present.length > 0 ? `Choose one of its layers: ${list(present)}.` : "It has no shapes at all.";
  throw new InputError(`Cell ${quote(cell.name)} has no shapes on layer ${key ?? quote(layer)}. ${cure}`);
}
