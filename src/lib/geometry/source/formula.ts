// A layer expression whose layers have been looked up and numbered.
import type {Expression, Operator} from "./expression.js";

export type Formula = number | {readonly left: Formula; readonly operator: Operator; readonly right: Formula};

/** Numbers the layers in the order in which they first appear. */
export function formulaOf(expression: Expression): {formula: Formula; layers: string[]} {
  const layers: string[] = [];
  const convert = (part: Expression): Formula => {
    if (typeof part === "string") return layers.includes(part) ? layers.indexOf(part) : layers.push(part) - 1;
    let left = convert(part.first);
    for (const {operator, operand} of part.rest) left = {left, operator, right: convert(operand)};
    return left;
  };
  return {formula: convert(expression), layers};
}

/** Works a formula out on values of any kind. */
export function evaluate<Value>(
  formula: Formula,
  ofLayer: (layer: number) => Value,
  apply: (left: Value, operator: Operator, right: Value) => Value,
): Value {
  if (typeof formula === "number") return ofLayer(formula);
  return apply(evaluate(formula.left, ofLayer, apply), formula.operator, evaluate(formula.right, ofLayer, apply));
}

/** The area of the union of some layers, so many times. */
export interface Term {
  readonly layers: readonly number[];
  readonly times: number;
}

/** Enough for any formula of four layers. */
const MOST_TERMS = 15;
const MOST_LAYERS = 12;

function holds(left: boolean, operator: Operator, right: boolean): boolean {
  if (operator === "union") return left || right;
  if (operator === "intersection") return left && right;
  return operator === "difference" ? left && !right : left !== right;
}

/**
 * A formula's area as a sum of the areas of unions, by inclusion and exclusion: |A ^ B| is 2 |A + B| − |A| − |B|. There
 * is none if that takes too many terms.
 *
 * Let nᵢ be 1 where layer i is absent. Möbius inversion turns the truth table into a sum of products of the nᵢ, and each
 * product is 1 less the union of its layers. The ones cancel, since a formula is false where all layers are absent.
 */
export function asUnions(formula: Formula, layerCount: number): Term[] | undefined {
  if (layerCount > MOST_LAYERS) return undefined;
  const all = Array.from({length: layerCount}, (_, layer) => layer);
  const has = (set: number, layer: number): boolean => (set & (1 << layer)) !== 0;
  const table = Array.from({length: 2 ** layerCount}, (_, absent) =>
    Number(evaluate(formula, (layer) => !has(absent, layer), holds)),
  );
  for (const layer of all) {
    for (let set = 0; set < table.length; set++) if (has(set, layer)) table[set] -= table[set - (1 << layer)];
  }
  const terms = table
    .map((times, set) => ({layers: all.filter((layer) => has(set, layer)), times: -times}))
    .filter(({layers, times}) => layers.length > 0 && times !== 0);
  return terms.length <= MOST_TERMS ? terms : undefined;
}
