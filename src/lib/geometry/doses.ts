// Layers that are written with different doses, as one grey image.
import {InputError, option} from "../base/errors.js";
import {childrenFirst, chooseCell} from "../layout/hierarchy.js";
import {layersOf} from "../layout/layers.js";
import type {Layout} from "../layout/model.js";
import {layerKey, layerNumbers, listOf, quote} from "../layout/names.js";
import {type Doses, unionOf} from "./source/dose-cover.js";
import {openSource, type Source, type SourceOptions, sourceOf} from "./source.js";

export interface DoseOptions {
  /** Each is a layer, a layer's number for all its datatypes, or an expression. "raith" weighs by datatype / 1000. */
  readonly weights: "raith" | readonly (readonly [layer: string, weight: number])[];
  /** Default: "add". */
  readonly overlap?: Doses["overlap"];
  /** The dose of a full pixel. */
  readonly full?: number;
  /** Whether the output has a highest level, which no dose may pass. */
  readonly hasLevels: boolean;
}

const RAITH_UNIT = 1000;

/** With "raith", `layer` chooses among the layers' numbers. Returns the source, and its weights as text. */
export function openDoses(layout: Layout, options: Partial<SourceOptions>, doses: DoseOptions) {
  const {overlap = "add", hasLevels} = doses;
  const present = layersOf(childrenFirst(layout.cells, [chooseCell(layout, options.cell)]));
  const weights = doses.weights === "raith" ? raithWeights(present, options.layer) : doses.weights;
  const seen = new Set<string>();
  const terms = weights.map(([layer, dose]) => {
    const isNumber = /^\d+$/.test(layer) && layout.format !== "DXF" && !layout.layerNames.has(layer);
    const datatypes = isNumber ? datatypesOf(present, layer) : [];
    const names = datatypes.length > 0 ? datatypes : [layerKey(layer) ?? layer];
    for (const name of names.flatMap((one) => layout.layerNames.get(one) ?? one)) {
      if (seen.has(name)) throw new InputError(`Layer ${quote(name)} has two weights. Give it one.`);
      seen.add(name);
    }
    return {...unionOf(names.map((name) => openSource(layout, {cell: options.cell, layer: name}).index)), dose};
  });
  const {full = hasLevels ? Math.max(1, ...weights.map(([, dose]) => dose)) : 1} = doses;
  const {mirror, magnify = 1} = options;
  const parts = terms.map(({layers, formula, dose}) => ({layerCount: layers.length, formula, dose}));
  const source: Source = sourceOf({
    ...unionOf(terms),
    ...{unit: layout.unit, invert: false, mirror, magnify},
    doses: {parts, overlap, full, hasLevels},
  });
  return {source, layer: weights.map((pair) => pair.join("=")).join()};
}

const datatypesOf = (present: readonly string[], number: string): string[] =>
  present.filter((key) => layerNumbers(key)[0] === Number(number));

function raithWeights(present: readonly string[], layer: string | undefined): [string, number][] {
  const numbers = [...new Set(present.map((key) => `${layerNumbers(key)[0]}`))];
  const chosen = layer?.split("+").map((number) => number.trim()) ?? (numbers.length === 1 ? numbers : []);
  if (chosen.length === 0 || !chosen.every((number) => numbers.includes(number))) {
    throw new InputError(
      `Raith's doses are the datatypes of a layer. Give ${option("layer")} its number alone, or several joined by +, from ${listOf(numbers, 200) || "none"}.`,
    );
  }
  const keys = chosen.flatMap((number) => datatypesOf(present, number));
  if (keys.every((key) => layerNumbers(key)[1] === 0)) {
    throw new InputError("Every datatype is 0, which to Raith is no dose at all. Give each layer a weight instead.");
  }
  return keys.map((key) => [key, layerNumbers(key)[1] / RAITH_UNIT]);
}
