// A choice that was made in one layout, carried to another: by a link, or from before the file was edited.
import {InputError} from "../../lib/base/errors.js";
import {stampCount} from "../../lib/layout/grid.js";
import {quote} from "../../lib/layout/names.js";
import type {Choice, OpenLayout} from "./layout.js";
import type {Job} from "./notice.js";

async function isRefused(work: Promise<unknown>): Promise<boolean> {
  try {
    await work;
    return false;
  } catch (error) {
    if (error instanceof InputError) return true;
    throw error;
  }
}

/** As much of a choice as the layout has, with a note on each part that was left out. */
export async function fitChoice(
  layout: OpenLayout,
  wanted: Partial<Choice>,
  job: Job,
): Promise<{choice: Partial<Choice>; notes: string[]}> {
  const choice: {-readonly [Key in keyof Choice]?: Choice[Key]} = {...wanted};
  const notes: string[] = [];
  if (choice.cell !== undefined && !layout.summary.cellNames.includes(choice.cell)) {
    notes.push(`${layout.name} has no cell ${quote(choice.cell)}, so another is shown.`);
    delete choice.cell;
  }
  const {layer, pixel, column, row} = choice;
  if (layer === undefined || pixel === undefined) return {choice, notes};
  const cell = choice.cell ?? (await layout.suggest({pixel}, job)).cell;
  if (await isRefused(layout.window({...choice, cell, layer, pixel}, job))) {
    notes.push(`Layer ${quote(layer)} cannot be shown in ${layout.name}, so another is.`);
    return {choice: without(choice, "layer", "column", "row"), notes};
  }
  const [columns, rows] = stampCount(await layout.window({...choice, cell, layer, pixel}, job));
  if (column === undefined || row === undefined || (column < columns && row < rows))
    return {choice: {...choice, cell}, notes};
  notes.push(`${layout.name} has no stamp ${column}, ${row}, so another is shown.`);
  return {choice: without({...choice, cell}, "column", "row"), notes};
}

export function without(choice: Partial<Choice>, ...keys: (keyof Choice)[]): Partial<Choice> {
  return Object.fromEntries(Object.entries(choice).filter(([key]) => !keys.includes(key as keyof Choice)));
}
